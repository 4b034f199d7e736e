// Perfect play of a region, by searching over the sets of layouts that remain possible.
#pragma once

#include <cstdint>
#include <optional>

#include "region.hpp"

namespace proofsweeper::classic {

/// Opening `cell` and playing on perfectly clears the region in `wins` of its `layouts`.
struct Solution {
  Cell cell = kNoCell;
  int wins = 0;
  int layouts = 0;

  double chance() const { return static_cast<double>(wins) / layouts; }
};

/// The best play, or the best that starts with `first`. Empty if the region has too many cells,
/// or the search would look at more than `budget` layouts in all.
std::optional<Solution> solve_endgame(const Grid& grid, const Region& region, std::int64_t budget,
                                      Cell first = kNoCell);

/// The chance of clearing every region of a counted position, if each search finishes.
std::optional<double> exact_chance(const Position& position, const Counter& counter,
                                   std::int64_t budget);

}  // namespace proofsweeper::classic

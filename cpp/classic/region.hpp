// A small part of the board that can be played without regard to the rest, and its layouts.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "../table/endgame.hpp"
#include "counter.hpp"

namespace proofsweeper::classic {

using table::Mask;
inline constexpr int kMostRegionCells = table::kMostCells;

struct Region {
  std::vector<Cell> cells;
  std::vector<Clue> clues;
  int mines = 0;
  double layouts = 0;
};

/// Splits a counted position. First come the pockets: components that no other closed cell
/// touches and whose mine count is fixed. Whatever is left, if anything, is the last region.
std::vector<Region> split_into_regions(const Position& position, const Counter& counter);

/// Its numbers leave out the mines that are outside the region.
using Layout = table::Layout<4>;

/// Every layout of a region of at most kMostRegionCells, unless that takes more than `budget`
/// steps.
std::optional<std::vector<Layout>> list_layouts(const Grid& grid, const Region& region,
                                                std::int64_t budget);

}  // namespace proofsweeper::classic

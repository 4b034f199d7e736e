// A small part of the board that can be played without regard to the rest, and its layouts.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "counter.hpp"

namespace proofsweeper::classic {

/// One bit for each of a region's cells.
using Mask = std::uint64_t;
inline constexpr int kMostRegionCells = 64;

struct Region {
  std::vector<Cell> cells;
  std::vector<Clue> clues;
  int mines = 0;
  double layouts = 0;
};

/// Splits a counted position. First come the pockets: components that no other closed cell
/// touches and whose mine count is fixed. Whatever is left, if anything, is the last region.
std::vector<Region> split_into_regions(const Position& position, const Counter& counter);

struct Layout {
  Mask mines = 0;
  /// `digits[b]` has bit b of each cell's number, leaving out mines that are outside the region.
  std::array<Mask, 4> digits{};

  int number(int cell) const {
    int value = 0;
    for (int b = 0; b < 4; ++b) value |= static_cast<int>((digits[b] >> cell) & 1) << b;
    return value;
  }
};

/// Every layout of a region of at most kMostRegionCells, unless that takes more than `budget`
/// steps.
std::optional<std::vector<Layout>> list_layouts(const Grid& grid, const Region& region,
                                                std::int64_t budget);

}  // namespace proofsweeper::classic

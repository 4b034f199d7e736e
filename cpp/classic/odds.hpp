// The result of a full count.
#pragma once

#include <vector>

#include "position.hpp"

namespace proofsweeper::classic {

// Where a place stands in a count.
inline constexpr std::uint8_t kSettled = 0;   ///< Open, a wall, or a mine proved beforehand.
inline constexpr std::uint8_t kFrontier = 1;  ///< Next to a number, or proved safe beforehand.
inline constexpr std::uint8_t kInterior = 2;  ///< Limited by the mine total alone.

struct Odds {
  /// By place. Exactly 0 or 1 only where that is proved. An open cell has 0; a wall has 1, since
  /// like a mine it never shows a number.
  std::vector<double> risk;
  Bytes zone;
  std::vector<Cell> frontier;
  std::vector<Cell> interior;
  int mines = 0;       ///< On the frontier and in the interior together.
  double layouts = 0;  ///< Rounded, and infinite when there are very many.
};

/// Writes what the count has proved into the position.
inline void mark_proved(Position& position, const Odds& odds) {
  for (const auto* cells : {&odds.frontier, &odds.interior}) {
    for (const Cell cell : *cells) {
      if (odds.risk[cell] == 0) position.cells[cell] = kSafe;
      if (odds.risk[cell] == 1) position.cells[cell] = kMine;
    }
  }
}

}  // namespace proofsweeper::classic

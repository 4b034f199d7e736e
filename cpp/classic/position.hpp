// What a player knows: the open numbers, and the closed cells proved so far.
#pragma once

#include <stdexcept>

#include "grid.hpp"

namespace proofsweeper::classic {

// An open cell holds its number, 0 to 8. Every other place holds one of these.
inline constexpr std::uint8_t kUnknown = 9;
inline constexpr std::uint8_t kSafe = 10;
inline constexpr std::uint8_t kMine = 11;
inline constexpr std::uint8_t kWall = 12;

struct Position {
  Grid grid;
  int mines = 0;  ///< All of them, proved or not.
  Bytes cells;

  bool is_open(Cell cell) const { return cells[cell] < kUnknown; }

  /// Closed, and not proved to be a mine.
  bool is_playable(Cell cell) const { return cells[cell] == kUnknown || cells[cell] == kSafe; }

  int count_around(Cell cell, std::uint8_t value) const {
    int count = 0;
    for (const Cell neighbour : grid.around(cell)) count += cells[neighbour] == value;
    return count;
  }
};

inline void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

/// The position is past what this engine can count exactly; the general counter must take over.
struct Declined : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// No layout fits the position.
struct Impossible : std::invalid_argument {
  Impossible() : std::invalid_argument("no layout of the mines fits this position") {}
};

}  // namespace proofsweeper::classic

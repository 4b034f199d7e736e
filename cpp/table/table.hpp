// Lookahead under any rules. All that it knows of them is what each cell shows in some layouts.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "endgame.hpp"

namespace proofsweeper::table {

inline constexpr int kMine = 0;

/// Cell by cell, what it shows in each layout: kMine, or any other number for each of its labels.
struct Table {
  std::vector<std::uint8_t> entries;
  int layouts = 0;

  int cells() const { return static_cast<int>(entries.size()) / layouts; }
  int shown(int cell, int layout) const { return entries[cell * layouts + layout]; }

  /// Throws std::invalid_argument unless the entries fill the table, and it has these cells.
  void check(const std::vector<int>& asked) const;
};

/// Perfect play, if the table has every layout, and every cell that may be safe. It starts with
/// `first`, unless that is -1. Empty if the table is too large, or `budget` runs out.
std::optional<Choice> solve(const Table& table, int lives, std::int64_t budget, int first);

/// What follows a guess, given that it is safe.
struct Promise {
  double worth = 0;     ///< In proportion to the chance of winning, roughly.
  double progress = 0;  ///< The chance that another cell is then proved safe.
};

/// For each of the `guesses`, from layouts that are fair draws.
std::vector<Promise> weigh(const Table& table, const std::vector<int>& guesses);

}  // namespace proofsweeper::table

// What a guess is worth: the win estimate, averaged over the numbers that the cell could show.
#pragma once

#include <array>

#include "counter.hpp"
#include "tuning.hpp"

namespace proofsweeper::classic {

struct Prospect {
  double win = 0;   ///< The estimated chance of surviving the reveal and going on to win.
  int numbers = 0;  ///< How many different numbers the cell could show.
};

class Forecaster {
 public:
  explicit Forecaster(const Tuning& tuning) : tuning_(tuning) {}

  /// A position must be counted with this before any of its cells is looked at.
  Counter& counter() { return counters_.front(); }

  /// Estimates the positions that opening the cell leads to.
  Prospect first_look(const Position& position, Cell cell) { return open(position, cell, 0, 0); }

  /// Plays on from the likelier of those positions, and estimates the ones after that.
  Prospect second_look(const Position& position, Cell cell) { return open(position, cell, 0, 1); }

  /// The exact chance of surviving the reveal and then having a proved-safe cell.
  double chance_of_progress(const Position& position, Cell cell);

 private:
  /// `reach` is the chance of getting to this position, or 0 to go no further than its children.
  Prospect open(const Position& position, Cell cell, int depth, double reach);
  double play_on(const Position& position, int depth, double reach);

  Tuning tuning_;
  std::array<Counter, kDeepest + 1> counters_;  ///< One for each depth.
  Sketcher sketcher_;
};

}  // namespace proofsweeper::classic

// Lookahead's tuned constants. Change them only on the evidence of seeds from 1,000,000,000 up:
// the lower ones are kept for reporting. Budgets count work, so a seed always gives the same game.
#pragma once

#include <array>
#include <cstdint>

#include "forecast.hpp"

namespace proofsweeper::classic {

/// Some of the best guesses so far are looked into.
struct Heat {
  Breadth entrants;
  Depth depth;
};

/// Each heat looks deeper than the one before, into fewer guesses. The scout fills the first.
using Effort = std::array<Heat, 3>;

struct Tuning {
  /// The endgame is searched up to this many layouts, and given up after this much work.
  double endgame_layouts = 2500;
  std::int64_t endgame_budget = 1'000'000;

  Effort early{{
      {{6, 0.04}, {}},
      {{3, 0.012}, {0.07, 0.2, {2, 0.02}, 0}},
      {{2, 0.003}, {0.02, 0.08, {2, 0.02}, 0}},
  }};

  /// With few layouts left the estimate is at its worst and lines are cheap, so effort rises.
  double late_layouts = 1e9;
  Effort late{{
      {{10, 0.1}, {}},
      {{5, 0.04}, {0.03, 0.15, {2, 0.03}, 60}},
      {{2, 0.012}, {0.008, 0.04, {2, 0.03}, 150}},
  }};

  const Networks* networks = &fitted_networks();

  const Effort& effort(double layouts) const { return layouts > late_layouts ? early : late; }
};

}  // namespace proofsweeper::classic

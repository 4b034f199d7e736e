// Lookahead's tuned constants. Change them only on the evidence of seeds from 1,000,000,000 up:
// the lower ones are kept for reporting. Budgets count work, so a seed always gives the same game.
#pragma once

#include <cstdint>

#include "estimate.hpp"

namespace proofsweeper::classic {

/// How many cells make a shortlist.
struct Breadth {
  int frontier;
  int interior;
  double least_promise;  ///< As a share of the best.
};

/// A cell's promise rises by this share if its neighbours are sure to hold no unproved mine.
inline constexpr double kClearBonus = 0.08;

/// How much the best guesses are looked into a second time.
struct Effort {
  int finalists;
  double margin;  ///< A finalist is within this share of the leader at first look.

  /// A line is followed while it is at least this likely. One that needs another guess branches,
  /// so it must be likelier than one that has a proved-safe cell.
  double least_reach_with_proof;
  double least_reach_with_guess;
};

/// The most reveals that the second look makes after the guess itself.
inline constexpr int kDeepest = 6;

struct Tuning {
  /// The endgame is searched up to this many layouts, and given up after this much work.
  double endgame_layouts = 3000;
  std::int64_t endgame_budget = 3'000'000;

  Breadth guesses{10, 8, 0.84};
  Breadth replies{5, 3, 0.88};

  /// With few layouts left the estimate is at its worst and lines are cheap, so effort rises.
  Effort early{3, 0.02, 0.05, 0.15};
  Effort late{6, 0.06, 0.01, 0.1};
  double late_layouts = 1e12;

  /// Within the second look, a position with at most this many layouts is solved exactly.
  double reply_endgame_layouts = 60;

  const Network* network = &kFittedNetwork;

  const Effort& effort(double layouts) const { return layouts > late_layouts ? early : late; }
};

}  // namespace proofsweeper::classic

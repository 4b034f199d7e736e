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

/// A number that is less likely than this is not estimated, but taken to be as good as the rest.
inline constexpr double kRareNumber = 0.015;

/// The most reveals that the second look makes after the guess itself.
inline constexpr int kDeepest = 6;

struct Tuning {
  /// The endgame is searched up to this many layouts, and given up after this much work.
  double endgame_layouts = 2500;
  std::int64_t endgame_budget = 1'500'000;

  Breadth guesses{8, 7, 0.84};
  Breadth replies{3, 2, 0.9};

  /// With few layouts left the estimate is at its worst and lines are cheap, so effort rises.
  Effort early{3, 0.012, 0.07, 0.2};
  Effort late{5, 0.05, 0.015, 0.15};
  double late_layouts = 1e9;

  /// Within the second look, a position with at most this many layouts is solved exactly.
  double reply_endgame_layouts = 60;

  const Network* network = &kFittedNetwork;

  const Effort& effort(double layouts) const { return layouts > late_layouts ? early : late; }
};

}  // namespace proofsweeper::classic

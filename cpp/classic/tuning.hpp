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

/// The most reveals that the second look makes after the guess itself.
inline constexpr int kDeepest = 3;

struct Tuning {
  /// The endgame is searched up to this many layouts, and given up after this much work.
  double endgame_layouts = 3000;
  std::int64_t endgame_budget = 3'000'000;

  Breadth guesses{12, 12, 0.82};

  /// The best guesses get a second look: at most this many, each within this share of the leader.
  int finalists = 3;
  double finalist_margin = 0.02;

  /// The second look follows a line while it is at least this likely. A line that needs another
  /// guess branches, so it must be likelier than one that has a proved-safe cell.
  double least_reach_with_proof = 0.05;
  double least_reach_with_guess = 0.15;
  Breadth replies{5, 3, 0.88};
  double reply_endgame_layouts = 40;

  const Network* network = &kFittedNetwork;
};

}  // namespace proofsweeper::classic

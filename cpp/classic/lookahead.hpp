// Chooses the guess that is likeliest to win the game, which is not always the safest one.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "endgame.hpp"
#include "tuning.hpp"

namespace proofsweeper::classic {

/// How a guess was found, in the order that these are tried.
enum class Method { kPocket, kEndgame, kTwin, kEstimate };

struct Guess {
  Cell cell = kNoCell;
  Method method = Method::kEstimate;
};

class Lookahead {
 public:
  explicit Lookahead(const Tuning& tuning = {}) : tuning_(tuning), forecaster_(*tuning.networks) {}

  /// The position must have every proved cell marked, and none of them safe. The guess depends
  /// on nothing else.
  Guess guess(const Position& position);

  /// The same cell, but a position with only a few cells open is searched just once: such
  /// positions come up in game after game.
  Cell recall_or_guess(const Position& position);

 private:
  Cell best_estimate(const Position& position);

  Tuning tuning_;
  Forecaster forecaster_;
  std::unordered_map<std::uint64_t, Cell> book_;
};

}  // namespace proofsweeper::classic

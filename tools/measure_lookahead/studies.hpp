// The measurements. Each prints a table, in percent with 95% intervals.
#pragma once

#include <cstdint>

#include "classic/game.hpp"
#include "classic/tuning.hpp"

namespace proofsweeper::classic {

struct Games {
  Rules rules;
  std::uint64_t first_seed = 0;
  int count = 0;
};

/// The win rate.
void rate(const Games& games, const Tuning& player);

/// What a rival gains on the player, by stage of the game.
///
/// The rival plays, and only where the player would guess otherwise is each guess played out, by
/// the player and on the same layouts. The differences add up to that between their win rates.
/// Beside them is what `judge` estimates, which has far less noise but trusts the network.
void match(const Games& games, const Tuning& player, const Tuning& rival, const Depth& judge,
           int rollouts);

/// The estimated win chances that users are shown, against how often those positions are won.
void calibration(const Games& games);

}  // namespace proofsweeper::classic

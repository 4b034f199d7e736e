// Whole games, move for move those that the Python players make.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game.hpp"
#include "lookahead.hpp"

namespace proofsweeper::classic {

enum class Player { kSolver, kGated, kLookahead };

struct Result {
  bool won = false;
  int moves = 0;
  int guesses = 0;
  int overrides = 0;
  int opened = 0;
};

struct NoGuess {
  std::vector<Cell> mines;
  std::vector<Cell> reveals;  ///< The proved moves that clear it, in order.
};

/// Called now and then during long work, which it may end by throwing.
using Poll = void (*)();

/// A1, but D4 for lookahead when the first click is an opening: there it uncovers more.
Cell first_click(Player player, const Rules& rules);

/// Plays proved moves, counting when it runs out of them. False once the game is over; true when
/// a guess is forced, and then `counter` holds the count of that position.
bool play_until_stuck(Game& game, Counter& counter);

/// The games of `count` seeds in a row. A game that the engine declines is left empty.
std::vector<std::optional<Result>> play_batch(Player player, const Rules& rules, Cell start,
                                              std::uint64_t first_seed, int count, Poll poll);

/// The first of the seed's next `attempts` layouts that proved moves alone clear. Throws Declined.
std::optional<NoGuess> find_no_guess(const Rules& rules, Cell start, std::uint64_t seed,
                                     std::int64_t attempts, Poll poll);

}  // namespace proofsweeper::classic

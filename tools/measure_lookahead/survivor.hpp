// A game in which no guess hits a mine: where one would, the layout is drawn again, given that the
// cell is safe. The product of the guesses' chances of being safe then has the win rate for its
// mean, with much less noise than a win or a loss has.
#pragma once

#include "classic/players.hpp"

namespace proofsweeper::classic {

class Survivor {
 public:
  /// After lookahead's first click.
  Survivor(const Rules& rules, std::uint64_t seed);

  const Position& position() const { return game_.position(); }
  int opened() const { return game_.opened(); }
  bool won() const { return game_.won(); }

  /// The chance of having survived every guess so far.
  double survival() const { return survival_; }

  /// Plays proved moves. False once the game is won, and otherwise `odds` are the position's.
  bool needs_a_guess() { return play_until_stuck(game_, counter_); }
  const Odds& odds() const { return counter_.odds(); }

  /// It follows `needs_a_guess`.
  void guess(Cell cell);

  /// The same position over other mines, played on until it needs a guess.
  Survivor with_another_layout();

  /// Opens one cell that is already proved safe. False if there is none.
  bool open_a_proved_cell();

  /// Plays to the end, and returns the chance of having won.
  double finish(Lookahead& player);

 private:
  void lay_again(const Position& known);

  Stream stream_;
  Game game_;
  Counter counter_;
  double survival_ = 1;
};

}  // namespace proofsweeper::classic

// Turns lookahead's own games into examples, by temporal differences (Sutton's TD(lambda)).
#pragma once

#include <cstdint>

#include "classic/game.hpp"
#include "classic/lookahead.hpp"
#include "learner.hpp"

namespace proofsweeper::classic {

class SelfPlay {
 public:
  explicit SelfPlay(Learner& learner);

  void play(const Rules& rules, std::uint64_t seed);

 private:
  /// A position on the way through a game.
  struct Visit {
    Sketch sketch;
    float estimate = 0;
    float searched = -1;   ///< If it needed a guess: the best guess's chance of winning.
    bool followed = true;  ///< Whether the next visit is what best play led to.
  };

  struct Searched {
    Guess best;
    float chance;
  };

  Visit visit(Game& game);
  Cell guess(const Game& game, Visit& here);
  Searched search(Lookahead& lookahead, const Position& position) const;
  float play_on(Game& game, int waves);
  void teach(const Sketch& sketch, float chance);
  void try_side_line(const Game& game, Cell cell);
  bool one_in(int odds) { return stream_.below(odds) == 0; }

  Learner& learner_;
  Tuning tuning_;
  Lookahead lookahead_;
  Lookahead side_lookahead_;
  Counter counter_;
  Sketcher sketcher_;
  Stream stream_{2, Stream::kAgent};
};

}  // namespace proofsweeper::classic

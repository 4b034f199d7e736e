// Turns games into lessons, by temporal differences (Sutton's TD(lambda)).
//
// Luck is kept out of the targets. No guess hits a mine, and each step is scored by an average over
// what it could have shown.
#pragma once

#include <cstdint>

#include "classic/forecast.hpp"
#include "classic/game.hpp"
#include "learner.hpp"

namespace proofsweeper::classic {

class SelfPlay {
 public:
  SelfPlay(const Networks& networks, Lessons& lessons, Stream& stream)
      : networks_(networks), lessons_(lessons), stream_(stream), forecaster_(networks) {}

  /// Throws Declined.
  void play(const Rules& rules);

 private:
  /// A game that opens only the cells it is told to, as the search does.
  struct Line {
    Position position;
    Bytes mined;

    void open(Cell cell);
    void open_wave();
  };

  /// A position on the way along a line.
  struct Visit {
    Example example;
    float estimate = 0;
    float searched = 0;  ///< The mean estimate one step on, or the exact chance.
    float trust = 0;     ///< How much of the next visit's surprise its target takes on.
  };

  void follow(Line line, bool is_main);
  bool move_on(Line& line, Visit& here, bool is_main);
  float average_over_waves(const Position& position);
  float judge(const Sketch& sketch);
  std::vector<Cell> compare_guesses(const Position& position, Visit& here);
  void follow_side_lines(const Line& line, const std::vector<Cell>& cells);
  void teach(std::vector<Visit>& visits);
  bool one_in(int odds) { return stream_.below(odds) == 0; }

  const Networks& networks_;
  Lessons& lessons_;
  Stream& stream_;
  Forecaster forecaster_;
  Counter wave_counter_;
  Sketcher sketcher_;
  Activity activity_;
};

}  // namespace proofsweeper::classic

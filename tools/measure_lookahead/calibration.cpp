#include <algorithm>
#include <cstdio>
#include <map>

#include "classic/advice.hpp"
#include "mean.hpp"
#include "studies.hpp"
#include "survivor.hpp"

namespace proofsweeper::classic {

namespace {

/// Besides each guess, a few of the positions with a safe cell are estimated.
constexpr int kOneSafeMoveIn = 40;

/// A position in a tenth that has had less than this share of them is played out several times.
constexpr double kRareShare = 0.05;
constexpr int kRollouts = 8;

constexpr int kMostOpenRemembered = 12;

/// Sums over positions, each weighted by the chance of getting there.
struct Sums {
  double reach = 0;
  double estimated = 0;
  double won = 0;
  int awaiting = 0;  ///< How many of them go by the end of the game itself.
};

struct Tenth {
  int positions = 0;
  Mean reach, estimated, miss;
};

class Calibration {
 public:
  explicit Calibration(const Games& games) : sampler_(games.first_seed, Stream::kAgent) {}

  void play(Survivor game) {
    sums_ = {};
    for (;;) {
      while (game.open_a_proved_cell()) {
        if (!game.won() && sampler_.below(kOneSafeMoveIn) == 0) estimate(game);
      }
      if (!game.needs_a_guess()) break;
      const Advice advice = estimate(game);
      if (advice.outlook.exact) return add_game(game.finish(lookahead_));
      game.guess(game.position().grid.cell(advice.cell));
    }
    add_game(game.survival());
  }

  void print() const {
    std::printf("%-10s %10s %10s %16s\n", "tenth", "positions", "estimated", "won, less that");
    for (int tenth = 0; tenth < 10; ++tenth) {
      const auto& [positions, reach, estimated, miss] = tenths_[tenth];
      if (positions == 0) continue;
      const double scale = 100 / reach.value();
      std::printf("%2d to %-4d %10d %10.1f %+9.1f +- %.1f\n", 10 * tenth, 10 * tenth + 10,
                  positions, scale * estimated.value(), scale * miss.value(),
                  scale * miss.margin());
    }
  }

 private:
  Advice estimate(Survivor& game) {
    const Advice advice = advice_for(game);
    if (advice.outlook.exact) return advice;
    const int tenth = std::min(static_cast<int>(advice.outlook.win * 10), 9);
    Sums& sums = sums_[tenth];
    sums.reach += game.survival();
    sums.estimated += game.survival() * advice.outlook.win;
    if (tenths_[tenth].positions++ >= kRareShare * positions_++) {
      ++sums.awaiting;
      return advice;
    }
    for (int rollout = 0; rollout < kRollouts; ++rollout) {
      sums.won += game.with_another_layout().finish(lookahead_) / kRollouts;
    }
    return advice;
  }

  Advice advice_for(const Survivor& game) {
    const Position& position = game.position();
    std::vector<int> labels;
    for (int index = 0; index < position.grid.area(); ++index) {
      const Cell cell = position.grid.cell(index);
      labels.push_back(position.is_open(cell) ? position.cells[cell] : kClosedLabel);
    }
    if (const auto known = early_.find(labels); known != early_.end()) return known->second;
    const Advice advice = advise(position.grid, position.mines, labels, {}, false);
    if (game.opened() <= kMostOpenRemembered) early_.emplace(labels, advice);
    return advice;
  }

  void add_game(double won) {
    for (int tenth = 0; tenth < 10; ++tenth) {
      const Sums& sums = sums_[tenth];
      tenths_[tenth].reach.add(sums.reach);
      tenths_[tenth].estimated.add(sums.estimated);
      tenths_[tenth].miss.add(sums.won + sums.awaiting * won - sums.estimated);
    }
  }

  Stream sampler_;
  Lookahead lookahead_;
  std::map<std::vector<int>, Advice> early_;
  std::array<Sums, 10> sums_;  ///< Of the game in play.
  std::array<Tenth, 10> tenths_;
  int positions_ = 0;
};

}  // namespace

void calibration(const Games& games) {
  Calibration study(games);
  for (int i = 0; i < games.count; ++i) study.play(Survivor(games.rules, games.first_seed + i));
  study.print();
}

}  // namespace proofsweeper::classic

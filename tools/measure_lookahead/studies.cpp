#include "studies.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "classic/advice.hpp"
#include "survivor.hpp"

namespace proofsweeper::classic {

namespace {

/// Of one value from each game.
class Mean {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
  }

  double value() const { return sum_ / count_; }
  double variance() const { return squares_ / count_ - value() * value(); }
  double margin() const { return 1.96 * std::sqrt(variance() / count_); }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

constexpr std::array kStages{"up to 10 cells open",
                             "under 100 open",
                             "over 1e20 layouts",
                             "over 1e9 layouts",
                             "over 1e5 layouts",
                             "fewer layouts",
                             "all"};

int stage_of(const Survivor& game) {
  if (game.opened() < 100 && game.odds().layouts > 1e20) return game.opened() <= 10 ? 0 : 1;
  const double layouts = game.odds().layouts;
  return layouts > 1e20 ? 2 : layouts > 1e9 ? 3 : layouts > 1e5 ? 4 : 5;
}

struct Gains {
  double differences = 0;
  double played = 0;
  double judged = 0;
};

double play_out(Survivor game, Cell cell, Lookahead& player) {
  game.guess(cell);
  return game.finish(player);
}

/// A position that was estimated, and the chance of getting there.
struct Forecast {
  double win;
  double reach;
};

void note_estimate(const Survivor& game, std::vector<Forecast>& forecasts) {
  const Position& position = game.position();
  std::vector<int> labels;
  for (int index = 0; index < position.grid.area(); ++index) {
    const Cell cell = position.grid.cell(index);
    labels.push_back(position.is_open(cell) ? position.cells[cell] : kClosedLabel);
  }
  const Outlook outlook = advise(position.grid, position.mines, labels, {}).outlook;
  if (!outlook.exact) forecasts.push_back({outlook.win, game.survival()});
}

}  // namespace

void rate(const Games& games, const Tuning& player) {
  Lookahead lookahead(player);
  Mean wins;
  for (int i = 0; i < games.count; ++i) {
    wins.add(Survivor(games.rules, games.first_seed + i).finish(lookahead));
  }
  std::printf("%.3f +- %.3f, for which plain games would need to be %.1f times as many\n",
              100 * wins.value(), 100 * wins.margin(),
              wins.value() * (1 - wins.value()) / wins.variance());
}

void match(const Games& games, const Tuning& player, const Tuning& rival, const Depth& judge,
           int rollouts) {
  Lookahead ours(player);
  Lookahead theirs(rival);
  Forecaster forecaster(*player.networks);
  std::array<Mean, kStages.size()> differences, played, judged;
  for (int i = 0; i < games.count; ++i) {
    std::array<Gains, kStages.size()> gains{};
    for (Survivor game(games.rules, games.first_seed + i); game.needs_a_guess();) {
      const Position& position = game.position();
      const Cell our_cell = ours.recall_or_guess(position);
      const Cell their_cell = theirs.recall_or_guess(position);
      if (our_cell != their_cell) {
        forecaster.count(position);
        const double estimated = forecaster.look(position, their_cell, judge).win -
                                 forecaster.look(position, our_cell, judge).win;
        double won = 0;
        for (int rollout = 0; rollout < rollouts; ++rollout) {
          const Survivor other = game.with_another_layout();
          won += (play_out(other, their_cell, ours) - play_out(other, our_cell, ours)) / rollouts;
        }
        for (Gains* gain : {&gains[stage_of(game)], &gains.back()}) {
          gain->differences += game.survival();
          gain->judged += game.survival() * estimated;
          gain->played += won;
        }
      }
      game.guess(their_cell);
    }
    for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
      differences[stage].add(gains[stage].differences);
      played[stage].add(gains[stage].played);
      judged[stage].add(gains[stage].judged);
    }
  }
  std::printf("%-20s %14s %18s %18s\n", "stage", "differ a game", "gain, played out",
              "gain, judged");
  for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
    std::printf("%-20s %14.3f %+9.3f +- %.3f %+9.3f +- %.3f\n", kStages[stage],
                differences[stage].value(), 100 * played[stage].value(),
                100 * played[stage].margin(), 100 * judged[stage].value(),
                100 * judged[stage].margin());
  }
}

void calibration(const Games& games) {
  // Besides each guess, a few of the positions with a safe cell are estimated.
  constexpr int kOneSafeMoveIn = 40;
  struct Tenth {
    int positions = 0;
    Mean reach, estimated, miss;
  };
  std::array<Tenth, 10> tenths;
  Lookahead lookahead;
  Stream sampler(games.first_seed, Stream::kAgent);
  for (int i = 0; i < games.count; ++i) {
    Survivor game(games.rules, games.first_seed + i);
    std::vector<Forecast> forecasts;
    for (;;) {
      while (game.open_a_proved_cell()) {
        const bool is_won = game.opened() + games.rules.mines == games.rules.grid.area();
        if (!is_won && sampler.below(kOneSafeMoveIn) == 0) note_estimate(game, forecasts);
      }
      if (!game.needs_a_guess()) break;
      note_estimate(game, forecasts);
      game.guess(lookahead.recall_or_guess(game.position()));
    }
    for (int tenth = 0; tenth < 10; ++tenth) {
      double reach = 0, estimated = 0, won = 0;
      for (const Forecast& forecast : forecasts) {
        if (std::min(static_cast<int>(forecast.win * 10), 9) != tenth) continue;
        ++tenths[tenth].positions;
        reach += forecast.reach;
        estimated += forecast.reach * forecast.win;
        won += game.survival();
      }
      tenths[tenth].reach.add(reach);
      tenths[tenth].estimated.add(estimated);
      tenths[tenth].miss.add(won - estimated);
    }
  }
  std::printf("%-10s %10s %10s %16s\n", "tenth", "positions", "estimated", "won, less that");
  for (int tenth = 0; tenth < 10; ++tenth) {
    const auto& [positions, reach, estimated, miss] = tenths[tenth];
    if (positions == 0) continue;
    const double scale = 100 / reach.value();
    std::printf("%2d to %-4d %10d %10.1f %+9.1f +- %.1f\n", 10 * tenth, 10 * tenth + 10, positions,
                scale * estimated.value(), scale * miss.value(), scale * miss.margin());
  }
}

}  // namespace proofsweeper::classic

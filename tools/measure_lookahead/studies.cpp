#include "studies.hpp"

#include <algorithm>
#include <cstdio>

#include "mean.hpp"
#include "survivor.hpp"

namespace proofsweeper::classic {

namespace {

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

}  // namespace proofsweeper::classic

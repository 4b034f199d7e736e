#include "forecast.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "endgame.hpp"
#include "shortlist.hpp"

namespace proofsweeper::classic {

namespace {

/// The position after `cell` shows `mines` more than the proved mines around it, given its odds.
/// Safe cells that could tell nothing are opened too, so that each one left is worth opening.
Position after_reveal(Position position, Cell cell, int mines, const Odds& odds) {
  position.cells[cell] = static_cast<std::uint8_t>(position.count_around(cell, kMine) + mines);
  mark_proved(position, odds);
  for (const Cell other : odds.frontier) {
    if (position.cells[other] != kSafe || position.count_around(other, kUnknown) > 0) continue;
    position.cells[other] = static_cast<std::uint8_t>(position.count_around(other, kMine));
  }
  return position;
}

/// The safe cell likeliest to prove another: the one with the fewest unknown neighbours, where
/// those that no number touches count double. kNoCell if there is no safe cell.
Cell keenest_safe_cell(const Position& position, const Odds& odds) {
  Cell best = kNoCell;
  int least_doubt = std::numeric_limits<int>::max();
  for (const Cell cell : odds.frontier) {
    if (position.cells[cell] != kSafe) continue;
    int doubt = 0;
    for (const Cell neighbour : position.grid.around(cell)) {
      if (position.cells[neighbour] == kUnknown) doubt += odds.zone[neighbour] == kInterior ? 2 : 1;
    }
    if (doubt < least_doubt) {
      best = cell;
      least_doubt = doubt;
    }
  }
  return best;
}

std::optional<double> exact_chance(const Position& position, const Counter& counter,
                                   std::int64_t budget) {
  double chance = 1;
  for (const Region& region : split_into_regions(position, counter)) {
    const auto solution = solve_endgame(position.grid, region, budget);
    if (!solution) return std::nullopt;
    chance *= solution->chance();
  }
  return chance;
}

}  // namespace

Prospect Forecaster::open(const Position& position, Cell cell, int depth, double reach) {
  struct Outcome {
    int mines;
    double weight;
    double win;
    bool progress;
  };
  Counter& counter = counters_[depth];
  std::array<Outcome, 9> outcomes;
  Prospect prospect;
  double total = 0;
  for (int mines = 0, most = counter.probe(position, cell); mines <= most; ++mines) {
    const double weight = counter.suppose(mines);
    if (weight == 0) continue;
    const Sketch& sketch = sketcher_.draw(position.grid, counter.supposed());
    const double win = std::min(estimate(*tuning_.network, sketch).chance, 1.0f);
    outcomes[prospect.numbers++] = {mines, weight, win, sketch.has_safe_cell};
    total += weight;
  }

  const Effort& effort = tuning_.effort(counters_.front().odds().layouts);
  for (Outcome& outcome : std::span(outcomes).first(prospect.numbers)) {
    const double chance = outcome.weight / total * (1 - counter.odds().risk[cell]);
    const double least_reach =
        outcome.progress ? effort.least_reach_with_proof : effort.least_reach_with_guess;
    if (depth < kDeepest && reach * chance >= least_reach) {
      counter.suppose(outcome.mines);
      const Position next = after_reveal(position, cell, outcome.mines, counter.supposed());
      outcome.win = play_on(next, depth + 1, reach * chance);
    }
    prospect.win += chance * outcome.win;
    if (outcome.progress) prospect.progress += chance;
  }
  return prospect;
}

double Forecaster::play_on(const Position& position, int depth, double reach) {
  const Odds& odds = counters_[depth].count(position);
  if (odds.layouts < 1.5) return 1;
  if (odds.layouts < tuning_.reply_endgame_layouts + 0.5) {
    const auto chance = exact_chance(position, counters_[depth], tuning_.endgame_budget);
    if (chance) return *chance;
  }
  if (const Cell safe = keenest_safe_cell(position, odds); safe != kNoCell) {
    return open(position, safe, depth, reach).win;
  }
  double best = 0;
  for (const Cell cell : shortlist(position.grid, odds, tuning_.replies)) {
    best = std::max(best, open(position, cell, depth, 0).win);
  }
  return best;
}

}  // namespace proofsweeper::classic

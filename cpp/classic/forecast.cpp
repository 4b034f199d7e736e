#include "forecast.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "endgame.hpp"
#include "shortlist.hpp"

namespace proofsweeper::classic {

namespace {

bool has_safe_cell(const Odds& odds) {
  const auto is_safe = [&](Cell cell) { return odds.risk[cell] == 0; };
  return std::ranges::any_of(odds.frontier, is_safe) ||
         (!odds.interior.empty() && is_safe(odds.interior.front()));
}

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
  Counter& counter = counters_[depth];
  const Effort& effort = tuning_.effort(counters_.front().odds().layouts);
  const double safety = 1 - counter.odds().risk[cell];
  const Shares shares = counter.probe(position, cell);

  Prospect prospect;
  double estimated = 0;
  for (int mines = 0; mines < std::ssize(shares); ++mines) {
    if (shares[mines] == 0) continue;
    ++prospect.numbers;
    if (shares[mines] < kRareNumber) continue;
    const Odds& odds = counter.suppose(mines);
    const double next_reach = reach * safety * shares[mines];
    const double least_reach =
        has_safe_cell(odds) ? effort.least_reach_with_proof : effort.least_reach_with_guess;
    const double win =
        depth < kDeepest && next_reach >= least_reach
            ? play_on(after_reveal(position, cell, mines, odds), depth + 1, next_reach)
            : estimate(*tuning_.network, sketcher_.draw(position.grid, odds)).chance;
    prospect.win += shares[mines] * std::min(win, 1.0);
    estimated += shares[mines];
  }
  prospect.win *= safety / estimated;
  return prospect;
}

double Forecaster::chance_of_progress(const Position& position, Cell cell) {
  const Shares shares = counter().probe(position, cell);
  double share = 0;
  for (int mines = 0; mines < std::ssize(shares); ++mines) {
    if (shares[mines] > 0 && has_safe_cell(counter().suppose(mines))) share += shares[mines];
  }
  return share * (1 - counter().odds().risk[cell]);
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

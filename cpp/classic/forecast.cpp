#include "forecast.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "endgame.hpp"

namespace proofsweeper::classic {

namespace {

/// A number is not estimated, but taken to be as good as the rest, if it is less likely than the
/// first of these and the whole line to it is less likely than the second.
constexpr double kRareNumber = 0.03;
constexpr double kRareLine = 0.003;

constexpr std::int64_t kReplyBudget = 100'000;

bool has_safe_cell(const Odds& odds) {
  const auto is_safe = [&](Cell cell) { return odds.risk[cell] == 0; };
  return std::ranges::any_of(odds.frontier, is_safe) ||
         (!odds.interior.empty() && is_safe(odds.interior.front()));
}

/// The position after `cell` shows `mines` more than the proved mines around it, given its odds.
Position after_reveal(Position position, Cell cell, int mines, const Odds& odds) {
  position.cells[cell] = static_cast<std::uint8_t>(position.count_around(cell, kMine) + mines);
  settle(position, odds);
  return position;
}

}  // namespace

void settle(Position& position, const Odds& odds) {
  mark_proved(position, odds);
  for (const Cell cell : odds.frontier) {
    if (position.cells[cell] != kSafe || position.count_around(cell, kUnknown) > 0) continue;
    position.cells[cell] = static_cast<std::uint8_t>(position.count_around(cell, kMine));
  }
}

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

std::vector<Cell> Forecaster::shortlist(const Grid& grid, const Odds& odds,
                                        const Breadth& breadth) {
  const Sketch& sketch = sketcher_.draw(grid, odds, Sketcher::kGuesses);
  const std::vector<float> worth = scout(networks_.scout, sketch, activity_);
  std::vector<std::pair<double, Cell>> ranked;
  for (std::size_t i = 0; i < worth.size(); ++i) {
    const double risk = odds.risk[sketch.cells[i]];
    if (risk > 0) ranked.emplace_back(-(1 - risk) * worth[i], sketch.cells[i]);
  }
  std::ranges::sort(ranked);

  std::vector<Cell> cells;
  double last_promise = 0;
  for (const auto& [key, cell] : ranked) {
    const double promise = -key;
    if (std::abs(promise - last_promise) < 1e-5 * promise) {
      cells.back() = std::min(cells.back(), cell);
      continue;
    }
    if (std::ssize(cells) == breadth.cells) break;
    if (promise < -ranked.front().first * (1 - breadth.margin)) break;
    cells.push_back(cell);
    last_promise = promise;
  }
  return cells;
}

Prospect Forecaster::open(const Position& position, Cell cell, const Depth& depth, int reveals,
                          double reach) {
  Counter& counter = counters_[reveals];
  const double safety = 1 - counter.odds().risk[cell];
  const Shares shares = counter.probe(position, cell);

  Prospect prospect;
  double estimated = 0;
  for (int mines = 0; mines < std::ssize(shares); ++mines) {
    if (shares[mines] == 0) continue;
    ++prospect.numbers;
    if (shares[mines] < kRareNumber && reach * shares[mines] < kRareLine) continue;
    const Odds& odds = counter.suppose(mines);
    const double next_reach = reach * safety * shares[mines];
    const double least_reach =
        has_safe_cell(odds) ? depth.least_reach_with_proof : depth.least_reach_with_guess;
    double win = 1;
    if (odds.layouts > 1.5 && reveals + 1 < kLongestLine && next_reach >= least_reach) {
      win = play_on(after_reveal(position, cell, mines, odds), depth, reveals + 1, next_reach);
    } else if (odds.layouts > 1.5) {
      const Sketch& sketch = sketcher_.draw(position.grid, odds, Sketcher::kNooks);
      win = std::min(estimate(networks_.estimator, sketch, activity_), 1.0f);
    }
    prospect.win += shares[mines] * win;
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

double Forecaster::play_on(const Position& position, const Depth& depth, int reveals,
                           double reach) {
  const Odds& odds = counters_[reveals].count(position);
  if (odds.layouts < depth.exact_layouts + 0.5) {
    if (const auto chance = exact_chance(position, counters_[reveals], kReplyBudget))
      return *chance;
  }
  if (const Cell safe = keenest_safe_cell(position, odds); safe != kNoCell) {
    return open(position, safe, depth, reveals, reach).win;
  }
  double best = 0;
  for (const Cell cell : shortlist(position.grid, odds, depth.replies)) {
    best = std::max(best, open(position, cell, depth, reveals, reach).win);
  }
  return best;
}

}  // namespace proofsweeper::classic

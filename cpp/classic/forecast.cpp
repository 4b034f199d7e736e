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

const Odds& Forecaster::count(const Position& position) {
  leaves_.clear();
  return counters_.front().count(position);
}

Prospect Forecaster::open(const Position& position, Cell cell, const Depth& depth,
                          const Line& line) {
  Counter& counter = counters_[line.reveals];
  const double safety = 1 - counter.odds().risk[cell];
  const Shares shares = counter.probe(position, cell);
  const int proved = position.count_around(cell, kMine);

  Prospect prospect;
  double estimated = 0;
  for (int mines = 0; mines < std::ssize(shares); ++mines) {
    if (shares[mines] == 0) continue;
    ++prospect.numbers;
    if (shares[mines] < kRareNumber && line.reach * shares[mines] < kRareLine) continue;
    const Line longer{line.reveals + 1, line.reach * safety * shares[mines],
                      line.key + mix(cell * 9 + proved + mines)};
    prospect.win += shares[mines] * worth_of_number(position, cell, mines, depth, longer);
    estimated += shares[mines];
  }
  prospect.win *= safety / estimated;
  return prospect;
}

/// The chance of winning once the cell just probed shows a number, with which `line` ends.
double Forecaster::worth_of_number(const Position& position, Cell cell, int mines,
                                   const Depth& depth, const Line& line) {
  const auto goes_on = [&](bool proof) {
    return line.reveals < kLongestLine &&
           line.reach >= (proof ? depth.least_reach_with_proof : depth.least_reach_with_guess);
  };
  const auto known = leaves_.find(line.key);
  if (known != leaves_.end() && !goes_on(known->second.has_safe_cell)) return known->second.win;

  const Odds& odds = counters_[line.reveals - 1].suppose(mines);
  if (odds.layouts < 1.5) return 1;
  const bool proof = has_safe_cell(odds);
  if (goes_on(proof)) return play_on(after_reveal(position, cell, mines, odds), depth, line);
  const Sketch& sketch = sketcher_.draw(position.grid, odds, Sketcher::kNooks);
  const float win = std::min(estimate(networks_.estimator, sketch, activity_), 1.0f);
  leaves_[line.key] = {win, proof};
  return win;
}

double Forecaster::chance_of_progress(const Position& position, Cell cell) {
  Counter& counter = counters_.front();
  const Shares shares = counter.probe(position, cell);
  double share = 0;
  for (int mines = 0; mines < std::ssize(shares); ++mines) {
    if (shares[mines] > 0 && has_safe_cell(counter.suppose(mines))) share += shares[mines];
  }
  return share * (1 - counter.odds().risk[cell]);
}

double Forecaster::play_on(const Position& position, const Depth& depth, const Line& line) {
  Counter& counter = counters_[line.reveals];
  const Odds& odds = counter.count(position);
  if (odds.layouts < depth.exact_layouts + 0.5) {
    if (const auto chance = exact_chance(position, counter, kReplyBudget)) return *chance;
  }
  if (const Cell safe = keenest_safe_cell(position, odds); safe != kNoCell) {
    return open(position, safe, depth, line).win;
  }
  const std::vector<Cell> replies = shortlist(position.grid, odds, depth.replies);
  double best = 0;
  for (const Cell cell : replies) best = std::max(best, open(position, cell, depth, line).win);
  return best;
}

}  // namespace proofsweeper::classic

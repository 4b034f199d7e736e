#include "lookahead.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "safest.hpp"
#include "shortlist.hpp"

namespace proofsweeper::classic {

namespace {

/// Estimates closer than this, relatively, are a tie, which the earlier cell keeps.
constexpr double kTie = 1e-5;

constexpr int kMostOpenInBook = 10;
constexpr std::size_t kBookSize = 1000;

struct Entrant {
  Cell cell;
  double win;
};

}  // namespace

std::optional<Solution> try_endgame(const Grid& grid, const Region& region, const Tuning& tuning,
                                    Cell first) {
  if (region.layouts > tuning.endgame_layouts + 0.5) return std::nullopt;
  return solve_endgame(grid, region, tuning.endgame_budget, first);
}

Guess Lookahead::guess(const Position& position) {
  Counter& counter = forecaster_.counter();
  counter.count(position);
  // Nothing outside a pocket can ever help with it, so there is no reason to put it off.
  const std::vector<Region> regions = split_into_regions(position, counter);
  if (const auto solution = try_endgame(position.grid, regions.front(), tuning_)) {
    return {solution->cell, regions.size() > 1 ? Method::kPocket : Method::kEndgame};
  }
  if (const Cell twin = find_twin(position, counter); twin != kNoCell) {
    return {twin, Method::kTwin};
  }
  const std::vector<Cell> cells = finalists(position);
  if (cells.empty()) return {safest_cell(position.grid, counter.odds()), Method::kEstimate};
  return {cells.size() == 1 ? cells.front() : best_of(position, cells), Method::kEstimate};
}

Cell Lookahead::recall_or_guess(const Position& position) {
  const std::string key(position.cells.begin(), position.cells.end());
  if (const auto known = book_.find(key); known != book_.end()) return known->second;
  const Cell cell = guess(position).cell;
  const auto opened =
      std::ranges::count_if(position.cells, [](int held) { return held < kUnknown; });
  if (opened <= kMostOpenInBook && book_.size() < kBookSize) book_.emplace(key, cell);
  return cell;
}

/// The cells that come out best at first look.
std::vector<Cell> Lookahead::finalists(const Position& position) {
  std::vector<Entrant> entrants;
  for (const Cell cell : shortlist(position.grid, forecaster_.counter().odds(), tuning_.guesses)) {
    const Prospect prospect = forecaster_.first_look(position, cell);
    // A cell that can show only one number is all risk and no news. One that ties with an
    // earlier cell is almost surely its mirror image.
    const auto ties = [&](const Entrant& other) {
      return std::abs(other.win - prospect.win) <= kTie * other.win;
    };
    if (prospect.numbers == 1 || std::ranges::any_of(entrants, ties)) continue;
    entrants.push_back({cell, prospect.win});
  }
  std::ranges::sort(entrants, std::greater{}, &Entrant::win);

  const Effort& effort = tuning_.effort(forecaster_.counter().odds().layouts);
  std::vector<Cell> cells;
  for (const Entrant& entrant : entrants) {
    if (std::ssize(cells) == effort.finalists) break;
    if (entrant.win < entrants.front().win * (1 - effort.margin)) break;
    cells.push_back(entrant.cell);
  }
  return cells;
}

Cell Lookahead::best_of(const Position& position, const std::vector<Cell>& cells) {
  Entrant best{cells.front(), 0};
  for (const Cell cell : cells) {
    const double win = forecaster_.second_look(position, cell).win;
    if (win > best.win * (1 + kTie)) best = {cell, win};
  }
  return best.cell;
}

}  // namespace proofsweeper::classic

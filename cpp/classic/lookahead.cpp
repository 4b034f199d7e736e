#include "lookahead.hpp"

#include <algorithm>
#include <functional>

#include "safest.hpp"
#include "stream.hpp"
#include "twins.hpp"

namespace proofsweeper::classic {

namespace {

constexpr int kMostOpenInBook = 24;
constexpr std::size_t kBookSize = 1'000'000;

/// A fingerprint of the board, and of each open cell with its number, unless too many are open.
std::optional<std::uint64_t> book_key(const Position& position) {
  std::uint64_t key = 0;
  for (const int size : {position.grid.width, position.grid.height, position.mines})
    key = mix(key + size);
  int opened = 0;
  for (Cell cell = 0; cell < position.grid.places(); ++cell) {
    if (!position.is_open(cell)) continue;
    if (++opened > kMostOpenInBook) return std::nullopt;
    key = mix(key + cell * 9 + position.cells[cell]);
  }
  return key;
}

struct Entrant {
  Cell cell;
  double win;
};

/// Ranks the entrants, and keeps those that go on to a heat.
void narrow(std::vector<Entrant>& entrants, const Breadth& breadth) {
  std::ranges::stable_sort(entrants, std::greater{}, &Entrant::win);
  while (std::ssize(entrants) > breadth.cells ||
         entrants.back().win < entrants.front().win * (1 - breadth.margin)) {
    entrants.pop_back();
  }
}

}  // namespace

Guess Lookahead::guess(const Position& position) {
  forecaster_.count(position);
  const Counter& counter = forecaster_.counter();
  // Nothing outside a pocket can ever help with it, so there is no reason to put it off.
  const std::vector<Region> regions = split_into_regions(position, counter);
  if (tuning_.endgame.covers(regions.front())) {
    const auto solution = solve_endgame(position.grid, regions.front(), tuning_.endgame.budget);
    if (solution) return {solution->cell, regions.size() > 1 ? Method::kPocket : Method::kEndgame};
  }
  if (const Cell twin = find_twin(position, counter); twin != kNoCell) {
    return {twin, Method::kTwin};
  }
  return {best_estimate(position), Method::kEstimate};
}

Cell Lookahead::recall_or_guess(const Position& position) {
  const auto key = book_key(position);
  if (!key) return guess(position).cell;
  if (const auto known = book_.find(*key); known != book_.end()) return known->second;
  const Cell cell = guess(position).cell;
  if (book_.size() < kBookSize) book_.emplace(*key, cell);
  return cell;
}

Cell Lookahead::best_estimate(const Position& position) {
  const Odds& odds = forecaster_.counter().odds();
  const Effort& effort = tuning_.effort(position, odds);
  std::vector<Entrant> entrants;
  for (const Cell cell : forecaster_.shortlist(position.grid, odds, effort.front().entrants)) {
    const Prospect prospect = forecaster_.look(position, cell, effort.front().depth);
    // A cell that can show only one number is all risk and no news.
    if (prospect.numbers > 1) entrants.push_back({cell, prospect.win});
  }
  if (entrants.empty()) return safest_cell(position.grid, odds);

  for (const Heat& heat : std::span(effort).subspan(1)) {
    narrow(entrants, heat.entrants);
    if (entrants.size() == 1) break;
    for (Entrant& entrant : entrants) {
      entrant.win = forecaster_.look(position, entrant.cell, heat.depth).win;
    }
  }
  return std::ranges::max(entrants, {}, &Entrant::win).cell;
}

}  // namespace proofsweeper::classic

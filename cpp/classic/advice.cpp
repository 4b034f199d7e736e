#include "advice.hpp"

#include <algorithm>
#include <map>

#include "lookahead.hpp"

namespace proofsweeper::classic {

namespace {

constexpr Breadth kContenders{12, 0.5};

/// For one position a person will wait a second, in which about 100 million steps are taken.
constexpr Reach kPatientReach{10'000, 50'000'000};

/// Of the search that starts with a given cell. A dozen of these may follow the first search.
constexpr std::int64_t kRivalBudget = 10'000'000;

constexpr std::size_t kMostRemembered = 256;

constexpr std::array kMethodNames{"pocket", "endgame", "twin", "estimate"};

/// `solve_endgame`, with a memory: a report asks about its position several times, and a pocket
/// stays the same from move to move.
std::optional<Solution> recall_or_solve(const Grid& grid, const Region& region, std::int64_t budget,
                                        Cell first = kNoCell) {
  std::vector<std::int64_t> key{grid.width, budget, first, region.mines, std::ssize(region.cells)};
  key.insert(key.end(), region.cells.begin(), region.cells.end());
  for (const Clue& clue : region.clues) {
    key.insert(key.end(), {clue.need, clue.size});
    key.insert(key.end(), clue.cells().begin(), clue.cells().end());
  }
  thread_local std::map<std::vector<std::int64_t>, std::optional<Solution>> known;
  if (const auto found = known.find(key); found != known.end()) return found->second;
  if (known.size() == kMostRemembered) known.clear();
  const auto solution = solve_endgame(grid, region, budget, first);
  return known[key] = solution;
}

/// Lookahead's guess, had its exact search this reach.
Guess guess_within(const Reach& reach, const Position& position) {
  Counter counter;
  counter.count(position);
  const std::vector<Region> regions = split_into_regions(position, counter);
  if (reach.covers(regions.front())) {
    const auto solution = recall_or_solve(position.grid, regions.front(), reach.budget);
    if (solution) return {solution->cell, regions.size() > 1 ? Method::kPocket : Method::kEndgame};
  }
  return Lookahead().guess(position);
}

/// Prices the cells of one position. The regions within reach of the exact search are solved, and
/// walled off from the rest, which is estimated.
class Appraiser {
 public:
  /// `chosen` is the guess that is advised, or kNoCell if there is a safe cell.
  Appraiser(const Position& position, Cell chosen, const Reach& reach)
      : whole_(position), chosen_(chosen) {
    settle(whole_, of_whole_.count(whole_));
    of_whole_.count(whole_);
    rest_ = whole_;
    const std::vector<Region> regions = split_into_regions(whole_, of_whole_.counter());
    for (const Region& region : regions) {
      if (reach.covers(region)) solve(region, reach.budget);
    }
    best_.exact = solved_.size() == regions.size();
    if (!best_.exact) rest_win_ = estimate(best_cell_of_rest());
    best_.win = solved_share(best_) * rest_win_;
  }

  std::vector<Cell> contenders() {
    return of_whole_.shortlist(whole_.grid, of_whole_.counter().odds(), kContenders);
  }

  Outlook outlook(Cell cell) {
    if (whole_.cells[cell] == kMine) return {0, 0, {{0, 1}}, true};
    if (whole_.cells[cell] != kUnknown) return best_;
    Outlook result = cell == chosen_ ? best_ : rival(cell);
    result.progress = of_whole_.chance_of_progress(whole_, cell);
    return result;
  }

 private:
  static double solved_share(const Outlook& outlook) {
    double share = 1;
    for (const auto& [wins, layouts] : outlook.regions)
      share *= static_cast<double>(wins) / layouts;
    return share;
  }

  void solve(const Region& region, std::int64_t budget) {
    const auto solution = recall_or_solve(whole_.grid, region, budget);
    best_.ran_out |= !solution;
    if (!solution) return;
    solved_.push_back(region);
    best_.regions.emplace_back(solution->wins, solution->layouts);
    for (const Cell cell : region.cells) rest_.cells[cell] = kWall;
    rest_.mines -= region.mines;
  }

  Cell best_cell_of_rest() {
    const Odds& odds = of_rest_.count(rest_);
    if (const Cell safe = keenest_safe_cell(rest_, odds); safe != kNoCell) return safe;
    if (chosen_ != kNoCell && rest_.cells[chosen_] == kUnknown) return chosen_;
    return Lookahead(tuning_).guess(rest_).cell;
  }

  double estimate(Cell cell) {
    // Counting again makes the estimate the same whatever was asked before it.
    const Effort& effort = tuning_.effort(rest_, of_rest_.count(rest_));
    return of_rest_.look(rest_, cell, effort.back().depth).win;
  }

  Outlook rival(Cell cell) {
    Outlook result = best_;
    const auto home = std::ranges::find_if(
        solved_, [&](const Region& region) { return std::ranges::count(region.cells, cell) > 0; });
    if (home == solved_.end()) {
      // The search passed this cell over, so an estimate above its choice's is put down to noise.
      result.win = solved_share(best_) * std::min(estimate(cell), rest_win_);
    } else if (const auto solution = recall_or_solve(whole_.grid, *home, kRivalBudget, cell)) {
      result.regions[home - solved_.begin()].first = solution->wins;
      result.win = solved_share(result) * rest_win_;
    } else {
      result = {std::min(of_whole_.look(whole_, cell).win, best_.win), 0, {}, false, true};
    }
    return result;
  }

  const Tuning tuning_;
  Position whole_;
  Position rest_;
  Forecaster of_whole_{*tuning_.networks};
  Forecaster of_rest_{*tuning_.networks};
  Cell chosen_;
  std::vector<Region> solved_;
  Outlook best_;
  double rest_win_ = 1;
};

}  // namespace

Advice advise(const Grid& grid, int mines, std::span<const int> labels, std::span<const int> asked,
              bool patient) {
  Position position = read_position(grid, mines, labels);
  mark_proved(position, Counter().count(position));
  const auto safe = std::ranges::find(position.cells, kSafe);
  const bool proved = safe != position.cells.end();
  require(proved || std::ranges::count(position.cells, kUnknown) > 0,
          "every safe cell is already open");
  const Reach reach = patient ? kPatientReach : Tuning().endgame;
  const Guess guess = proved ? Guess{} : guess_within(reach, position);
  const Cell cell = proved ? static_cast<Cell>(safe - position.cells.begin()) : guess.cell;

  Appraiser appraiser(position, guess.cell, reach);
  Advice advice;
  advice.cell = grid.index(cell);
  advice.method = proved ? "proved" : kMethodNames[static_cast<int>(guess.method)];
  advice.outlook = appraiser.outlook(cell);
  for (const Cell other : appraiser.contenders()) advice.contenders.push_back(grid.index(other));
  for (const int index : asked) {
    require(index >= 0 && index < grid.area() && labels[index] == kClosedLabel,
            "only a closed cell has an outlook");
    advice.outlooks.push_back(appraiser.outlook(grid.cell(index)));
  }
  return advice;
}

}  // namespace proofsweeper::classic

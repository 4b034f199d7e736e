#include "shortlist.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace proofsweeper::classic {

namespace {

struct Candidate {
  long promise;  ///< In millionths, so that rounding noise does not order equal cells.
  Cell cell;
};

/// A cheap stand-in for a cell's worth: its safety, more if it is likely to free its neighbours
/// or to settle a coin toss that would have to be taken anyway.
Candidate appraise(const Grid& grid, const Odds& odds, Cell cell) {
  double all_clear = 1;
  for (const Cell neighbour : grid.around(cell)) {
    if (odds.risk[neighbour] < 1) all_clear *= 1 - odds.risk[neighbour];
  }
  float toss = 0;
  for (const int step : {1, grid.stride(), -1, -grid.stride()}) {
    toss = std::max(toss, coin_toss_chance(grid, odds, cell, step));
  }
  const double promise = (1 - odds.risk[cell]) * (1 + kClearBonus * all_clear) / (1 - toss / 2);
  return {std::lround(promise * 1e6), cell};
}

void keep_best(std::vector<Candidate>& candidates, int count) {
  const auto end = candidates.begin() + std::min<std::ptrdiff_t>(count, std::ssize(candidates));
  std::ranges::partial_sort(candidates, end, {}, [](const Candidate& candidate) {
    return std::pair(-candidate.promise, candidate.cell);
  });
  candidates.erase(end, candidates.end());
}

/// Whether every cell that could ever show a number about `cell` would count `other` too.
bool is_only_seen_with(const Position& position, Cell cell, Cell other) {
  const auto others = position.grid.around(other);
  return std::ranges::all_of(position.grid.around(cell), [&](Cell witness) {
    return witness == other || position.cells[witness] >= kMine ||
           std::ranges::find(others, witness) != others.end();
  });
}

}  // namespace

std::vector<Cell> shortlist(const Grid& grid, const Odds& odds, const Breadth& breadth) {
  std::vector<Candidate> candidates;
  Bytes interior_around;
  Bytes frontier_around;
  grid.count_around(odds.zone, kInterior, interior_around);
  grid.count_around(odds.zone, kFrontier, frontier_around);
  // Away from the frontier, cells with as many closed neighbours are much alike: try one of each
  // kind, but every nook, where it matters what is around.
  std::array<bool, 9> tried{};
  for (const Cell cell : odds.interior) {
    const int neighbours = interior_around[cell];
    if (frontier_around[cell] == 0 && neighbours > 3 && std::exchange(tried[neighbours], true)) {
      continue;
    }
    candidates.push_back(appraise(grid, odds, cell));
  }
  keep_best(candidates, breadth.interior);

  std::vector<Candidate> frontier;
  for (const Cell cell : odds.frontier) frontier.push_back(appraise(grid, odds, cell));
  keep_best(frontier, breadth.frontier);
  candidates.insert(candidates.end(), frontier.begin(), frontier.end());
  keep_best(candidates, static_cast<int>(candidates.size()));

  std::vector<Cell> cells;
  for (const Candidate& candidate : candidates) {
    if (candidate.promise < breadth.least_promise * candidates.front().promise) break;
    cells.push_back(candidate.cell);
  }
  return cells;
}

Cell find_twin(const Position& position, const Counter& counter) {
  for (const Component& component : counter.components()) {
    for (const Clue& clue : component.clues) {
      if (clue.need != 1) continue;
      for (const Cell a : clue.cells()) {
        for (const Cell b : clue.cells()) {
          if (a < b && is_only_seen_with(position, a, b) && is_only_seen_with(position, b, a)) {
            return a;
          }
        }
      }
    }
  }
  return kNoCell;
}

}  // namespace proofsweeper::classic

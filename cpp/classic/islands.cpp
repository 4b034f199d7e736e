#include "islands.hpp"

#include <algorithm>

namespace proofsweeper::classic {

void Islands::find(const Grid& grid, const Odds& odds, const Bytes& interior_around) {
  islands_.clear();
  island_of_.resize(grid.places());
  stack_.resize(grid.places() + 1);
  reached_.assign(grid.places(), 0);
  for (const Cell cell : odds.frontier) {
    if (odds.risk[cell] < 1 && !reached_[cell]) flood(grid, odds, interior_around, cell);
  }
}

void Islands::flood(const Grid& grid, const Odds& odds, const Bytes& interior_around, Cell start) {
  Island island;
  int top = 0;
  stack_[top++] = start;
  reached_[start] = 1;
  while (top > 0) {
    const Cell cell = stack_[--top];
    const bool closed = odds.zone[cell] == kFrontier;
    if (closed) {
      island_of_[cell] = static_cast<int>(islands_.size());
      ++island.cells;
      island.exposure += interior_around[cell];
      island.has_safe_cell |= odds.risk[cell] == 0;
      if (odds.risk[cell] > 0) island.least_risk = std::min(island.least_risk, odds.risk[cell]);
    }
    // The flood crosses a number, but does not run on from one number to the next. This loop is
    // hot and its outcome unpredictable, so it is written without branches.
    for (const Cell next : grid.around(cell)) {
      const bool joins = (odds.zone[next] == kFrontier) | (closed & (odds.zone[next] == kSettled));
      const bool fresh = joins & (odds.risk[next] < 1) & !reached_[next];
      stack_[top] = next;
      top += fresh;
      reached_[next] |= fresh;
    }
  }
  islands_.push_back(island);
}

}  // namespace proofsweeper::classic

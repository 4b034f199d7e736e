#include "safest.hpp"

#include <algorithm>
#include <utility>

namespace proofsweeper::classic {

Cell safest_cell(const Grid& grid, const Odds& odds) {
  const auto playable = [&](Cell cell) {
    return odds.zone[cell] != kSettled && odds.risk[cell] < 1;
  };
  double least = 1;
  for (const Cell cell : odds.frontier) least = std::min(least, odds.risk[cell]);
  if (!odds.interior.empty()) least = std::min(least, odds.risk[odds.interior.front()]);

  std::pair<std::ptrdiff_t, Cell> best{9, kNoCell};
  for (const auto* cells : {&odds.frontier, &odds.interior}) {
    for (const Cell cell : *cells) {
      if (odds.risk[cell] > least * (1 + 1e-9) || !playable(cell)) continue;
      best = std::min(best, {std::ranges::count_if(grid.around(cell), playable), cell});
    }
  }
  return best.second;
}

}  // namespace proofsweeper::classic

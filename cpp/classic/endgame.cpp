#include "endgame.hpp"

#include <algorithm>

namespace proofsweeper::classic {

std::optional<Solution> solve_endgame(const Grid& grid, const Region& region, std::int64_t budget,
                                      Cell first) {
  if (region.cells.size() > kMostRegionCells) return std::nullopt;
  auto layouts = list_layouts(grid, region, budget);
  if (!layouts) return std::nullopt;
  table::Endgame search(std::move(*layouts), budget);
  const auto forced = std::ranges::find(region.cells, first);
  const table::Choice choice =
      forced == region.cells.end()
          ? search.best_start()
          : search.start_with(static_cast<int>(forced - region.cells.begin()));
  if (!search.finished()) return std::nullopt;
  return Solution{region.cells[choice.cell], choice.wins, search.size()};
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

}  // namespace proofsweeper::classic

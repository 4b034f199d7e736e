#include "region.hpp"

#include <algorithm>

namespace proofsweeper::classic {

namespace {

bool is_pocket(const Position& position, const Component& component) {
  if (component.sweep.ways().size() > 1) return false;
  const std::vector<Cell>& cells = component.sweep.plan.cells;
  const auto is_outsider = [&](Cell cell) {
    return position.is_playable(cell) && std::ranges::find(cells, cell) == cells.end();
  };
  return std::ranges::none_of(cells, [&](Cell cell) {
    return std::ranges::any_of(position.grid.around(cell), is_outsider);
  });
}

void absorb(Region& region, const Component& component) {
  const std::vector<Cell>& cells = component.sweep.plan.cells;
  region.cells.insert(region.cells.end(), cells.begin(), cells.end());
  region.clues.insert(region.clues.end(), component.clues.begin(), component.clues.end());
}

/// Backtracks over the cells in order. The mine total is one more clue, which covers them all.
class Lister {
 public:
  Lister(const Grid& grid, const Region& region, std::int64_t budget)
      : cells_(region.cells.size()), budget_(budget) {
    const auto find = [&](Cell cell) {
      return static_cast<std::size_t>(std::ranges::find(region.cells, cell) - region.cells.begin());
    };
    const auto add_clue = [&](int need, std::span<const Cell> cells) {
      for (const Cell cell : cells)
        cells_[find(cell)].clues.push_back(static_cast<int>(left_.size()));
      left_.push_back({static_cast<int>(cells.size()) - need, need});
    };
    for (const Clue& clue : region.clues) add_clue(clue.need, clue.cells());
    add_clue(region.mines, region.cells);
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      for (const Cell neighbour : grid.around(region.cells[i])) {
        if (const auto j = find(neighbour); j < cells_.size()) cells_[i].around |= Mask{1} << j;
      }
    }
  }

  std::optional<std::vector<Layout>> list() {
    extend(0, Layout{});
    if (budget_ < 0) return std::nullopt;
    return std::move(found_);
  }

 private:
  struct Links {
    std::vector<int> clues;
    Mask around = 0;
  };

  void extend(std::size_t cell, const Layout& layout) {
    if (--budget_ < 0) return;
    if (cell == cells_.size()) return found_.push_back(layout);
    const std::vector<int>& clues = cells_[cell].clues;
    for (const int mine : {0, 1}) {
      if (std::ranges::any_of(clues, [&](int id) { return left_[id][mine] == 0; })) continue;
      for (const int id : clues) --left_[id][mine];
      extend(cell + 1, mine ? with_mine(layout, cell) : layout);
      for (const int id : clues) ++left_[id][mine];
    }
  }

  /// Adds one to all the neighbours' numbers at once, carrying from digit to digit.
  Layout with_mine(Layout layout, std::size_t cell) const {
    layout.mines |= Mask{1} << cell;
    Mask carry = cells_[cell].around;
    for (Mask& digit : layout.digits) {
      digit ^= carry;
      carry &= ~digit;
    }
    return layout;
  }

  std::vector<Links> cells_;
  std::vector<std::array<int, 2>> left_;  ///< By clue: the safe cells and mines still to place.
  std::vector<Layout> found_;
  std::int64_t budget_;
};

}  // namespace

std::vector<Region> split_into_regions(const Position& position, const Counter& counter) {
  const Odds& odds = counter.odds();
  std::vector<Region> regions;
  Region rest{{}, {}, odds.mines, odds.layouts};
  for (const Component& component : counter.components()) {
    if (!is_pocket(position, component)) {
      absorb(rest, component);
      continue;
    }
    const Ways ways = component.sweep.ways();
    regions.push_back({{}, {}, ways.fewest, ways.counts[0]});
    absorb(regions.back(), component);
    rest.mines -= ways.fewest;
    rest.layouts /= ways.counts[0];
  }
  for (const Cell cell : odds.frontier) {
    if (position.cells[cell] != kSafe) continue;
    rest.cells.push_back(cell);
    rest.clues.push_back({.need = 0, .size = 1, .members = {cell}});
  }
  rest.cells.insert(rest.cells.end(), odds.interior.begin(), odds.interior.end());
  if (!rest.cells.empty()) regions.push_back(std::move(rest));
  return regions;
}

std::optional<std::vector<Layout>> list_layouts(const Grid& grid, const Region& region,
                                                std::int64_t budget) {
  return Lister(grid, region, budget).list();
}

}  // namespace proofsweeper::classic

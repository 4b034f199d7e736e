#include "twins.hpp"

#include <algorithm>

namespace proofsweeper::classic {

namespace {

/// Whether every cell that could ever show a number about `cell` would count `other` too.
bool is_only_seen_with(const Position& position, Cell cell, Cell other) {
  const auto others = position.grid.around(other);
  return std::ranges::all_of(position.grid.around(cell), [&](Cell witness) {
    return witness == other || position.cells[witness] >= kMine ||
           std::ranges::find(others, witness) != others.end();
  });
}

}  // namespace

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

#include "reading.hpp"

#include "counter.hpp"

namespace proofsweeper::classic {

namespace {

/// Marks what the single-number rules prove, which keeps the count's components small, and
/// checks that each number can be met.
void apply_single_number_rules(Position& position, std::vector<Cell> to_check) {
  while (!to_check.empty()) {
    const Cell number = to_check.back();
    to_check.pop_back();
    const int unknown = position.count_around(number, kUnknown);
    const int missing = position.cells[number] - position.count_around(number, kMine);
    if (missing < 0 || missing > unknown) throw Impossible();
    if (unknown == 0 || (missing != 0 && missing != unknown)) continue;
    for (const Cell cell : position.grid.around(number)) {
      if (position.cells[cell] != kUnknown) continue;
      position.cells[cell] = missing == 0 ? kSafe : kMine;
      for (const Cell other : position.grid.around(cell)) {
        if (position.is_open(other)) to_check.push_back(other);
      }
    }
  }
}

}  // namespace

Position read_position(const Grid& grid, int mines, std::span<const int> labels) {
  require(std::ssize(labels) == grid.area(), "there must be one label for each cell");
  Position position{grid, mines, grid.filled(kUnknown, kWall)};
  std::vector<Cell> numbers;
  for (int row = 0, index = 0; row < grid.height; ++row) {
    for (int column = 0; column < grid.width; ++column) {
      const int label = labels[index++];
      if (label == kClosedLabel) continue;
      require(label >= 0 && label <= 8, "a label is 0 to 8, or -1 for a closed cell");
      numbers.push_back(grid.at(row, column));
      position.cells[numbers.back()] = static_cast<std::uint8_t>(label);
    }
  }
  apply_single_number_rules(position, std::move(numbers));
  return position;
}

Risks count_risks(const Position& position) {
  thread_local Counter counter;  // Its buffers serve the next count too.
  const Odds& odds = counter.count(position);
  Risks found;
  const auto list = [&](const std::vector<Cell>& cells) {
    for (const Cell cell : cells) {
      if (position.cells[cell] != kUnknown) continue;
      found.indexes.push_back(position.grid.index(cell));
      found.risks.push_back(odds.risk[cell]);
    }
  };
  list(odds.frontier);
  if (!odds.interior.empty()) found.of_the_rest = odds.risk[odds.interior.front()];
  if (found.of_the_rest == 0 || found.of_the_rest == 1) list(odds.interior);
  return found;
}

}  // namespace proofsweeper::classic

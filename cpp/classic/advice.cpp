#include "advice.hpp"

#include <algorithm>

#include "safest.hpp"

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
    if (missing != 0 && missing != unknown) continue;
    for (const Cell cell : position.grid.around(number)) {
      if (position.cells[cell] != kUnknown) continue;
      position.cells[cell] = missing == 0 ? kSafe : kMine;
      for (const Cell other : position.grid.around(cell)) {
        if (position.is_open(other)) to_check.push_back(other);
      }
    }
  }
}

/// With every proved cell marked, as a game has it when it needs a guess.
Position read_position(const Grid& grid, int mines, std::span<const int> labels, Counter& counter) {
  Position position{grid, mines, grid.filled(kUnknown, kWall)};
  std::vector<Cell> numbers;
  for (int index = 0; index < grid.area(); ++index) {
    if (labels[index] == kClosedLabel) continue;
    numbers.push_back(grid.cell(index));
    position.cells[numbers.back()] = static_cast<std::uint8_t>(labels[index]);
  }
  apply_single_number_rules(position, std::move(numbers));
  mark_proved(position, counter.count(position));
  return position;
}

Outlook outlook_of(Forecaster& forecaster, const Position& position, Cell cell) {
  return {forecaster.second_look(position, cell).win,
          forecaster.chance_of_progress(position, cell)};
}

}  // namespace

Advice advise(const Grid& grid, int mines, std::span<const int> labels) {
  const Tuning tuning;
  Lookahead lookahead(tuning);
  Counter counter;
  const Position position = read_position(grid, mines, labels, counter);

  Advice advice;
  if (const auto safe = std::ranges::find(position.cells, kSafe); safe != position.cells.end()) {
    advice.cell = advice.safest = static_cast<Cell>(safe - position.cells.begin());
    counter.count(position);
  } else {
    advice.safest = safest_cell(grid, counter.count(position));
    if (advice.safest == kNoCell) throw std::invalid_argument("every safe cell is already open");
    const Guess guess = lookahead.guess(position);
    advice.cell = guess.cell;
    advice.method = guess.method;
    advice.outlook = outlook_of(lookahead.forecaster(), position, advice.cell);
    advice.safest_outlook = outlook_of(lookahead.forecaster(), position, advice.safest);
  }

  const std::vector<Region> regions = split_into_regions(position, counter);
  for (const Region& region : regions) {
    const auto solution = try_endgame(grid, region, tuning);
    if (!solution) break;
    advice.solutions.push_back(*solution);
  }
  advice.solved = advice.solutions.size() == regions.size();
  if (advice.method == Method::kEndgame) {
    advice.from_safest = try_endgame(grid, regions.front(), tuning, advice.safest);
  }
  return advice;
}

}  // namespace proofsweeper::classic

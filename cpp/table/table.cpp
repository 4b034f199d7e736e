#include "table.hpp"

#include <stdexcept>

namespace proofsweeper::table {

void Table::check(const std::vector<int>& asked) const {
  const auto is_stray = [&](int cell) { return cell < 0 || cell >= cells(); };
  if (layouts < 1 || entries.empty() || entries.size() % layouts ||
      std::ranges::any_of(asked, is_stray)) {
    throw std::invalid_argument("the entries or the cells do not fit the table");
  }
}

std::optional<Choice> solve(const Table& table, int lives, std::int64_t budget, int first) {
  constexpr int kDigits = 5;
  table.check({first == -1 ? 0 : first});
  if (lives < 1) throw std::invalid_argument("a game needs a life");
  if (table.cells() > kMostCells) return {};
  std::vector<Layout<kDigits>> layouts(table.layouts);
  for (int cell = 0; cell < table.cells(); ++cell) {
    // Labels are numbered afresh for each cell, which shows few of those that the rules have.
    std::vector<int> labels;
    for (int index = 0; Layout<kDigits>& layout : layouts) {
      const int shown = table.shown(cell, index++);
      if (shown == kMine) {
        layout.mines |= Mask{1} << cell;
        continue;
      }
      const auto number = static_cast<Mask>(std::ranges::find(labels, shown) - labels.begin());
      if (number == labels.size()) labels.push_back(shown);
      if (number >> kDigits) return {};
      for (int b = 0; b < kDigits; ++b) layout.digits[b] |= (number >> b & 1) << cell;
    }
  }
  Endgame search(std::move(layouts), budget, lives);
  const Choice choice = first == -1 ? search.best_start() : search.start_with(first);
  return search.finished() ? std::optional(choice) : std::nullopt;
}

}  // namespace proofsweeper::table

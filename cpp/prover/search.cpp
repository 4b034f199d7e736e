// Follows reasoning/prove/search.py step for step.
#include <algorithm>
#include <stdexcept>

#include "solver.hpp"

namespace proofsweeper::prover {
namespace {

constexpr int kShares[] = {64, 2};

void require(bool sound) {
  if (!sound) throw std::invalid_argument("the formula names something that it does not have");
}

void require_below(const Numbers& numbers, std::ptrdiff_t limit) {
  require(std::ranges::all_of(numbers, [&](int number) { return 0 <= number && number < limit; }));
}

void check(const Formula& formula, const Numbers& asked) {
  require(formula.cells >= 0);
  require_below(asked, formula.cells);
  for (const auto& [cells, counts] : formula.counts) {
    require_below(cells, formula.cells);
    require_below(counts, std::ssize(cells) + 1);
  }
  for (const auto& [cells, diagram] : formula.diagrams) {
    require_below(cells, formula.cells);
    require(diagram.size() % 3 == 1);
    for (std::ptrdiff_t at = 0; at < std::ssize(diagram); ++at) {
      const bool is_place = at % 3 == 0 && at + 1 < std::ssize(diagram);
      require(0 <= diagram[at] && diagram[at] < (is_place ? std::ssize(cells) : 2 + at / 3));
    }
  }
}

}  // namespace

Searched search(const Formula& formula, const Numbers& asked, std::int64_t budget) {
  check(formula, asked);
  Solver solver(formula);
  if (const auto found = solver.solve(std::nullopt, budget); found != true) {
    return {std::nullopt, {}, found.has_value()};
  }
  const std::vector<bool> layout = solver.leaning;
  Numbers forced;
  std::vector<bool> suspect(formula.cells);
  for (int cell : asked) suspect[cell] = true;
  for (int share : kShares) {
    for (int cell : asked) {
      if (!suspect[cell]) continue;
      const int denial = 2 * cell + !layout[cell];
      const std::int64_t work = solver.trail.work;
      if (!solver.trail.holds[denial ^ 1] && work < budget) {
        for (int other : asked) {
          if (suspect[other]) solver.leaning[other] = !layout[other];
        }
      }
      const auto found = solver.solve(denial, work + (budget - work) / share);
      if (found == true) {
        for (int other : asked) {
          if (solver.leaning[other] != layout[other]) suspect[other] = false;
        }
      } else if (found.has_value()) {
        forced.push_back(cell);
        suspect[cell] = false;
      }
    }
  }
  return {layout, forced, std::ranges::count(suspect, true) == 0};
}

}  // namespace proofsweeper::prover

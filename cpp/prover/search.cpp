// Follows reasoning/prove/search.py step for step.
#include <algorithm>
#include <set>
#include <stdexcept>

#include "solver.hpp"

namespace proofsweeper::prover {
namespace {

constexpr int kShares[] = {64, 8, 2};
constexpr int kFarShare = 256;
constexpr std::size_t kFarGain = 16;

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
  for (const auto* groups : {&formula.groups, &formula.forests}) {
    for (const auto& [literals, pairs] : *groups) {
      require_below(literals, 2 * formula.cells + 2);
      require_below(pairs, std::ssize(literals));
      require(pairs.size() % 2 == 0);
    }
  }
}

}  // namespace

Searched search(const Formula& formula, const Numbers& asked, std::int64_t budget) {
  check(formula, asked);
  Solver solver(formula);
  const Trail& trail = solver.trail;
  if (const auto found = solver.solve(Layout(formula.cells), {}, budget); found != true) {
    return {std::nullopt, {}, found.has_value()};
  }
  const Layout first = solver.leaning;
  Layout latest = first;
  std::set<int> suspects(asked.begin(), asked.end());
  Numbers forced;

  const auto solve = [&](const Layout& like, std::optional<int> assumed, int share) {
    const auto found = solver.solve(like, assumed, trail.work + (budget - trail.work) / share);
    if (found == true) {
      latest = solver.leaning;
      std::erase_if(suspects, [&](int cell) { return latest[cell] != first[cell]; });
    }
    return found;
  };

  for (std::size_t before = 2 * suspects.size(); before - suspects.size() >= kFarGain;) {
    before = suspects.size();
    Layout unlike = latest;
    for (int cell : suspects) unlike[cell].flip();
    solve(unlike, {}, kFarShare);
  }
  for (int share : kShares) {
    for (int cell : asked) {
      if (!suspects.contains(cell)) continue;
      const int denial = 2 * cell + !first[cell];
      if (trail.holds[denial ^ 1] ||
          (trail.work < budget && solve(latest, denial, share) == false)) {
        forced.push_back(cell);
        suspects.erase(cell);
      }
    }
  }
  return {first, forced, suspects.empty()};
}

}  // namespace proofsweeper::prover

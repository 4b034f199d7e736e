// Counting along each component's graph, and combining the components by their number of mines.
#include <algorithm>
#include <climits>
#include <numeric>
#include <utility>

#include "graph.hpp"
#include "plan.hpp"
#include "problem.hpp"
#include "scaled.hpp"

namespace proofsweeper::counter {
namespace {

// For each state of a layer, a count for each number of mines that can have been placed by then.
struct Table {
  std::vector<int> fewest;
  std::vector<std::size_t> start;  // Of each state's counts, and then the end of the last.
  Counts counts;

  std::size_t span(int state) const { return start[state + 1] - start[state]; }
  std::size_t at(int state, int mines) const { return start[state] + (mines - fewest[state]); }
};

// The table after a step, from the table before it.
Table carry_forward(const Table& before, const std::vector<Edge>& edges, int states) {
  Table after{std::vector<int>(states, INT_MAX), std::vector<std::size_t>(states + 1), {}};
  std::vector<int> end(states, 0);
  for (const Edge& edge : edges) {
    const int fewest = before.fewest[edge.from] + edge.mines;
    after.fewest[edge.to] = std::min(after.fewest[edge.to], fewest);
    end[edge.to] = std::max(end[edge.to], fewest + static_cast<int>(before.span(edge.from)));
  }
  for (int state = 0; state < states; ++state) {
    after.start[state + 1] = after.start[state] + (end[state] - after.fewest[state]);
  }
  after.counts.resize(after.start.back());
  for (const Edge& edge : edges) {
    const std::size_t from = before.start[edge.from];
    const std::size_t to = after.at(edge.to, before.fewest[edge.from] + edge.mines);
    for (std::size_t i = 0; i < before.span(edge.from); ++i) {
      after.counts[to + i] += before.counts[from + i] * edge.ways;
    }
  }
  return after;
}

// Weights of the layouts in which a cell is a mine, and of those in which it is not.
struct Odds {
  Scaled mined;
  Scaled clear;

  // Takes in layouts that put `mines` mines in the `size` cells of the cell's group.
  void add(Scaled weight, int mines, int size) {
    mined += weight * Scaled(mines);
    clear += weight * Scaled(size - mines);
  }

  void write(Census& census, int cell) const {
    Scaled all = mined;
    all += clear;
    census.risks[cell] = mined ? mined.share_of(all) : 0;
    if (!mined || !clear) census.settled[cell] = static_cast<bool>(mined);
  }
};

struct Component {
  std::vector<Group> groups;
  Graph graph;
  std::vector<Table> tables;

  void count_forward() {
    tables.push_back({{0}, {0, 1}, {Scaled(1)}});
    for (std::size_t step = 0; step < groups.size(); ++step) {
      tables.push_back(carry_forward(tables.back(), graph.steps[step], graph.states[step + 1]));
    }
  }

  const Counts& layouts() const { return tables.back().counts; }

  // `ahead` starts as the weight of all that lies outside, for each entry of `layouts`.
  void count_backward(Counts ahead, Census& census) const {
    for (std::size_t step = groups.size(); step-- > 0;) {
      const Table &before = tables[step], &after = tables[step + 1];
      Counts earlier(before.counts.size());
      Odds odds;
      for (const Edge& edge : graph.steps[step]) {
        const std::size_t from = before.start[edge.from], span = before.span(edge.from);
        const std::size_t to = after.at(edge.to, before.fewest[edge.from] + edge.mines);
        for (std::size_t i = 0; i < span; ++i) earlier[from + i] += ahead[to + i] * edge.ways;
        odds.add(dot(&before.counts[from], &ahead[to], span) * edge.ways, edge.mines,
                 static_cast<int>(groups[step].cells.size()));
      }
      for (int cell : groups[step].cells) odds.write(census, cell);
      ahead = std::move(earlier);
    }
  }
};

Counts multiply(const Counts& left, const Counts& right) {
  Counts product(left.size() + right.size() - 1);
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; j < right.size(); ++j) product[i + j] += left[i] * right[j];
  }
  return product;
}

// At index i, the sum over j of window[j] * values[i + j].
Counts slide(const Counts& window, const Counts& values) {
  Counts sums(values.size() - window.size() + 1);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i] = dot(window.data(), &values[i], window.size());
  }
  return sums;
}

// At index i, in proportion, the ways to fill the free cells if the rest hold fewest + i mines.
Counts free_weights(const Problem& problem, int fewest, int span) {
  Counts weights(span);
  Scaled weight(1);
  for (int more = 0; more < span; ++more) {
    const int left = problem.mines.value_or(0) - fewest - more;
    if (problem.mines && (left < 0 || left > problem.free)) continue;
    weights[more] = weight;
    weight = weight * Scaled(problem.mines ? left / (problem.free - left + 1.0) : 1 / problem.odds);
  }
  return weights;
}

void count(const Problem& problem, Work work, Beam beam, Census& census) {
  const auto fails = [](const Constraint& c) { return c.cells.empty() && c.weight(0) == 0; };
  if (std::ranges::any_of(problem.constraints, fails)) return;

  std::vector<Component> components;
  std::vector<Counts> behind{{Scaled(1)}};  // The layouts of the first so many components.
  int fewest = 0;
  for (std::vector<Group>& groups : plan(problem)) {
    Graph graph = explore(problem, groups, work, beam);
    if (!graph.states.front()) return;
    census.complete &= graph.complete;
    components.push_back({std::move(groups), std::move(graph), {}});
    Component& component = components.back();
    component.count_forward();
    fewest += component.tables.back().fewest[0];
    work.spend(behind.back().size() * component.layouts().size() / 32);
    behind.push_back(multiply(behind.back(), component.layouts()));
  }

  const Counts& all = behind.back();
  Counts rest = free_weights(problem, fewest, static_cast<int>(all.size()));
  census.found = static_cast<bool>(dot(all.data(), rest.data(), all.size()));
  if (!census.found) return;

  Odds free = problem.mines ? Odds{} : Odds{Scaled(1), Scaled(problem.odds)};
  for (int more = 0; problem.mines && std::cmp_less(more, all.size()); ++more) {
    if (rest[more]) free.add(all[more] * rest[more], *problem.mines - fewest - more, problem.free);
  }
  free.write(census, problem.cells);
  for (std::size_t index = components.size(); index-- > 0;) {
    components[index].count_backward(slide(behind[index], rest), census);
    rest = slide(components[index].layouts(), rest);
  }
}

}  // namespace

Census take_census(const Problem& problem, std::int64_t budget, Beam beam) {
  Census census;
  census.risks.resize(problem.cells + 1);
  census.settled.resize(problem.cells + 1);
  try {
    count(problem, Work{budget}, beam, census);
  } catch (const OverBudget&) {
    census.over_budget = true;
  }
  return census;
}

}  // namespace proofsweeper::counter

// Counting along each component's graphs, and combining the components by their number of mines.
#pragma once

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "graph.hpp"

namespace proofsweeper::counter {

// Where a layer keeps each state's counts: one for each number of mines that it can have by then.
struct Shelves {
  std::vector<int> fewest{0};
  std::vector<std::size_t> start{0, 1};  // Of each state's counts, and then the end of the last.

  std::size_t span(int state) const { return start[state + 1] - start[state]; }

  // Where an edge from the layer before puts its first count.
  std::size_t landing(const Shelves& before, const Edge& edge, int mines) const {
    return start[edge.to] + (before.fewest[edge.from] + mines - fewest[edge.to]);
  }

  Shelves after(const Step& step, int states) const {
    Shelves next{std::vector<int>(states, INT_MAX), std::vector<std::size_t>(states + 1)};
    std::vector<int> end(states, 0);
    for (const Edge& edge : step.edges) {
      const int first = fewest[edge.from] + step.fillings[edge.filling].mines;
      next.fewest[edge.to] = std::min(next.fewest[edge.to], first);
      end[edge.to] = std::max(end[edge.to], first + static_cast<int>(span(edge.from)));
    }
    for (int state = 0; state < states; ++state) {
      next.start[state + 1] = next.start[state] + (end[state] - next.fewest[state]);
    }
    return next;
  }
};

// A graph that has layouts, ready to be counted.
struct Run {
  std::vector<Step> steps;
  std::vector<Shelves> layers{1};
  // Only one layer's counts in this many are held. The rest are worked out again on the way back.
  std::size_t stride = 1;

  Run(Graph graph, Work& work) : steps(std::move(graph.steps)) {
    std::size_t numbers = 0;
    for (std::size_t next = 1; const Step& step : steps) {
      layers.push_back(layers.back().after(step, next < steps.size() ? steps[next].states : 1));
      numbers += layers.back().start.back();
      ++next;
    }
    work.numbers -= static_cast<std::int64_t>(numbers);
    if (numbers > 4'000'000) stride = 16;
  }

  // Holds every layer, and orders the edges by where they lead.
  void prepare_to_walk_back() {
    stride = 1;
    for (Step& step : steps) std::ranges::stable_sort(step.edges, {}, &Edge::to);
  }

  int fewest() const { return layers.back().fewest[0]; }
  int most() const { return fewest() + static_cast<int>(layers.back().span(0)) - 1; }
};

// An exact count has one run. Those of an estimate are added up.
struct Component {
  const Course* course;
  std::vector<Run> runs;
  bool complete = false;  // For an estimate: whether its first run had to drop nothing.

  int fewest() const { return std::ranges::min_element(runs, {}, &Run::fewest)->fewest(); }
  int most() const { return std::ranges::max_element(runs, {}, &Run::most)->most(); }
};

template <typename Ring>
class Tally {
 public:
  using Number = typename Ring::Number;
  using Counts = std::vector<Number>;  // By number of mines, from some fewest number up.

  // Weights of the layouts in which a cell is a mine, and of those in which it is not.
  struct Odds {
    Number mined{}, clear{};
  };

  Tally(Ring ring, const Problem& problem, const std::vector<Component>& components)
      : ring_(ring), problem_(problem), components_(components), behind_{{ring.of(1)}} {
    for (const Component& component : components) {
      Counts& layouts = layouts_.emplace_back(component.most() - component.fewest() + 1);
      auto& tables = tables_.emplace_back();
      for (const Run& run : component.runs) {
        tables.push_back(count_forward(*component.course, run));
        const Counts& own = tables.back().back();
        add_times(&layouts[run.fewest() - component.fewest()], own.data(), own.size(), ring.of(1));
      }
      fewest_ += component.fewest();
      Counts product(behind_.back().size() + layouts.size() - 1);
      for (std::size_t i = 0; i < layouts.size(); ++i) {
        add_times(&product[i], behind_.back().data(), behind_.back().size(), layouts[i]);
      }
      behind_.push_back(std::move(product));
    }
    rest_ = free_weights();
  }

  int fewest() const { return fewest_; }
  const Counts& layouts() const { return behind_.back(); }
  Number total() const { return dot(layouts().data(), rest_.data(), rest_.size()); }

  // To a scale of their own.
  Odds free_odds() const {
    if (!problem_.mines) return {ring_.of(1), ring_.of(problem_.odds)};
    Odds odds;
    for (std::size_t more = 0; more < rest_.size(); ++more) {
      const int left = *problem_.mines - fewest_ - static_cast<int>(more);
      if (rest_[more]) add(odds, ring_.times(layouts()[more], rest_[more]), left, problem_.free);
    }
    return odds;
  }

  // Calls `visit(group, odds)` for each group in each run.
  template <typename Visitor>
  void count_backward(Visitor visit) const {
    Counts rest = rest_;
    for (std::size_t index = components_.size(); index-- > 0;) {
      const Component& component = components_[index];
      const Counts outside = slide(behind_[index], rest);
      for (std::size_t number = 0; const Run& run : component.runs) {
        const auto first = outside.begin() + (run.fewest() - component.fewest());
        Counts ahead(first, first + (run.most() - run.fewest() + 1));
        const Course& course = *component.course;
        const std::vector<Counts>& held = tables_[index][number++];
        std::vector<Counts> between;  // The layers that follow the nearest held one.
        for (std::size_t step = run.steps.size(); step-- > 0;) {
          const std::size_t past = step % run.stride;
          const auto table = [&](std::size_t on) -> const Counts& {
            return on ? between[on - 1] : held[step / run.stride];
          };
          for (std::size_t on = between.size(); on < past; ++on) {
            between.push_back(step_forward(run, step - past + on, course, table(on)));
          }
          visit(course.groups[step], step_back(run, step, course.size(step), table(past), ahead));
          if (past) between.pop_back();
        }
      }
      rest = slide(layouts_[index], rest);
    }
  }

 private:
  template <typename>
  friend class Dealer;

  Number dot(const Number* left, const Number* right, std::size_t size) const {
    Number sum{};
    for (std::size_t i = 0; i < size; ++i) ring_.add(sum, ring_.times(left[i], right[i]));
    return sum;
  }

  void add_times(Number* sums, const Number* values, std::size_t size, Number factor) const {
    const Ring ring = ring_;  // A copy, which the stores below cannot be feared to change.
    if (factor == ring.of(1)) {
      for (std::size_t i = 0; i < size; ++i) ring.add(sums[i], values[i]);
    } else {
      for (std::size_t i = 0; i < size; ++i) ring.add(sums[i], ring.times(values[i], factor));
    }
  }

  // At index i, the sum over j of window[j] * values[i + j].
  Counts slide(const Counts& window, const Counts& values) const {
    Counts sums(values.size() - window.size() + 1);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = dot(window.data(), &values[i], window.size());
    }
    return sums;
  }

  // Takes in layouts that put `mines` mines in `size` like cells. The odds come out `size` too big.
  void add(Odds& odds, Number weight, int mines, int size) const {
    ring_.add(odds.mined, ring_.times(weight, ring_.of(mines)));
    ring_.add(odds.clear, ring_.times(weight, ring_.of(size - mines)));
  }

  // The weight of each of a step's fillings.
  Counts ways(const Step& step, int size) const {
    Counts choose(size + 1, ring_.of(1)), weights;
    for (int k = 1; 2 * k <= size; ++k) {
      choose[k] = choose[size - k] =
          ring_.over(ring_.times(choose[k - 1], ring_.of(size - k + 1)), k);
    }
    for (const Filling& filling : step.fillings) {
      Number& weight = weights.emplace_back(choose[filling.mines]);
      for (double factor : filling.factors) weight = ring_.times(weight, ring_.of(factor));
    }
    return weights;
  }

  Number boosted(Number weight, const Step& step, const Edge& edge) const {
    return step.boosts.empty() ? weight : ring_.times(weight, ring_.of(step.boosts[edge.from]));
  }

  // The weight of all that leads to each state after a step, from the same before it.
  Counts step_forward(const Run& run, std::size_t index, const Course& course,
                      const Counts& table) const {
    const Step& step = run.steps[index];
    const Shelves &before = run.layers[index], &after = run.layers[index + 1];
    const Counts weights = ways(step, course.size(index));
    Counts next(after.start.back());
    for (const Edge& edge : step.edges) {
      add_times(&next[after.landing(before, edge, step.fillings[edge.filling].mines)],
                &table[before.start[edge.from]], before.span(edge.from),
                boosted(weights[edge.filling], step, edge));
    }
    return next;
  }

  // The layers that are held, and the last.
  std::vector<Counts> count_forward(const Course& course, const Run& run) const {
    std::vector<Counts> tables{{ring_.of(1)}};
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
      Counts next = step_forward(run, index, course, tables.back());
      if (index % run.stride) tables.pop_back();
      tables.push_back(std::move(next));
    }
    return tables;
  }

  // `ahead` is the weight of all that follows each state. It is moved to before the step.
  Odds step_back(const Run& run, std::size_t index, int size, const Counts& table,
                 Counts& ahead) const {
    const Step& step = run.steps[index];
    const Shelves &before = run.layers[index], &after = run.layers[index + 1];
    const Counts weights = ways(step, size);
    Counts earlier(table.size()), through(size + 1);
    for (const Edge& edge : step.edges) {
      const int mines = step.fillings[edge.filling].mines;
      const std::size_t from = before.start[edge.from], span = before.span(edge.from);
      const Number* onward = &ahead[after.landing(before, edge, mines)];
      const Number weight = boosted(weights[edge.filling], step, edge);
      add_times(&earlier[from], onward, span, weight);
      ring_.add(through[mines], ring_.times(dot(&table[from], onward, span), weight));
    }
    ahead = std::move(earlier);
    Odds odds;
    for (int mines = 0; mines <= size; ++mines) add(odds, through[mines], mines, size);
    return odds;
  }

  // At index i, the ways to fill the free cells if the rest hold fewest + i mines. These are
  // binomials with their common factor left out, to the same scale as the Python counter's.
  Counts free_weights() const {
    const int span = static_cast<int>(layouts().size());
    Counts weights(span);
    Number product = ring_.of(1);
    if (!problem_.mines) {
      for (int more = span; more-- > 0;) {
        weights[more] = product = ring_.times(product, ring_.of(problem_.odds));
      }
      return weights;
    }
    const int most = *problem_.mines - fewest_;
    const int low = std::max(0, most - span + 1), high = std::min(problem_.free, most);
    for (int left = low; left <= high; ++left) {
      weights[most - left] = product;
      product = ring_.times(product, ring_.of(problem_.free - left));
    }
    product = ring_.of(1);
    for (int left = high; left >= low; --left) {
      weights[most - left] = ring_.times(weights[most - left], product);
      product = ring_.times(product, ring_.of(left));
    }
    return weights;
  }

  Ring ring_;
  const Problem& problem_;
  const std::vector<Component>& components_;
  std::vector<std::vector<std::vector<Counts>>> tables_;  // By component, run and layer.
  std::vector<Counts> layouts_;                           // Of each component.
  std::vector<Counts> behind_;                            // Of the first so many components.
  Counts rest_;
  int fewest_ = 0;
};

}  // namespace proofsweeper::counter

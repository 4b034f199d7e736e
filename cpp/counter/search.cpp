#include "search.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <random>

namespace proofsweeper::counter {
namespace {

constexpr int kDead = -1;
constexpr signed char kUnset = -1;
using Values = std::vector<signed char>;

// A constraint as a graph with a layer for each cell, whose paths are the patterns that it allows.
// Each node comes after those that it leads to. Node 0 is the end.
struct Diagram {
  struct Node {
    int cell;
    std::array<int, 2> next;
  };
  std::vector<Node> nodes{{0, {kDead, kDead}}};
  int root = kDead;

  explicit Diagram(const Constraint& constraint) {
    const std::size_t size = constraint.cells.size();
    const auto step = [&](std::size_t i) {
      return constraint.coefficients.empty() ? 1 : constraint.coefficients[i];
    };
    std::vector<std::vector<int>> sums{{0}};  // Those that the cells before each one can reach.
    for (std::size_t i = 0; i < size; ++i) {
      std::vector<int> raised = sums.back(), both;
      for (int& sum : raised) sum += step(i);
      std::ranges::set_union(sums.back(), raised, std::back_inserter(both));
      sums.push_back(std::move(both));
    }
    std::vector<int> node_at(sums.back().back() + 1);
    for (int sum : sums.back()) node_at[sum] = constraint.weight(sum) > 0 ? 0 : kDead;
    for (std::size_t i = size; i-- > 0;) {
      std::map<std::array<int, 2>, int> alike{{{kDead, kDead}, kDead}};
      for (int sum : sums[i]) {  // In rising order, so that no entry is read after it is replaced.
        const std::array next{node_at[sum], node_at[sum + step(i)]};
        const auto [found, is_new] = alike.try_emplace(next, static_cast<int>(nodes.size()));
        if (is_new) nodes.push_back({constraint.cells[i], next});
        node_at[sum] = found->second;
      }
    }
    root = node_at[0];
  }
};

enum class Answer { kLayout, kNone, kUnsure };

class Search {
 public:
  explicit Search(const Problem& problem)
      : problem_(problem),
        values_(problem.cells, kUnset),
        last_layout_(problem.cells, 0),
        seen_(problem.cells, 0),
        conflicts_(problem.cells, 0),
        possible_(problem.cells, 0),
        touching_(problem.cells),
        queued_(problem.constraints.size(), true) {
    for (const Constraint& constraint : problem.constraints) {
      queue_.push_back(static_cast<int>(diagrams_.size()));
      for (int cell : constraint.cells) touching_[cell].push_back(queue_.back());
      diagrams_.emplace_back(constraint);
    }
  }

  // Looks for a layout in which the constraints' cells hold from `fewest` to `most` mines, and in
  // which `cell`, unless it is negative, has `value`.
  Answer find(int fewest, int most, int cell, int value, std::int64_t& budget) {
    if (!propagate()) return Answer::kNone;
    fewest_ = fewest, most_ = most;
    const std::size_t mark = trail_.size();
    Answer answer = Answer::kUnsure;
    // Starting again lets the cells that have caused the most conflicts be decided first. A wrong
    // total blames no cell, so a little noise makes sure that the order changes all the same.
    for (std::int64_t allowance = 60; answer == Answer::kUnsure && budget > 0;
         allowance += allowance / 16) {
      for (double& score : conflicts_) score = score / 2 + static_cast<double>(noise_() % 64) / 32;
      left_ = allowance;
      if (cell >= 0) set(cell, value);
      answer = descend();
      undo(mark);
      budget -= allowance - left_;
    }
    return answer;
  }

  bool seen_with(int cell, int value) const { return seen_[cell] >> value & 1; }
  int last_value(int cell) const { return last_layout_[cell]; }
  bool is_set(int cell) const { return values_[cell] != kUnset; }

  void set(int cell, int value) {
    values_[cell] = static_cast<signed char>(value);
    trail_.push_back(cell);
    for (int index : touching_[cell]) {
      if (!queued_[index]) queue_.push_back(index);
      queued_[index] = true;
    }
  }

  bool propagate() {
    bool holds = true;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const int index = queue_[next];
      holds = holds && narrow(index);
      queued_[index] = false;
    }
    queue_.clear();
    return holds;
  }

 private:
  void undo(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) values_[trail_.back()] = kUnset;
  }

  // Sets each cell that has only one value left on the constraint's paths. False if none is left.
  bool narrow(int index) {
    const auto& [nodes, root] = diagrams_[index];
    const std::vector<int>& cells = problem_.constraints[index].cells;
    const auto passable = [&](const Diagram::Node& node, int value) {
      return node.next[value] != kDead && values_[node.cell] != 1 - value &&
             ends_[node.next[value]];
    };
    ends_.assign(nodes.size(), true);
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      ends_[i] = passable(nodes[i], 0) || passable(nodes[i], 1);
    }
    if (root == kDead || !ends_[root]) {
      for (int cell : cells) conflicts_[cell] += 1;
      return false;
    }
    reached_.assign(nodes.size(), false);
    reached_[root] = true;
    for (int cell : cells) possible_[cell] = 0;
    for (int i = root; i > 0; --i) {
      for (int value = 0; value < 2 && reached_[i]; ++value) {
        if (!passable(nodes[i], value)) continue;
        reached_[nodes[i].next[value]] = true;
        possible_[nodes[i].cell] |= static_cast<char>(1 << value);
      }
    }
    for (int cell : cells) {
      if (!is_set(cell) && possible_[cell] != 3) set(cell, possible_[cell] >> 1);
    }
    return true;
  }

  Answer descend() {
    if (!propagate()) return Answer::kNone;
    int chosen = -1, placed = 0, unset = 0, as_before = 0;
    for (int cell = 0; cell < problem_.cells; ++cell) {
      if (is_set(cell)) {
        placed += values_[cell];
        continue;
      }
      ++unset;
      as_before += last_layout_[cell];
      if (chosen < 0 || conflicts_[cell] > conflicts_[chosen]) chosen = cell;
    }
    if (placed > most_ || placed + unset < fewest_) return Answer::kNone;
    if (chosen < 0) {
      last_layout_ = values_;
      for (int cell = 0; cell < problem_.cells; ++cell) seen_[cell] |= 1 << values_[cell];
      return Answer::kLayout;
    }
    // A new layout is nearest to hand if it is like the last, as far as the total allows.
    const int expected = placed + as_before;
    const int first = expected > most_ ? 0 : expected < fewest_ ? 1 : last_layout_[chosen];
    const std::size_t mark = trail_.size();
    for (int value : {first, 1 - first}) {
      if (left_-- <= 0) return Answer::kUnsure;
      set(chosen, value);
      if (const Answer answer = descend(); answer != Answer::kNone) return answer;
      undo(mark);
    }
    return Answer::kNone;
  }

  const Problem& problem_;
  std::vector<Diagram> diagrams_;
  Values values_, last_layout_;
  std::vector<int> seen_;  // For each cell, a bit for each value that some layout has given it.
  std::vector<double> conflicts_;
  std::vector<char> possible_, ends_, reached_;
  std::vector<std::vector<int>> touching_;
  std::vector<char> queued_;
  std::vector<int> queue_, trail_;
  std::minstd_rand noise_;
  int fewest_ = 0, most_ = 0;
  std::int64_t left_ = 0;
};

}  // namespace

Census search_layouts(const Problem& problem, std::int64_t budget) {
  Census census;
  census.settled.resize(problem.cells + 1);
  const int most = problem.mines.value_or(problem.cells);
  const int fewest = problem.mines ? most - problem.free : 0;
  Search search(problem);
  // Whether there is surely no such layout. One hard question may not take all that is left.
  const auto none = [&](int low, int high, int cell = -1, int value = 0) {
    std::int64_t share = budget / 4;
    budget -= share;
    const Answer answer = search.find(low, high, cell, value, share);
    budget += share;
    census.complete &= answer != Answer::kUnsure;
    return answer == Answer::kNone;
  };

  census.found = !none(fewest, most) && census.complete;
  if (!census.found) return census;
  for (int cell = 0; cell < problem.cells; ++cell) {
    const int value = search.last_value(cell);
    if (search.seen_with(cell, 1 - value)) continue;
    if (search.is_set(cell) || none(fewest, most, cell, 1 - value)) {
      census.settled[cell] = value == 1;
      if (!search.is_set(cell)) search.set(cell, value);
      search.propagate();
    }
  }
  if (problem.mines && problem.free > 0) {
    if (none(fewest, most - 1)) {
      census.settled.back() = false;
    } else if (none(fewest + 1, most)) {
      census.settled.back() = true;
    }
  }
  return census;
}

}  // namespace proofsweeper::counter

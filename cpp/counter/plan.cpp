#include "plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace proofsweeper::counter {
namespace {

constexpr int kNarrow = 9;  // An order that is never wider than this is not worth improving.
constexpr std::size_t kStarts = 6;

struct Order {
  double cost = 0;
  int widest = 0;
  std::vector<int> groups;
};

class Planner {
 public:
  explicit Planner(const Problem& problem)
      : problem_(problem), members_(problem.constraints.size()) {
    std::vector<std::vector<Term>> terms(problem.cells);
    for (int index = 0; const Constraint& constraint : problem.constraints) {
      for (std::size_t i = 0; i < constraint.cells.size(); ++i) {
        const int coefficient = constraint.coefficients.empty() ? 1 : constraint.coefficients.at(i);
        terms.at(constraint.cells[i]).push_back({index, coefficient});
      }
      ++index;
    }
    std::map<std::vector<Term>, int> alike;
    for (int cell = 0; cell < problem.cells; ++cell) {
      const auto [entry, is_new] = alike.try_emplace(terms[cell], groups_.size());
      if (is_new) {
        for (const Term& term : terms[cell]) members_[term.constraint].push_back(entry->second);
        groups_.push_back({{}, std::move(terms[cell])});
      }
      groups_[entry->second].cells.push_back(cell);
    }
    filled_.resize(members_.size());
    scores_.resize(groups_.size());
    stages_.resize(groups_.size());
  }

  std::vector<std::vector<Group>> components() {
    std::vector<std::vector<Group>> found;
    std::vector<bool> placed(groups_.size());
    for (int first = 0; std::cmp_less(first, groups_.size()); ++first) {
      if (placed[first]) continue;
      auto& component = found.emplace_back();
      for (int group : best_order(first)) {
        placed[group] = true;
        component.push_back(std::move(groups_[group]));
      }
    }
    return found;
  }

 private:
  enum class Stage { kUnseen, kWaiting, kTaken };

  std::vector<int> best_order(int first) {
    std::vector<Order> tried{greedy(first)};
    std::vector<int> all = tried[0].groups;
    if (std::ranges::any_of(all, [&](int group) { return is_joined(group); })) return across(all);
    // The end of one order is a far edge of the component, and so a good start for another.
    if (tried[0].widest > 3) tried.push_back(greedy(all.back()));
    Order& best = *std::ranges::min_element(tried, {}, &Order::cost);
    if (best.widest <= kNarrow) return std::move(best.groups);

    std::ranges::sort(all);
    for (std::size_t part = 1; part < kStarts; ++part) {
      tried.push_back(greedy(all[all.size() * part / kStarts]));
    }
    if (!problem_.rows.empty()) {
      tried.push_back(straight(all, problem_.rows, problem_.columns));
      tried.push_back(straight(all, problem_.columns, problem_.rows));
    }
    for (Order& order : tried) order.cost = most_states(order.groups);
    return std::move(std::ranges::min_element(tried, {}, &Order::cost)->groups);
  }

  bool is_joined(int group) const {
    return std::ranges::any_of(groups_[group].terms, [&](const Term& term) {
      return problem_.constraints[term.constraint].joined.has_value();
    });
  }

  // By rows or by columns, whichever are the shorter.
  std::vector<int> across(const std::vector<int>& groups) const {
    const auto lines = [&](const std::vector<int>& line) {
      std::set<int> seen;
      for (int group : groups) {
        for (int cell : groups_[group].cells) seen.insert(line.at(cell));
      }
      return seen.size();
    };
    const auto &rows = problem_.rows, &columns = problem_.columns;
    if (lines(columns) <= lines(rows)) return straight(groups, rows, columns).groups;
    return straight(groups, columns, rows).groups;
  }

  // Line by line, which no greedy order matches where constraints cover the board.
  Order straight(std::vector<int> groups, const std::vector<int>& line,
                 const std::vector<int>& along) const {
    std::ranges::sort(groups, {}, [&](int group) {
      const int cell = groups_[group].cells[0];
      return std::tuple(line.at(cell), along.at(cell), group);
    });
    return {0, 0, std::move(groups)};
  }

  // A state says no more than the sums of the half-filled constraints do, and no more than the
  // filled groups that they touch. This adds up the lesser of the two over the steps.
  double most_states(const std::vector<int>& order) const {
    const auto size = [&](int group) { return static_cast<int>(groups_[group].cells.size()); };
    // In sixteenths of a bit. Whole numbers make every platform choose alike.
    const auto bits = [](int most) { return std::lround(16 * std::log2(most + 1)); };
    std::unordered_map<int, std::pair<int, int>> cells;  // Of a constraint: filled, and left.
    std::unordered_map<int, std::size_t> unfinished;     // Of a group's constraints.
    for (int group : order) {
      unfinished[group] = groups_[group].terms.size();
      for (const Term& term : groups_[group].terms) cells[term.constraint].second += size(group);
    }
    double states = 0;
    long by_sums = 0, by_groups = 0;
    for (int group : order) {
      by_groups += bits(size(group));
      for (const Term& term : groups_[group].terms) {
        auto& [filled, rest] = cells[term.constraint];
        by_sums -= bits(std::min(filled, rest));
        filled += size(group), rest -= size(group);
        by_sums += bits(std::min(filled, rest));
        if (rest) continue;
        for (int member : members_[term.constraint]) {
          if (--unfinished[member] == 0) by_groups -= bits(size(member));
        }
      }
      const int least = static_cast<int>(std::min({by_sums, by_groups, 16000L}));
      states += std::ldexp(16 + least % 16, least / 16);
    }
    return states;
  }

  int left(int constraint) const {
    return static_cast<int>(members_[constraint].size()) - filled_[constraint];
  }

  // A begun constraint draws the sweep the harder, the fewer groups it has left.
  int pull(int constraint) const {
    if (filled_[constraint]) return 720 / std::max(1, left(constraint));
    return left(constraint) > 1 ? -360 : 0;
  }

  // Always takes the group that does most to finish constraints and least to begin them.
  Order greedy(int start) {
    Order order;
    std::vector<int> waiting{start};
    for (int width = 0; !waiting.empty();) {
      const auto best = std::ranges::max_element(waiting, {}, [&](int g) { return scores_[g]; });
      const int group = order.groups.emplace_back(*best);
      waiting.erase(best);
      stages_[group] = Stage::kTaken;
      for (const Term& term : groups_[group].terms) {
        width += (filled_[term.constraint] == 0) - (left(term.constraint) == 1);
        fill(term.constraint, waiting);
      }
      order.cost += std::ldexp(1.0, std::min(width, 1000));
      order.widest = std::max(order.widest, width);
    }
    for (int group : order.groups) {
      stages_[group] = Stage::kUnseen;
      for (const Term& term : groups_[group].terms) filled_[term.constraint] = 0;
    }
    return order;
  }

  // Counts one more of a constraint's groups as taken, and brings the others' scores up to date.
  void fill(int constraint, std::vector<int>& waiting) {
    const int before = pull(constraint);
    ++filled_[constraint];
    for (int other : members_[constraint]) {
      if (stages_[other] == Stage::kWaiting) scores_[other] += pull(constraint) - before;
      if (stages_[other] != Stage::kUnseen) continue;
      stages_[other] = Stage::kWaiting;
      waiting.push_back(other);
      scores_[other] = 0;
      for (const Term& term : groups_[other].terms) scores_[other] += pull(term.constraint);
    }
  }

  const Problem& problem_;
  std::vector<Group> groups_;
  std::vector<std::vector<int>> members_;  // The groups of each constraint.
  std::vector<int> filled_;                // How many of them are taken.
  std::vector<int> scores_;
  std::vector<Stage> stages_;
};

}  // namespace

std::vector<std::vector<Group>> plan(const Problem& problem) {
  return Planner(problem).components();
}

}  // namespace proofsweeper::counter

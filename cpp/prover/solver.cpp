#include "solver.hpp"

#include <algorithm>
#include <numeric>

namespace proofsweeper::prover {
namespace {

constexpr int kFirstRestart = 10;
constexpr double kFading = 0.9;
constexpr std::size_t kFirstCull = 1000;
constexpr double kRescale = 0x1p300;

int node_count(const Numbers& diagram) { return static_cast<int>(diagram.size()) / 3; }

Numbers run_of(int first, int last) {
  Numbers numbers(std::max(0, last - first + 1));
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

int variable_count(const Formula& formula) {
  int variables = formula.cells + 1;
  for (const auto& [cells, diagram] : formula.diagrams) variables += node_count(diagram);
  return variables;
}

}  // namespace

Solver::Solver(const Formula& formula)
    : trail(variable_count(formula)),
      leaning(formula.cells),
      cells_(formula.cells),
      total_(formula.total),
      blame_(formula.cells),
      most_learnt_(kFirstCull),
      seen_in_(trail.depth.size()) {
  fill_queue();
  const int truth = 2 * cells_ + 1;
  trail.assign(truth, nullptr);
  for (const auto& [cells, counts] : formula.counts) trail.add_count(cells, counts);
  const int fewest = std::max(0, total_.first), most = std::min(cells_, total_.second);
  if (fewest != 0 || most != cells_) trail.add_count(run_of(0, cells_ - 1), run_of(fewest, most));
  for (const auto& [literals, pairs] : formula.groups) trail.groups.emplace_back(literals, pairs);
  for (const auto& [literals, pairs] : formula.forests) trail.forests.emplace_back(literals, pairs);
  int last = truth;
  for (const auto& [cells, diagram] : formula.diagrams) {
    add_diagram(cells, diagram, truth, last);
    last += 2 * node_count(diagram);
  }
}

std::optional<bool> Solver::solve(const Layout& like, std::optional<int> assumed,
                                  std::int64_t until) {
  lean(like);
  for (int conflicts = 0, restarts = 1; !trail.impossible;) {
    const Clause* conflict = trail.propagate();
    note_values();
    if (conflict) {
      learn(*conflict);
      ++conflicts;
    } else if (assumed && trail.holds[*assumed ^ 1]) {
      return false;
    } else if (trail.work >= until) {
      undo(0);
      return std::nullopt;
    } else if (conflicts >= kFirstRestart * (restarts & -restarts)) {
      restart();
      if (assumed) lean(like);
      conflicts = 0;
      ++restarts;
    } else if (assumed && !trail.holds[*assumed]) {
      trail.decide(*assumed);
    } else if (const std::optional<int> cell = most_blamed()) {
      trail.decide(2 * *cell + first_value(*cell, restarts % 2 == 1));
    } else {
      undo(0);
      return true;
    }
  }
  return false;
}

void Solver::lean(const Layout& layout) {
  leaning = layout;
  mines_leant_ = static_cast<int>(std::ranges::count(layout, true));
  noted_ = 0;
}

void Solver::note_values() {
  for (; noted_ < trail.literals.size(); ++noted_) {
    const int literal = trail.literals[noted_], cell = literal >> 1;
    if (cell >= cells_) continue;
    mines_leant_ += (literal & 1) - leaning[cell];
    leaning[cell] = literal & 1;
  }
}

bool Solver::first_value(int cell, bool by_total) const {
  const auto [fewest, most] = total_;
  if (by_total && (mines_leant_ < fewest || mines_leant_ > most)) return mines_leant_ < fewest;
  return leaning[cell];
}

void Solver::add_diagram(const Numbers& cells, const Numbers& diagram, int truth, int last) {
  const auto on_path = [&](int node) {
    return node > kHolds ? last + 2 * (node - kHolds) : truth ^ 1 ^ node;
  };
  for (int node = 0; node < node_count(diagram); ++node) {
    const int safe = 2 * cells[diagram[3 * node]], off_path = on_path(2 + node) ^ 1;
    const int if_safe = on_path(diagram[3 * node + 1]), if_mine = on_path(diagram[3 * node + 2]);
    trail.add_clause({off_path, safe ^ 1, if_safe});
    trail.add_clause({off_path, safe, if_mine});
    trail.add_clause({off_path, if_safe, if_mine});
  }
  trail.add_clause({on_path(diagram.back())});
}

void Solver::learn(const Clause& conflict) {
  if (!trail.decision_count()) {
    trail.impossible = true;
    return;
  }
  ++conflict_;
  const auto depth = [&](int literal) { return trail.depth[literal >> 1]; };
  Clause learnt;
  std::size_t place = trail.literals.size();
  int unexplained = 0;
  for (const Clause* clause = &conflict;; clause = &trail.reason(trail.literals[place] >> 1)) {
    for (int literal : *clause) {
      if (seen_in_[literal >> 1] == conflict_ || !depth(literal)) continue;
      seen_in_[literal >> 1] = conflict_;
      blame_for_conflict(literal >> 1);
      if (depth(literal) == trail.decision_count()) {
        ++unexplained;
      } else {
        learnt.push_back(literal);
      }
    }
    while (seen_in_[trail.literals[--place] >> 1] != conflict_) continue;
    if (!--unexplained) break;
  }

  std::erase_if(learnt, [&](int literal) { return follows(literal >> 1); });
  std::ranges::stable_sort(learnt, std::greater(), depth);
  const int flipped = trail.literals[place] ^ 1;
  learnt.insert(learnt.begin(), flipped);
  Clause* kept = nullptr;
  if (learnt.size() > 1) {
    int span = 0;
    for (std::size_t i = 1; i < learnt.size(); ++i)
      span += depth(learnt[i]) != depth(learnt[i - 1]);
    kept = trail.watch(std::move(learnt));
    learnt_.emplace_back(span, kept);
  }
  undo(kept ? depth((*kept)[1]) : 0);
  trail.assign(flipped, kept);
  bump_ /= kFading;
  if (bump_ > kRescale) {
    for (double& blame : blame_) blame /= kRescale;
    bump_ /= kRescale;
    fill_queue();
  }
}

bool Solver::follows(int variable) {
  const Clause& reason = trail.reason(variable);
  return !reason.empty() && std::ranges::all_of(reason, [&](int other) {
    return seen_in_[other >> 1] == conflict_ || !trail.depth[other >> 1];
  });
}

void Solver::blame_for_conflict(int variable) {
  if (variable >= cells_) return;
  blame_[variable] += bump_;
  queued_[variable] = false;
}

std::optional<int> Solver::most_blamed() {
  while (!queue_.empty()) {
    const int cell = -queue_.top().second;
    queue_.pop();
    queued_[cell] = false;
    if (!trail.is_set(cell)) return cell;
  }
  return std::nullopt;
}

void Solver::fill_queue() {
  queue_ = {};
  for (int cell = 0; cell < cells_; ++cell) queue_.emplace(blame_[cell], -cell);
  queued_.assign(cells_, true);
}

void Solver::undo(int decisions) {
  while (trail.decision_count() > decisions) {
    const int cell = trail.undo_one() >> 1;
    if (cell < cells_ && !std::exchange(queued_[cell], true)) queue_.emplace(blame_[cell], -cell);
  }
  noted_ = trail.literals.size();
}

void Solver::restart() {
  undo(0);
  fill_queue();
  if (learnt_.size() <= most_learnt_) return;
  most_learnt_ += most_learnt_ / 8;
  std::ranges::reverse(learnt_);
  std::ranges::stable_sort(learnt_, std::less(), &std::pair<int, Clause*>::first);
  std::vector<Clause*> dropped;
  for (const std::size_t half = learnt_.size() / 2; learnt_.size() > half; learnt_.pop_back()) {
    dropped.push_back(learnt_.back().second);
  }
  trail.forget(dropped);
}

}  // namespace proofsweeper::prover

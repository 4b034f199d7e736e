// Looking for one layout. It follows reasoning/prove/solver.py step for step.
#pragma once

#include <queue>

#include "trail.hpp"

namespace proofsweeper::prover {

class Solver {
 public:
  explicit Solver(const Formula& formula);

  // Whether a layout has the assumed literal. Nothing, if the trail's work reaches `until`.
  std::optional<bool> solve(const Layout& like, std::optional<int> assumed, std::int64_t until);

  Trail trail;
  Layout leaning;

 private:
  void lean(const Layout& layout);
  void note_values();
  bool first_value(int cell, bool by_total) const;
  void add_diagram(const Numbers& cells, const Numbers& diagram, int truth, int last);
  void learn(const Clause& conflict);
  bool follows(int variable);
  void blame_for_conflict(int variable);
  std::optional<int> most_blamed();
  void fill_queue();
  void undo(int decisions);
  void restart();

  int cells_;
  std::pair<int, int> total_;
  int mines_leant_ = 0;
  std::size_t noted_ = 0;
  std::vector<double> blame_;
  double bump_ = 1;
  std::priority_queue<std::pair<double, int>> queue_;  // Blame, and the cell's number negated.
  std::vector<char> queued_;
  std::vector<std::pair<int, Clause*>> learnt_;
  std::size_t most_learnt_;
  std::vector<std::int64_t> seen_in_;  // For each variable, the last conflict that it was in.
  std::int64_t conflict_ = 0;
};

}  // namespace proofsweeper::prover

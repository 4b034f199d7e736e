// The literals that hold at one point of a search. It follows reasoning/prove/trail.py step for
// step.
#pragma once

#include <deque>
#include <span>

#include "group.hpp"

namespace proofsweeper::prover {

class Trail {
 public:
  explicit Trail(int variables);

  void add_count(const Numbers& cells, const Numbers& counts);
  void add_clause(std::initializer_list<int> literals);
  Clause* watch(Clause clause);
  void forget(std::span<Clause* const> clauses);

  void decide(int literal);
  void assign(int literal, const Clause* reason);
  // Takes back the last literal, and returns it.
  int undo_one();
  // Returns a clause that has failed, if one does.
  const Clause* propagate();
  const Clause& reason(int variable);

  bool is_set(int variable) const { return holds[2 * variable] | holds[2 * variable + 1]; }
  int decision_count() const { return static_cast<int>(decisions_.size()); }

  Numbers literals;
  std::vector<char> holds;
  Numbers depth;
  bool impossible = false;
  std::int64_t work = 0;
  std::vector<Group> groups, forests;

 private:
  struct Count {
    Numbers cells, below, above;
    int fewest, most;
  };

  void tally(int literal, int change);
  bool apply(const Count& count);
  void explain(const Count& count, int forced, Clause& clause);
  const Clause* visit(int failed);

  Numbers decisions_, place_;
  std::vector<const Clause*> reason_;
  std::vector<const Count*> forcing_count_;  // Until someone asks for it as a clause.
  std::vector<Clause> explained_;
  std::vector<std::vector<Clause*>> watching_;
  std::vector<std::vector<Count*>> counts_on_;
  std::deque<Clause> clauses_;
  std::deque<Count> counts_;
  Clause conflict_, not_safe_;
  const Clause no_reason_;
  std::size_t propagated_ = 0;
};

}  // namespace proofsweeper::prover

// The conditions on a whole group. They give the very clauses that reasoning/prove/groups.py does.
#pragma once

#include "formula.hpp"

namespace proofsweeper::prover {

using Clause = std::vector<int>;

class Group {
 public:
  Group(const Numbers& literals, const Numbers& pairs);

  // Each says whether the condition has failed, and if so writes the clause.
  bool parted(const std::vector<char>& holds, Clause& clause);
  bool ringed(const std::vector<char>& holds, Clause& clause);

  int size() const { return static_cast<int>(literals_.size()); }

 private:
  template <typename Within>
  void flood(int start, Within within);

  Numbers literals_;
  std::vector<Numbers> links_;
  std::vector<char> reached_;
  Numbers queue_, degrees_;
};

}  // namespace proofsweeper::prover

// One constraint as the sweep meets it: only here and in a joining has a state a meaning.
#pragma once

#include <memory>
#include <vector>

#include "problem.hpp"

namespace proofsweeper::counter {

// A group, as one constraint sees it.
struct Visit {
  int size;
  int coefficient;
};

struct Arc {
  int node = -1;      // -1 if the constraint must fail.
  double factor = 1;  // For the layout's weight.

  auto operator<=>(const Arc&) const = default;
};

// The nodes before one group. Partial sums that leave the same demand share a node.
struct Layer {
  int choices = 0;
  std::vector<Arc> arcs;  // By node, then by mines in the group.

  int nodes() const { return static_cast<int>(arcs.size()) / choices; }
};

// A layer for each visit. It starts and ends at node 0.
using Automaton = std::shared_ptr<const std::vector<Layer>>;

Automaton compile(const Constraint& constraint, const std::vector<Visit>& visits);

}  // namespace proofsweeper::counter

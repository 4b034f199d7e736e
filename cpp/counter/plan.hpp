// Getting constraints ready for a sweep: components, groups of like cells, and their order.
#pragma once

#include <compare>
#include <vector>

#include "problem.hpp"

namespace proofsweeper::counter {

struct Term {
  int constraint;
  int coefficient;

  auto operator<=>(const Term&) const = default;
};

// Cells that are alike to every constraint, so that only their number of mines matters.
struct Group {
  std::vector<int> cells;
  std::vector<Term> terms;
};

// Each component's groups, in an order that keeps few constraints half-filled.
std::vector<std::vector<Group>> plan(const Problem& problem);

}  // namespace proofsweeper::counter

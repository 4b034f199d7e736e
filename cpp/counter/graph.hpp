// The states that a sweep of one component passes through, and the edges between them.
#pragma once

#include <vector>

#include "plan.hpp"
#include "problem.hpp"
#include "scaled.hpp"

namespace proofsweeper::counter {

// States are numbered from 0 within their layer.
struct Edge {
  int from;
  int to;
  int mines;
  Scaled ways;
};

struct Graph {
  std::vector<std::vector<Edge>> steps;  // For each group. Every edge lies on a whole layout.
  std::vector<int> states;               // How many there are before each group, and at the end.
  bool complete = true;                  // False if the beam dropped any.
};

Graph explore(const Problem& problem, const std::vector<Group>& groups, Work& work, Beam beam);

}  // namespace proofsweeper::counter

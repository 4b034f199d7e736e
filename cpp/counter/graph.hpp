// The states that a sweep of one component passes through, and the edges between them.
#pragma once

#include <compare>
#include <vector>

#include "course.hpp"
#include "sampler.hpp"

namespace proofsweeper::counter {

// One way to fill a group.
struct Filling {
  int mines;
  std::vector<double> factors;  // From the weighted constraints that it finishes.

  auto operator<=>(const Filling&) const = default;
};

// States are numbered from 0 within their layer.
struct Edge {
  int from;
  int to;
  int filling;
};

struct Step {
  int states = 0;           // Before it.
  std::vector<Edge> edges;  // In the order of `from`. Each lies on a whole layout.
  std::vector<Filling> fillings;
  std::vector<double> boosts;  // How many states each stands for. Empty if none was dropped.
};

struct Graph {
  std::vector<Step> steps;  // For each group.
  bool complete = true;     // False if a sampler dropped any state.

  bool has_layouts() const { return steps.front().states > 0; }
};

// Every state, or with a sampler those that it keeps.
Graph explore(const Course& course, Work& work, Sampler* sampler = nullptr);

}  // namespace proofsweeper::counter

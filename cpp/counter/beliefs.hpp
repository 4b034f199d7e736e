// A rough idea of where the mines are, by belief propagation. It only steers a sampler: a poor one
// widens an estimate's margin, and does not move its mean.
#pragma once

#include <vector>

#include "course.hpp"

namespace proofsweeper::counter {

// For one course.
struct Beliefs {
  std::vector<std::vector<double>> priors;  // By step and mines, before any constraint is heard.
  // By automaton, layer and arc: how much likelier the constraint becomes to hold.
  std::vector<std::vector<std::vector<double>>> gains;
  std::vector<double> risks;  // By step.
};

struct Hunch {
  std::vector<Beliefs> courses;
  double free_risk;
};

Hunch believe(const Problem& problem, const std::vector<Course>& courses);

}  // namespace proofsweeper::counter

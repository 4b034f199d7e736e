// One component as a sweep runs through it: its groups in order, and what each does to the state.
#pragma once

#include <cstdint>
#include <vector>

#include "joining.hpp"
#include "plan.hpp"

namespace proofsweeper::counter {

using Word = std::uint64_t;

// One constraint at one step: where its node lies in the state, and where that leads.
struct Slot {
  int automaton;  // Or its joining, if it has no layer.
  int depth;      // How many of its groups came before.
  int word;
  int shift;
  Word mask;
  const Layer* layer;
};

// A state is the node of each half-filled constraint, packed into `words` words.
struct Course {
  std::vector<Group> groups;
  std::vector<Automaton> automata;
  std::vector<Joining> joinings;         // As they are before a sweep.
  std::vector<std::vector<Slot>> slots;  // For each group.
  int words = 1;

  int size(std::size_t step) const { return static_cast<int>(groups[step].cells.size()); }
};

// One for each component.
std::vector<Course> lay_courses(const Problem& problem);

}  // namespace proofsweeper::counter

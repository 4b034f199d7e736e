#include "course.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace proofsweeper::counter {
namespace {

constexpr Word kJoiningMask = (Word{1} << Joining::kNodeBits) - 1;

// Takes the first free run of bits that the slot's mask fits.
void place(Slot& slot, std::vector<Word>& taken) {
  const int bits = std::max(1, std::popcount(slot.mask));
  for (slot.word = 0;; ++slot.word) {
    if (std::cmp_equal(slot.word, taken.size())) taken.push_back(0);
    Word& word = taken[slot.word];
    for (slot.shift = std::countr_one(word); slot.shift + bits <= 64; ++slot.shift) {
      if (word >> slot.shift & slot.mask) continue;
      word |= slot.mask << slot.shift;
      return;
    }
  }
}

// Each constraint takes only the bits that it needs, and frees them when it is finished.
void assign_slots(Course& course, std::vector<Slot>& latest) {
  std::vector<Word> taken(1);
  for (const Group& group : course.groups) {
    auto& slots = course.slots.emplace_back();
    slots.reserve(group.terms.size());
    for (const Term& term : group.terms) {
      Slot& slot = latest[term.constraint];
      if (slot.depth == 0) place(slot, taken);
      if (slot.mask != kJoiningMask) slot.layer = &(*course.automata[slot.automaton])[slot.depth];
      slots.push_back(slot);
      ++slot.depth;
    }
    for (const Slot& slot : slots) {
      if (slot.layer && slot.layer == &course.automata[slot.automaton]->back()) {
        taken[slot.word] &= ~(slot.mask << slot.shift);
      }
    }
  }
  course.words = static_cast<int>(taken.size());
}

}  // namespace

std::vector<Course> lay_courses(const Problem& problem) {
  std::vector<Course> courses;
  std::vector<std::vector<Visit>> visits(problem.constraints.size());
  std::vector<Slot> latest(problem.constraints.size());
  for (std::vector<Group>& groups : plan(problem)) {
    Course& course = courses.emplace_back();
    course.groups = std::move(groups);
    std::vector<int> met;
    for (const Group& group : course.groups) {
      for (const auto [index, coefficient] : group.terms) {
        if (visits[index].empty()) met.push_back(index);
        visits[index].push_back({static_cast<int>(group.cells.size()), coefficient});
      }
    }
    for (int index : met) {
      if (problem.constraints[index].joined) {
        latest[index].automaton = static_cast<int>(course.joinings.size());
        latest[index].mask = kJoiningMask;
        course.joinings.emplace_back(problem.constraints[index], visits[index]);
        continue;
      }
      latest[index].automaton = static_cast<int>(course.automata.size());
      course.automata.push_back(compile(problem.constraints[index], visits[index]));
      unsigned most = 1;
      for (const Layer& layer : *course.automata.back()) {
        most = std::max<unsigned>(most, layer.nodes());
      }
      latest[index].mask = std::bit_ceil(most) - 1;
    }
    assign_slots(course, latest);
  }
  return courses;
}

}  // namespace proofsweeper::counter

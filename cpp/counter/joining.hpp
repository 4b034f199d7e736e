// A connected group as the sweep meets it. reasoning/count/joining.py says what a node means.
#pragma once

#include <span>

#include "automaton.hpp"
#include "keys.hpp"

namespace proofsweeper::counter {

// For one sweep. It numbers nodes as they are reached, and holds two layers of them at a time.
class Joining {
 public:
  static constexpr int kNodeBits = 31;

  // The visits' coefficients are the cells' numbers in the group, from 1.
  Joining(const Constraint& group, const std::vector<Visit>& visits);

  // Goes on to the next cell, or to the first.
  void advance();
  Arc arc(int node, int mines);

 private:
  using Part = std::uint16_t;
  static constexpr Part kFinished = 0xFFFF;  // In the first place of a key.

  struct Places {
    std::size_t before;
    std::vector<int> beside, kept;
  };

  static int words_for(std::size_t places) { return static_cast<int>(places / 4 + 1); }
  Arc to(std::span<const Part> parts);
  Arc finished() { return to({&kFinished, 1}); }

  bool of_mines_, rings_;
  std::vector<Places> steps_;
  int step_ = -1;
  Keys here_, next_;
  std::vector<Keys::Word> key_;
  std::vector<Part> parts_, left_, numbers_;
};

}  // namespace proofsweeper::counter

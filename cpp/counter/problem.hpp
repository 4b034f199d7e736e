// What the general counter is asked, and what it answers. The Python counter defines the meaning
// of each part, under the same names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace proofsweeper::counter {

// A condition on a sum, to which each cell adds its coefficient if it holds a mine.
struct Constraint {
  std::vector<int> cells;
  std::vector<int> coefficients;  // Empty if all are 1.
  std::string allowed;            // A bit for each sum, lowest first.
  std::vector<double> weights;    // One for each sum. Empty if all are 1.

  double weight(std::size_t sum) const {
    if (sum / 8 >= allowed.size() || !(allowed[sum / 8] >> sum % 8 & 1)) return 0;
    return weights.empty() ? 1 : weights.at(sum);
  }
};

struct Problem {
  std::vector<Constraint> constraints;
  int cells = 0;  // Those that constraints touch, numbered from 0.
  int free = 0;
  std::optional<int> mines;
  double odds = 1;  // With no mine total: how many times as often a cell is safe as not.
};

// Keep only the likeliest states, so as to visit about `states` in a component. 0 keeps them all.
struct Beam {
  std::int64_t states = 0;
  double density = 0;
};

struct OverBudget {};

struct Work {
  std::int64_t left;

  void spend(std::size_t states) {
    left -= static_cast<std::int64_t>(states);
    if (left < 0) throw OverBudget{};
  }
};

// One entry for each cell, then one that stands for every free cell.
struct Census {
  std::vector<double> risks;
  std::vector<std::optional<bool>> settled;
  bool found = false;
  bool complete = true;
  bool over_budget = false;
};

Census take_census(const Problem& problem, std::int64_t budget, Beam beam);

}  // namespace proofsweeper::counter

// What the search is asked, and what it answers. reasoning/formula.py says what each part means.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace proofsweeper::prover {

using Numbers = std::vector<int>;
using Layout = std::vector<bool>;

struct Formula {
  int cells = 0;
  std::pair<int, int> total;
  std::vector<std::pair<Numbers, Numbers>> counts;
  std::vector<std::pair<Numbers, Numbers>> diagrams;
  std::vector<std::pair<Numbers, Numbers>> groups, forests;
};

inline constexpr int kHolds = 1;

struct Searched {
  std::optional<Layout> layout;
  Numbers forced;
  bool complete = true;
};

// Throws std::invalid_argument if the formula names a cell, a count or a node that is not there.
Searched search(const Formula& formula, const Numbers& asked, std::int64_t budget);

}  // namespace proofsweeper::prover

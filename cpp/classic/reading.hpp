// A position that is given from outside, as its labels.
#pragma once

#include <span>
#include <vector>

#include "position.hpp"

namespace proofsweeper::classic {

/// The label of a closed cell, flagged or not.
inline constexpr int kClosedLabel = -1;

/// With what the single-number rules prove marked. `labels` are by index. Throws Impossible, and
/// std::invalid_argument if the labels make no sense.
Position read_position(const Grid& grid, int mines, std::span<const int> labels);

/// The risks that single numbers do not settle. Only a proof gives exactly 0 or 1.
struct Risks {
  std::vector<int> indexes;
  std::vector<double> risks;
  double of_the_rest = 0;  ///< Of the closed cells that no number touches, unless they are listed.
};

/// Throws Impossible or Declined.
Risks count_risks(const Position& position);

}  // namespace proofsweeper::classic

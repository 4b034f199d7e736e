// Lookahead's move in a position given from outside, with the figures that explain it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lookahead.hpp"

namespace proofsweeper::classic {

/// The label of a closed cell, flagged or not.
inline constexpr int kClosedLabel = -1;

struct Outlook {
  double win = 0;       ///< Estimated.
  double progress = 0;  ///< The chance of surviving and then having a proved-safe cell.
};

struct Advice {
  Cell cell = kNoCell;
  Cell safest = kNoCell;         ///< What solver would open.
  std::optional<Method> method;  ///< Empty if the cell is proved safe.

  /// Perfect play of each region, up to the first that is out of reach. If none is, `solved` is
  /// set, and the chance of winning is the product of the regions' chances.
  std::vector<Solution> solutions;
  bool solved = false;

  /// For an endgame: the best play that starts with the safest cell, if that search finishes too.
  std::optional<Solution> from_safest;

  Outlook outlook;  ///< For a guess: how the two cells compare.
  Outlook safest_outlook;
};

/// `labels` are by index. Throws Impossible or Declined, and std::invalid_argument if there is
/// nothing left to open.
Advice advise(const Grid& grid, int mines, std::span<const int> labels);

}  // namespace proofsweeper::classic

// Lookahead's move in a position given from outside, with the figures that explain it.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "reading.hpp"

namespace proofsweeper::classic {

/// The chance of winning by opening a cell and playing on as well as lookahead can.
struct Outlook {
  double win = 0;
  double progress = 0;  ///< The chance of surviving a guess and then having a proved-safe cell.

  /// Wins and layouts under perfect play of each region within reach. If `exact`, that is all of
  /// them, and the chance of winning is the product of their shares.
  std::vector<std::pair<int, int>> regions;
  bool exact = false;
  bool ran_out = false;  ///< A region was small enough to search, but the search did not finish.
};

/// Its cells are indexes.
struct Advice {
  int cell = 0;
  std::string method;  ///< "proved", "pocket", "endgame", "twin" or "estimate".
  Outlook outlook;     ///< That of the position too.

  std::vector<int> contenders;    ///< The guesses that are worth comparing.
  std::vector<Outlook> outlooks;  ///< Of the cells that were asked about. None beats `outlook`.
};

/// `labels` are by index, and `asked` has indexes of closed cells. Throws Impossible or Declined,
/// and std::invalid_argument if the arguments make no sense or there is nothing left to open.
///
/// If `patient`, the exact search goes further than in play, so it may find a better move.
Advice advise(const Grid& grid, int mines, std::span<const int> labels, std::span<const int> asked,
              bool patient);

}  // namespace proofsweeper::classic

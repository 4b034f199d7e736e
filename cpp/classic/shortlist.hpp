// Which guesses are worth a closer look.
#pragma once

#include <vector>

#include "counter.hpp"
#include "tuning.hpp"

namespace proofsweeper::classic {

/// The most promising undecided cells, best first.
std::vector<Cell> shortlist(const Grid& grid, const Odds& odds, const Breadth& breadth);

/// One of two cells that cannot both be mines and that no number can ever tell apart, or kNoCell.
///
/// Swapping such twins changes nothing that a player sees, so any strategy may as well open the
/// first before the second. It then loses whenever the first is a mine, and might as well open it
/// now and have its number.
Cell find_twin(const Position& position, const Counter& counter);

}  // namespace proofsweeper::classic

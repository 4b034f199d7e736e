// A guess that cannot be avoided.
#pragma once

#include "counter.hpp"

namespace proofsweeper::classic {

/// One of two cells that cannot both be mines and that no number can ever tell apart, or kNoCell.
///
/// Swapping such twins changes nothing that a player sees, so any strategy may as well open the
/// first before the second. It then loses whenever the first is a mine, and might as well open it
/// now and have its number.
Cell find_twin(const Position& position, const Counter& counter);

}  // namespace proofsweeper::classic

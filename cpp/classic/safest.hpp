// The solver's guess.
#pragma once

#include "odds.hpp"

namespace proofsweeper::classic {

/// The least risky cell. Ties go to the fewest closed neighbours that are not proved mines, then
/// to reading order. kNoCell if every closed cell is a proved mine.
Cell safest_cell(const Grid& grid, const Odds& odds);

}  // namespace proofsweeper::classic

// Finding the cells that are the same in every layout by searching for layouts, not counting them.
#pragma once

#include "problem.hpp"

namespace proofsweeper::counter {

// Fills in `settled`, `found` and `complete`, but no risks. The budget counts decisions. If it runs
// out, what is called settled still is, and `complete` is false.
Census search_layouts(const Problem& problem, std::int64_t budget);

}  // namespace proofsweeper::counter

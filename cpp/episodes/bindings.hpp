#pragma once

#include <nanobind/nanobind.h>

namespace proofsweeper::episodes {

/// Adds the class Episodes, on which the Gymnasium vector environment runs.
void bind(nanobind::module_& module);

}  // namespace proofsweeper::episodes

// The counter's functions in the extension module.
#pragma once

#include <nanobind/nanobind.h>

namespace proofsweeper::counter {

void bind(nanobind::module_& module);

}  // namespace proofsweeper::counter

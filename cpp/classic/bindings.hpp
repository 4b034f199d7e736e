// The classic engine's face to Python; src/proofsweeper/_kernel.pyi documents it.
#pragma once

#include <nanobind/nanobind.h>

namespace proofsweeper::classic {

void bind(nanobind::module_& module);

}  // namespace proofsweeper::classic

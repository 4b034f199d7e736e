#pragma once

#include <nanobind/nanobind.h>

namespace proofsweeper::prover {

void bind(nanobind::module_& module);

}  // namespace proofsweeper::prover

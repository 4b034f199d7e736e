#pragma once

#include <nanobind/nanobind.h>

namespace proofsweeper::table {

void bind(nanobind::module_& module);

}  // namespace proofsweeper::table

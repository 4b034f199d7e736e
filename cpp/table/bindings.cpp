#include "bindings.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "table.hpp"

namespace nb = nanobind;

namespace proofsweeper::table {
namespace {

Table table_of(const nb::bytes& entries, int layouts) {
  return {{entries.c_str(), entries.c_str() + entries.size()}, layouts};
}

std::optional<std::pair<int, int>> run_solve(nb::bytes entries, int layouts, int lives,
                                             std::int64_t budget, int first) {
  const Table table = table_of(entries, layouts);
  nb::gil_scoped_release released;
  const auto choice = solve(table, lives, budget, first);
  return choice ? std::optional(std::pair(choice->cell, choice->wins)) : std::nullopt;
}

std::vector<std::pair<double, double>> run_weigh(nb::bytes entries, int layouts,
                                                 const std::vector<int>& guesses) {
  const Table table = table_of(entries, layouts);
  nb::gil_scoped_release released;
  std::vector<std::pair<double, double>> pairs;
  for (const auto& [worth, progress] : weigh(table, guesses)) pairs.emplace_back(worth, progress);
  return pairs;
}

}  // namespace

void bind(nb::module_& module) {
  module.def("solve_table", &run_solve);
  module.def("weigh_table", &run_weigh);
}

}  // namespace proofsweeper::table

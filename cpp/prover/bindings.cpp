#include "bindings.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "formula.hpp"

namespace proofsweeper::prover {

void bind(nanobind::module_& module) {
  using Pairs = decltype(Formula::counts);
  using Fields = std::tuple<int, decltype(Formula::total), Pairs, Pairs, Pairs, Pairs>;
  module.def(
      "search",
      [](Fields fields, const Numbers& asked, std::int64_t budget) {
        auto& [cells, total, counts, diagrams, groups, forests] = fields;
        const Searched found = search({cells, total, std::move(counts), std::move(diagrams),
                                       std::move(groups), std::move(forests)},
                                      asked, budget);
        return std::tuple(found.layout, found.forced, found.complete);
      },
      nanobind::call_guard<nanobind::gil_scoped_release>());
}

}  // namespace proofsweeper::prover

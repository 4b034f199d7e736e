#include "bindings.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "formula.hpp"

namespace proofsweeper::prover {

void bind(nanobind::module_& module) {
  using Fields = std::tuple<int, decltype(Formula::total), decltype(Formula::counts),
                            decltype(Formula::diagrams)>;
  module.def(
      "search",
      [](Fields fields, const Numbers& asked, std::int64_t budget) {
        auto& [cells, total, counts, diagrams] = fields;
        const Searched found =
            search({cells, total, std::move(counts), std::move(diagrams)}, asked, budget);
        return std::tuple(found.layout, found.forced, found.complete);
      },
      nanobind::call_guard<nanobind::gil_scoped_release>());
}

}  // namespace proofsweeper::prover

// The extension module proofsweeper._kernel. Its Python signatures are in _kernel.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "classic/bindings.hpp"
#include "counter/problem.hpp"
#include "episodes/bindings.hpp"
#include "prover/bindings.hpp"

namespace nb = nanobind;
namespace counter = proofsweeper::counter;

namespace {

using RawConstraint =
    std::tuple<std::vector<int>, std::vector<int>, nb::bytes, std::vector<double>>;

counter::Problem problem_of(std::vector<RawConstraint>& constraints, int cells, int free,
                            std::optional<int> mines, double odds) {
  if (cells < 0 || free < 0) throw nb::value_error("a number of cells cannot be negative");
  counter::Problem problem{{}, cells, free, mines, odds};
  for (auto& [members, coefficients, allowed, weights] : constraints) {
    if (std::ranges::any_of(members, [&](int cell) { return cell < 0 || cell >= cells; }) ||
        !(coefficients.empty() || coefficients.size() == members.size())) {
      throw nb::value_error("a constraint's cells do not fit the problem");
    }
    if (std::ranges::any_of(coefficients, [](int coefficient) { return coefficient < 1; })) {
      throw nb::value_error("coefficients must be positive");
    }
    problem.constraints.push_back({std::move(members), std::move(coefficients),
                                   std::string(allowed.c_str(), allowed.size()),
                                   std::move(weights)});
  }
  return problem;
}

counter::Census census(std::vector<RawConstraint> constraints, int cells, int free,
                       std::optional<int> mines, double odds, std::int64_t budget,
                       std::int64_t beam, double density) {
  const counter::Problem problem = problem_of(constraints, cells, free, mines, odds);
  nb::gil_scoped_release released;
  return counter::take_census(problem, budget, {beam, density});
}

}  // namespace

NB_MODULE(_kernel, module) {
  proofsweeper::classic::bind(module);
  proofsweeper::episodes::bind(module);
  proofsweeper::prover::bind(module);
  nb::class_<counter::Census>(module, "Census")
      .def_ro("risks", &counter::Census::risks)
      .def_ro("settled", &counter::Census::settled)
      .def_ro("found", &counter::Census::found)
      .def_ro("complete", &counter::Census::complete)
      .def_ro("over_budget", &counter::Census::over_budget);
  module.def("census", &census, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg());
}

#include "bindings.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "problem.hpp"

namespace nb = nanobind;

namespace proofsweeper::counter {
namespace {

using Ints = std::vector<int>;
using RawConstraint = std::tuple<Ints, Ints, nb::bytes, std::vector<double>>;
using RawGroup = std::tuple<Ints, std::vector<Ints>, bool, bool>;
using RawProblem = std::tuple<std::vector<RawConstraint>, std::vector<RawGroup>, Ints, Ints, int,
                              std::optional<int>, double>;
using RawOrder = std::tuple<Ints, int, int, int, std::uint32_t>;
using Limits = std::tuple<std::int64_t, std::int64_t, std::int64_t>;

Work work_of(Limits limits) { return {get<0>(limits), get<1>(limits), get<2>(limits)}; }

Problem problem_of(RawProblem& raw) {
  auto& [constraints, groups, rows, columns, free, mines, odds] = raw;
  const int cells = static_cast<int>(rows.size());
  if (free < 0) throw nb::value_error("a number of cells cannot be negative");
  if (columns.size() != rows.size()) throw nb::value_error("each cell needs a row and a column");
  Problem problem{{}, cells, free, mines, odds, std::move(rows), std::move(columns)};
  const auto is_stray = [&](int cell) { return cell < 0 || cell >= cells; };
  for (auto& [members, coefficients, allowed, weights] : constraints) {
    if (std::ranges::any_of(members, is_stray) ||
        !(coefficients.empty() || coefficients.size() == members.size())) {
      throw nb::value_error("a constraint's cells do not fit the problem");
    }
    if (std::ranges::any_of(coefficients, [](int coefficient) { return coefficient < 1; })) {
      throw nb::value_error("coefficients must be positive");
    }
    problem.constraints.push_back({std::move(members),
                                   std::move(coefficients),
                                   std::string(allowed.c_str(), allowed.size()),
                                   std::move(weights),
                                   {}});
  }
  for (auto& [members, graph, of_mines, rings] : groups) {
    if (members.empty() || std::ranges::any_of(members, is_stray) ||
        graph.size() < members.size()) {
      throw nb::value_error("a group's cells do not fit the problem");
    }
    problem.constraints.push_back(
        Constraint::joining(std::move(members), {std::move(graph), of_mines, rings}));
  }
  return problem;
}

// None if the work runs out.
template <auto answer>
auto within(RawProblem raw, Limits limits) -> std::optional<decltype(answer({}, {}))> {
  const Problem problem = problem_of(raw);
  nb::gil_scoped_release released;
  try {
    return answer(problem, work_of(limits));
  } catch (const OverBudget&) {
    return {};
  }
}

Runs run_estimate(RawProblem raw, Limits limits, int runs, std::uint32_t seed) {
  const Problem problem = problem_of(raw);
  nb::gil_scoped_release released;
  return estimate(problem, work_of(limits), runs, seed);
}

std::optional<std::tuple<nb::bytes, bool, std::int64_t>> run_deal(RawProblem raw, Limits limits,
                                                                  RawOrder raw_order) {
  const Problem problem = problem_of(raw);
  auto& [places, bytes, listed, drawn, seed] = raw_order;
  const Order order{std::move(places), bytes, listed, drawn, seed};
  const auto is_stray = [&](int place) { return place < 0 || place / 8 >= order.bytes; };
  if (!problem.mines || problem.free || std::ssize(order.places) != problem.cells ||
      std::ranges::any_of(order.places, is_stray)) {
    throw nb::value_error("a deal needs the mine total, and a place for each cell");
  }
  Deal dealt;
  try {
    nb::gil_scoped_release released;
    dealt = deal(problem, work_of(limits), order);
  } catch (const OverBudget&) {
    return {};
  }
  return {{nb::bytes(dealt.layouts.data(), dealt.layouts.size()), dealt.complete, dealt.work}};
}

}  // namespace

void bind(nb::module_& module) {
  nb::class_<Prices>(module, "Prices")
      .def_ro("risks", &Prices::risks)
      .def_ro("settled", &Prices::settled);
  nb::class_<Remainders>(module, "Remainders")
      .def_ro("fewest", &Remainders::fewest)
      .def_ro("primes", &Remainders::primes)
      .def_ro("rows", &Remainders::rows);
  nb::class_<Runs>(module, "Runs")
      .def_ro("weights", &Runs::weights)
      .def_ro("mined", &Runs::mined)
      .def_ro("free_risk", &Runs::free_risk)
      .def_ro("found", &Runs::found);
  module.def("price", &within<price>);
  module.def("count", &within<count>);
  module.def("estimate", &run_estimate);
  module.def("deal", &run_deal);
}

}  // namespace proofsweeper::counter

#include "automaton.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace proofsweeper::counter {
namespace {

// The partial sums that can stand before each visit, in rising order.
std::vector<std::vector<std::size_t>> partial_sums(const std::vector<Visit>& visits) {
  std::vector<std::vector<std::size_t>> sums{{0}};
  for (std::size_t step = 0; step + 1 < visits.size(); ++step) {
    std::vector<std::size_t> next = sums.back();
    for (std::size_t mines = 1; mines <= static_cast<std::size_t>(visits[step].size); ++mines) {
      const auto middle = static_cast<std::ptrdiff_t>(next.size());
      for (std::size_t sum : sums.back()) next.push_back(sum + mines * visits[step].coefficient);
      std::inplace_merge(next.begin(), next.begin() + middle, next.end());
      next.erase(std::unique(next.begin(), next.end()), next.end());
    }
    sums.push_back(std::move(next));
  }
  return sums;
}

Automaton build(const Constraint& constraint, const std::vector<Visit>& visits) {
  const auto sums = partial_sums(visits);
  std::vector<Layer> layers(visits.size());
  std::vector<int> node_of;  // For each sum before the layer that was built last.
  for (std::size_t step = visits.size(); step-- > 0;) {
    const auto [size, coefficient] = visits[step];
    Layer& layer = layers[step];
    layer.choices = size + 1;
    std::map<std::vector<Arc>, int> nodes;
    std::vector<int> earlier(sums[step].back() + 1, -1);
    std::vector<Arc> arcs(layer.choices);
    for (std::size_t sum : sums[step]) {
      bool alive = step == 0;  // The start exists even if nothing leads on from it.
      for (std::size_t mines = 0; mines < arcs.size(); ++mines) {
        const std::size_t reached = sum + mines * coefficient;
        if (step + 1 < visits.size()) {
          arcs[mines] = {node_of[reached], 1};
        } else {
          const double weight = constraint.weight(reached);
          arcs[mines] = weight > 0 ? Arc{0, weight} : Arc{};
        }
        alive |= arcs[mines].node >= 0;
      }
      if (!alive) continue;
      const auto [entry, is_new] = nodes.try_emplace(arcs, nodes.size());
      if (is_new) layer.arcs.insert(layer.arcs.end(), arcs.begin(), arcs.end());
      earlier[sum] = entry->second;
    }
    node_of = std::move(earlier);
  }
  return std::make_shared<const std::vector<Layer>>(std::move(layers));
}

}  // namespace

Automaton compile(const Constraint& constraint, const std::vector<Visit>& visits) {
  if (constraint.cells.size() > 8 || !constraint.coefficients.empty() ||
      !constraint.weights.empty()) {
    return build(constraint, visits);
  }
  // A plain count of a few cells has few shapes, and they come up in every position.
  thread_local std::unordered_map<std::uint64_t, Automaton> built;
  std::uint64_t shape = 0;
  for (const Visit& visit : visits) shape = shape << 4 | visit.size;
  for (std::size_t sum = 0; sum <= 8; ++sum) shape = shape << 1 | (constraint.weight(sum) > 0);
  Automaton& automaton = built[shape];
  if (!automaton) automaton = build(constraint, visits);
  return automaton;
}

}  // namespace proofsweeper::counter

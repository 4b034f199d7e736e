#include "network.hpp"

#include <algorithm>
#include <cmath>

#include "vectorised.hpp"

namespace proofsweeper::classic {

namespace {

/// Close to std::exp, whose last digits differ between platforms.
float growth(float exponent) {
  float factor = 1 + std::min(std::abs(exponent), 30.0f) / 32;
  for (int squarings = 0; squarings < 5; ++squarings) factor *= factor;
  return exponent < 0 ? 1 / factor : factor;
}

/// Starts `states` as the layer's sums, and returns them without the closing row of zeros.
std::span<Units> feed(const Layer& layer, std::span<const Units> inputs,
                      std::vector<Units>& states) {
  states.resize(inputs.size() + 1);
  states.back() = {};
  const auto cells = std::span(states).first(inputs.size());
  std::ranges::fill(cells, layer.bias);
  add_products(inputs, layer.weights, cells);
  return cells;
}

std::span<const Units> run(const Trunk& trunk, const Sketch& sketch, Activity& activity) {
  std::span<Units> cells = feed(trunk.read, sketch.traits, activity.states[0]);
  rectify(cells);
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Units>& heard = activity.heard[round];
    heard.resize(cells.size());
    hear(sketch.links, activity.states[round], heard);
    cells = feed(trunk.rounds[round].own, cells, activity.states[round + 1]);
    add_products(heard, trunk.rounds[round].heard, cells);
    rectify(cells);
  }
  return cells;
}

void pool(std::span<const Units> cells, Activity& activity) {
  Units sums{};
  Units maxima{};
  for (const Units& cell : cells) {
    for (int u = 0; u < kUnits; ++u) {
      sums[u] += cell[u];
      maxima[u] = maxima[u] > cell[u] ? maxima[u] : cell[u];
    }
  }
  activity.maxima = maxima;
  for (int u = 0; u < kUnits; ++u) {
    activity.sums[u] = sums[u] * kSumScale;
    activity.saturated_sums[u] = 2 * activity.sums[u] / (1 + activity.sums[u]);
  }
}

}  // namespace

PROOFSWEEPER_VECTORISED
void hear(std::span<const Links> links, std::span<const Units> states, std::span<Units> heard) {
  for (std::size_t cell = 0; cell < links.size(); ++cell) {
    const auto from = [&](int link) -> const Units& { return states[links[cell][link]]; };
    Units sums;
    for (int u = 0; u < kUnits; ++u)
      sums[u] = (from(0)[u] + from(1)[u]) + (from(2)[u] + from(3)[u]);
    for (int u = kUnits / 2; u < kUnits; ++u) {
      sums[u] += (from(4)[u] + from(5)[u]) + (from(6)[u] + from(7)[u]);
    }
    for (int u = 0; u < kUnits; ++u) heard[cell][u] = sums[u] * 0.4f;
  }
}

PROOFSWEEPER_VECTORISED
float estimate(const Estimator& estimator, const Sketch& sketch, Activity& activity) {
  pool(run(estimator.trunk, sketch, activity), activity);
  const std::span first(&activity.first, 1);
  const std::span second(&activity.second, 1);
  activity.first = estimator.from_board.bias;
  add_products({&sketch.board, 1}, estimator.from_board.weights, first);
  add_products({&activity.saturated_sums, 1}, estimator.from_sums, first);
  add_products({&activity.maxima, 1}, estimator.from_maxima, first);
  rectify(first);
  activity.second = estimator.second.bias;
  add_products(first, estimator.second.weights, second);
  rectify(second);
  return sketch.baseline *
         growth(dot(estimator.verdict, activity.second) + dot(estimator.tolls, activity.sums));
}

PROOFSWEEPER_VECTORISED
std::vector<float> scout(const Scout& scout, const Sketch& sketch, Activity& activity) {
  std::vector<float> worth;
  worth.reserve(sketch.cells.size());
  for (const Units& cell : run(scout.trunk, sketch, activity)) {
    worth.push_back(growth(dot(scout.verdict, cell)));
  }
  return worth;
}

}  // namespace proofsweeper::classic

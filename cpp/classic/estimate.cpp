#include "estimate.hpp"

#include <algorithm>
#include <cmath>

namespace proofsweeper::classic {

namespace {

/// Close to std::exp, whose last digits differ between platforms.
float growth(float exponent) {
  float factor = 1 + std::min(std::abs(exponent), 30.0f) / 16;
  for (int squarings = 0; squarings < 4; ++squarings) factor *= factor;
  return exponent < 0 ? 1 / factor : factor;
}

}  // namespace

Estimate estimate(const Network& network, const Sketch& sketch) {
  Units sums{};
  Units maxima{};
  for (const CellTraits& traits : sketch.cells) {
    const Units units = network.cell.apply(traits);
    for (int u = 0; u < kUnits; ++u) {
      sums[u] += units[u];
      maxima[u] = std::max(maxima[u], units[u]);
    }
  }

  Estimate result;
  for (int u = 0; u < kUnits; ++u) {
    result.sums[u] = sums[u] * kSumScale;
    result.pooled[u] = 2 * result.sums[u] / (1 + result.sums[u]);
    result.pooled[kUnits + u] = maxima[u];
  }
  std::ranges::copy(sketch.board, result.pooled.begin() + 2 * kUnits);
  result.head = network.head.apply(result.pooled);

  float exponent = 0;
  for (int u = 0; u < kUnits; ++u) {
    exponent += network.from_head[u] * result.head[u] + network.from_sums[u] * result.sums[u];
  }
  result.chance = sketch.baseline * growth(exponent);
  return result;
}

}  // namespace proofsweeper::classic

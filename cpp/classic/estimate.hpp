// The fitted estimate of the chance of winning from a position.
//
// A small network reads each sketched cell with the same weights, pools the cells by sum and by
// maximum, and turns those and the board's traits into a factor on the sketch's baseline. It uses
// only + - * / in a fixed order, so every IEEE platform gets the same answer.
#pragma once

#include <array>

#include "sketch.hpp"

namespace proofsweeper::classic {

inline constexpr int kUnits = 32;
inline constexpr int kPooled = 2 * kUnits + kBoardTraits;

using Units = std::array<float, kUnits>;

template <std::size_t Inputs>
struct Layer {
  Units bias;
  std::array<Units, Inputs> weights;

  /// Rectified: negative sums become zero.
  Units apply(const std::array<float, Inputs>& inputs) const {
    Units sums = bias;
    for (std::size_t i = 0; i < Inputs; ++i) {
      for (int u = 0; u < kUnits; ++u) sums[u] += inputs[i] * weights[i][u];
    }
    for (float& sum : sums) sum = sum > 0 ? sum : 0;
    return sums;
  }
};

struct Network {
  Layer<kCellTraits> cell;
  Layer<kPooled> head;
  Units from_head;
  Units from_sums;  ///< Lets costs that are spread over the board simply add up.
};

/// Written by tools/fit_estimate.
extern const Network kFittedNetwork;

/// The estimate and the steps on the way to it, which fitting needs.
struct Estimate {
  Units sums{};
  std::array<float, kPooled> pooled{};  ///< Saturated sums, then maxima, then the board's traits.
  Units head{};
  float chance = 0;  ///< May overshoot 1 a little.
};

inline constexpr float kSumScale = 1.0f / 8;

Estimate estimate(const Network& network, const Sketch& sketch);

}  // namespace proofsweeper::classic

#include "learner.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <utility>

namespace proofsweeper::classic {

namespace {

constexpr std::size_t kWindow = 400'000;
constexpr std::size_t kWarmUp = 5'000;
constexpr int kBatch = 256;
constexpr int kUsesOfAnExample = 2;
constexpr float kDecay = 0.01f;

/// The average spans more steps as the rate falls, and so more games: each one is noisy.
constexpr float kAveraging = 0.5f;

/// All the weights, in the order that Network declares them.
std::vector<Units*> rows(Network& network) {
  std::vector<Units*> all{&network.cell.bias};
  for (Units& row : network.cell.weights) all.push_back(&row);
  all.push_back(&network.head.bias);
  for (Units& row : network.head.weights) all.push_back(&row);
  all.push_back(&network.from_head);
  all.push_back(&network.from_sums);
  return all;
}

template <std::size_t Inputs>
void add_gradient(Layer<Inputs>& gradient, const std::array<float, Inputs>& inputs,
                  const Units& blame) {
  for (int u = 0; u < kUnits; ++u) gradient.bias[u] += blame[u];
  for (std::size_t i = 0; i < Inputs; ++i) {
    for (int u = 0; u < kUnits; ++u) gradient.weights[i][u] += inputs[i] * blame[u];
  }
}

/// Back-propagates the Poisson loss, whose slope in the exponent is simply the error.
void add_gradient(Network& gradient, const Network& network, const Example& example) {
  const Estimate seen = estimate(network, example.sketch);
  const float error = example.weight * (std::min(seen.chance, 2.0f) - example.chance);

  Units head_blame;
  for (int u = 0; u < kUnits; ++u) {
    gradient.from_head[u] += error * seen.head[u];
    gradient.from_sums[u] += error * seen.sums[u];
    head_blame[u] = seen.head[u] > 0 ? error * network.from_head[u] : 0;
  }
  add_gradient(gradient.head, seen.pooled, head_blame);

  const auto pooled_blame = [&](int input) {
    float blame = 0;
    for (int u = 0; u < kUnits; ++u) blame += head_blame[u] * network.head.weights[input][u];
    return blame;
  };
  Units sum_blame;
  Units maximum_blame;
  for (int u = 0; u < kUnits; ++u) {
    const float slope = 2 / ((1 + seen.sums[u]) * (1 + seen.sums[u]));
    sum_blame[u] = kSumScale * (error * network.from_sums[u] + slope * pooled_blame(u));
    maximum_blame[u] = pooled_blame(kUnits + u);
  }

  for (const CellTraits& traits : example.sketch.cells) {
    const Units units = network.cell.apply(traits);
    Units blame;
    for (int u = 0; u < kUnits; ++u) {
      // Of cells that tie for the maximum, the first takes all its blame.
      const float share = units[u] >= seen.pooled[kUnits + u] - 1e-6f ? maximum_blame[u] : 0;
      maximum_blame[u] -= share;
      blame[u] = units[u] > 0 ? sum_blame[u] + share : 0;
    }
    add_gradient(gradient.cell, traits, blame);
  }
}

}  // namespace

Learner::Learner(const Network& start) : weights_(start), average_(start) {
  for (Units* row : rows(variance_)) row->fill(1);
}

void Learner::remember(Example example) {
  if (examples_.size() < kWindow) examples_.emplace_back();
  examples_[remembered_++ % kWindow] = std::move(example);
  credit_ += kUsesOfAnExample;
}

void Learner::study(float rate) {
  if (remembered_ < kWarmUp) return;
  for (; credit_ >= kBatch; credit_ -= kBatch) step(rate);
}

void Learner::step(float rate) {
  Network gradient{};
  for (int i = 0; i < kBatch; ++i) {
    add_gradient(gradient, weights_, examples_[stream_.below(static_cast<int>(examples_.size()))]);
  }
  const auto slopes = rows(gradient), weights = rows(weights_), averages = rows(average_),
             momenta = rows(momentum_), variances = rows(variance_);
  for (std::size_t row = 0; row < slopes.size(); ++row) {
    for (int u = 0; u < kUnits; ++u) {
      const float slope = (*slopes[row])[u];
      float& momentum = (*momenta[row])[u];
      float& variance = (*variances[row])[u];
      float& weight = (*weights[row])[u];
      float& average = (*averages[row])[u];
      momentum += 0.1f * (slope - momentum);
      variance += 0.005f * (slope * slope - variance);
      weight -= rate * (momentum / std::sqrt(variance + 1e-8f) + kDecay * weight);
      average += kAveraging * rate * (weight - average);
    }
  }
}

Network untrained_network() {
  Stream stream(1, Stream::kAgent);
  Network network{};
  const auto scatter = [&](auto& layer, float reach) {
    for (Units& row : layer.weights) {
      for (float& weight : row)
        weight = reach * static_cast<float>(stream.below(2001) - 1000) / 1000;
    }
  };
  scatter(network.cell, 0.4f);
  scatter(network.head, 0.15f);
  return network;
}

void write_source(std::ostream& out, Network network) {
  out << "// Written by tools/fit_estimate; do not edit. Each row feeds one input to every unit.\n"
         "#include \"estimate.hpp\"\n\nnamespace proofsweeper::classic {\n\n"
         "// clang-format off\nconst Network kFittedNetwork = {\n"
      << std::fixed << std::setprecision(5);
  for (const Units* row : rows(network)) {
    out << ' ';
    for (const float weight : *row) out << ' ' << weight << "f,";
    out << '\n';
  }
  out << "};\n// clang-format on\n\n}  // namespace proofsweeper::classic\n";
}

}  // namespace proofsweeper::classic

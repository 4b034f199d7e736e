// Keeps a sweep narrow without bias: a state is kept by chance, and then stands for those that were
// not. It follows the optimal resampling of Fearnhead and Clifford (2003).
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "beliefs.hpp"

namespace proofsweeper::counter {

class Sampler {
 public:
  // It keeps about `states` in all, over one sweep.
  Sampler(const Beliefs& beliefs, std::int64_t states, std::mt19937_64& chance)
      : beliefs_(beliefs), left_(states), chance_(chance) {}

  double prior(std::size_t step, int mines) const { return beliefs_.priors[step][mines]; }
  double gain(const Slot& slot, std::size_t arc) const {
    return beliefs_.gains[slot.automaton][slot.depth][arc];
  }

  // How many states each of those before this step now stands for, or 0. Empty if all are kept.
  std::vector<double> thin(std::size_t step);

  void follow(int from, int to, double gain) {
    if (static_cast<std::size_t>(to) == next_.size()) next_.push_back(kLeast);
    next_[to] += here_[from] * gain;
  }

  std::int64_t left() const { return left_; }

 private:
  static constexpr double kLeast = 1e-60;  // Every state has some chance of being kept.

  const Beliefs& beliefs_;
  std::int64_t left_;
  std::mt19937_64& chance_;
  std::vector<double> here_, next_{1};  // The promise of each state: how likely it is, unscaled.
};

}  // namespace proofsweeper::counter

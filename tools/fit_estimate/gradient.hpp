// How each weight should change to lessen the error on an example.
#pragma once

#include <vector>

#include "classic/network.hpp"

namespace proofsweeper::classic {

/// For the estimator.
struct Example {
  Sketch sketch;
  float chance = 0;  ///< What the estimate should have been, give or take noise.
  float weight = 1;
};

/// For the scout: some guesses in one position.
struct Comparison {
  struct Guess {
    int index;     ///< In the sketch.
    float chance;  ///< Of winning, if the cell is safe.
  };

  Sketch sketch;
  std::vector<Guess> guesses;
};

/// Back-propagates the Poisson loss, whose slope in the exponent is simply the error.
class Gradient {
 public:
  explicit Gradient(const Networks& networks);

  /// Each returns its squared error.
  float add(const Example& example);
  float add(const Comparison& comparison);

  Networks slopes{};

 private:
  void blame_trunk(const Sketch& sketch, const Trunk& transposed, Trunk& slope);

  const Networks& networks_;
  Networks transposed_;
  Activity activity_;
  std::vector<Units> blame_;  ///< By cell, on its last state.
  std::vector<Units> heard_blame_;
  std::vector<Units> earlier_blame_;
};

/// Each network's weights, sorted by shape.
struct Parts {
  std::vector<Matrix*> matrices;
  std::vector<Units*> biases;
  std::vector<Units*> outputs;
};

Parts parts_of(Estimator& estimator);
Parts parts_of(Scout& scout);

Matrix transpose(const Matrix& matrix);

}  // namespace proofsweeper::classic

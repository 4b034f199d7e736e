// Gradient descent on the win estimate, from a window of recent examples.
#pragma once

#include <ostream>
#include <vector>

#include "classic/estimate.hpp"
#include "classic/stream.hpp"

namespace proofsweeper::classic {

struct Example {
  Sketch sketch;
  float chance = 0;  ///< What the estimate should have been, give or take noise.
  float weight = 1;
};

class Learner {
 public:
  explicit Learner(const Network& start);

  void remember(Example example);

  /// Takes as many Adam steps as the examples remembered since the last call have paid for.
  void study(float rate);

  /// A running average of the weights, which is steadier than the latest ones.
  const Network& network() const { return average_; }

 private:
  void step(float rate);

  Network weights_;
  Network average_;
  Network momentum_{};
  Network variance_{};
  std::vector<Example> examples_;
  std::size_t remembered_ = 0;
  int credit_ = 0;
  Stream stream_{0, Stream::kAgent};
};

/// Small random weights whose estimate is just the baseline.
Network untrained_network();

/// The text of cpp/classic/weights.cpp.
void write_source(std::ostream& out, Network network);

}  // namespace proofsweeper::classic

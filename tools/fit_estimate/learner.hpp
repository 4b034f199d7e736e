// Gradient descent on the two networks. Matrices move by orthogonalised momentum (Jordan and
// others' Muon), and the other weights by Adam.
#pragma once

#include <deque>
#include <ostream>
#include <vector>

#include "classic/stream.hpp"
#include "gradient.hpp"

namespace proofsweeper::classic {

struct Lessons {
  std::vector<Example> examples;
  std::vector<Comparison> comparisons;
};

/// Root mean squares.
struct Errors {
  double estimator = 0;
  double scout = 0;
};

struct Diet {
  int batch;
  int uses;  ///< Of each lesson, on average.
};

/// Plain numbers throughout, so that its bytes are a checkpoint.
class Learner {
 public:
  /// Starts from small random weights whose estimate is just the baseline.
  Learner();

  /// Draws batches from all the rounds, as many as the latest one pays for.
  Errors study(const std::deque<Lessons>& rounds, float rate, Stream& stream);

  /// A running average of the weights, which is steadier than the latest ones.
  const Networks& networks() const { return average_; }

 private:
  template <typename Lesson, typename Network>
  double train(Network Networks::* network, const std::deque<Lessons>& rounds,
               std::vector<Lesson> Lessons::* kind, Diet diet, float rate, Stream& stream);

  Networks weights_{};
  Networks average_{};
  Networks momentum_{};
  Networks variance_{};
};

/// The text of cpp/classic/weights.cpp.
void write_source(std::ostream& out, const Networks& networks);

}  // namespace proofsweeper::classic

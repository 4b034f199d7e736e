// A mean, with its 95% margin.
#pragma once

#include <cmath>

namespace proofsweeper::classic {

/// Of one value from each game.
class Mean {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
  }

  double value() const { return sum_ / count_; }
  double variance() const { return squares_ / count_ - value() * value(); }
  double margin() const { return 1.96 * std::sqrt(variance() / count_); }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace proofsweeper::classic

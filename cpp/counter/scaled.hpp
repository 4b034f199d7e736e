// A floating-point count with an exponent that cannot run out.
#pragma once

namespace proofsweeper::counter {

// mantissa * 2^(256 * exponent). Sums and products of positive values stay positive, so a count is
// zero only if it has no layout: "safe" and "mine" never come from underflow.
class Scaled {
 public:
  Scaled() = default;
  explicit Scaled(double value) : mantissa_(value) { normalise(); }

  explicit operator bool() const { return mantissa_ != 0; }
  bool operator==(const Scaled&) const = default;

  Scaled operator*(Scaled other) const {
    other.mantissa_ *= mantissa_;
    other.exponent_ += exponent_;
    other.normalise();
    return other;
  }

  Scaled& operator+=(Scaled other) {
    const int lead = exponent_ - other.exponent_;
    if (lead == 0) {
      mantissa_ += other.mantissa_;
    } else if (!other) {
      // Nothing to add.
    } else if (!*this || lead < -1) {
      *this = other;
    } else if (lead == 1) {
      mantissa_ += other.mantissa_ * kDown;
    } else if (lead == -1) {
      mantissa_ = mantissa_ * kDown + other.mantissa_;
      exponent_ = other.exponent_;
    }
    return *this;
  }

  // This as a share of `whole`, which is not zero and not smaller.
  double share_of(Scaled whole) const {
    double share = mantissa_ / whole.mantissa_;
    for (int lag = exponent_; lag < whole.exponent_ && share != 0; ++lag) share *= kDown;
    for (int lead = exponent_; lead > whole.exponent_ && share != 0; --lead) share *= kUp;
    return share;
  }

 private:
  static constexpr double kUp = 0x1p256;
  static constexpr double kDown = 0x1p-256;

  void normalise() {
    for (; mantissa_ >= 0x1p128; ++exponent_) mantissa_ *= kDown;
    for (; mantissa_ < 0x1p-128 && mantissa_ > 0; --exponent_) mantissa_ *= kUp;
  }

  double mantissa_ = 0;
  int exponent_ = 0;
};

}  // namespace proofsweeper::counter

// The seeded random streams, bit for bit those of the Python game.
#pragma once

#include <bit>
#include <cstdint>

namespace proofsweeper::classic {

/// SplitMix64's output function (Steele, Lea and Flood).
constexpr std::uint64_t mix(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return z ^ (z >> 31);
}

class Stream {
 public:
  enum Purpose : std::uint64_t { kBoard = 1, kAgent = 4 };

  Stream(std::uint64_t seed, Purpose purpose) : state_(mix(mix(seed + kStep) + purpose * kStep)) {}

  std::uint64_t next() { return mix(state_ += kStep); }

  /// Uniform in [0, bound), by rejection.
  int below(int bound) {
    if (bound == 1) return 0;
    const int shift = std::countl_zero(static_cast<std::uint64_t>(bound - 1));
    for (;;) {
      const auto value = static_cast<int>(next() >> shift);
      if (value < bound) return value;
    }
  }

  /// An index below `count`, with a chance in proportion to `weight(index)`.
  template <typename Weight>
  int pick(int count, Weight weight) {
    double total = 0;
    for (int i = 0; i < count; ++i) total += weight(i);
    double left = total * (static_cast<double>(next() >> 11) * 0x1p-53);
    int picked = 0;
    for (int i = 0; i < count && left >= 0; ++i) {
      if (weight(i) > 0) picked = i;
      left -= weight(i);
    }
    return picked;
  }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;
  std::uint64_t state_;
};

}  // namespace proofsweeper::classic

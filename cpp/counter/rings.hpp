// The kinds of number that a count can be made in. Counting only adds and multiplies.
#pragma once

#include <cstdint>

namespace proofsweeper::counter {

// `double` where a count cannot leave its range, and otherwise `Scaled`.
template <typename Float>
struct Floats {
  using Number = Float;

  Number of(double value) const { return Number(value); }
  Number times(Number left, Number right) const { return left * right; }
  void add(Number& sum, Number more) const { sum += more; }
  Number over(Number value, int divisor) const { return value * Number(1.0 / divisor); }
};

// Remainders by a prime just below 2^32. Those by enough primes give a whole number of any size.
struct Residues {
  using Number = std::uint32_t;
  std::uint32_t prime;

  Number of(double whole) const {
    return static_cast<Number>(static_cast<std::uint64_t>(whole) % prime);
  }

  Number times(Number left, Number right) const {
    // 2^32 leaves this small remainder, so the high half folds into the low one with no division.
    const std::uint64_t gap = 0u - prime;
    std::uint64_t product = std::uint64_t{left} * right;
    product = (product >> 32) * gap + static_cast<Number>(product);
    product = (product >> 32) * gap + static_cast<Number>(product);
    return static_cast<Number>(product >= prime ? product - prime : product);
  }

  void add(Number& sum, Number more) const { sum += more - (sum >= prime - more ? prime : 0); }

  // By Fermat's little theorem.
  Number over(Number value, int divisor) const {
    if (divisor == 1) return value;
    Number power = of(divisor);
    for (Number exponent = prime - 2; exponent; exponent >>= 1, power = times(power, power)) {
      if (exponent & 1) value = times(value, power);
    }
    return value;
  }
};

}  // namespace proofsweeper::counter

#include "combiner.hpp"

#include <algorithm>
#include <limits>

namespace proofsweeper::classic {

namespace {

// Weights only grow from here, so starting near the bottom of a double's range uses most of it.
constexpr double kLeastWeight = 0x1p-900;

/// Infinite once it is too large to matter.
double binomial(int n, int k) {
  double ways = 1;
  for (int i = 0; i < std::min(k, n - k); ++i) {
    ways = ways * (n - i) / (i + 1);
    if (ways > 1e30) return std::numeric_limits<double>::infinity();
  }
  return ways;
}

int fewest_mines(std::span<Sweep* const> sweeps) {
  int fewest = 0;
  for (const Sweep* sweep : sweeps) fewest += sweep->ways().fewest;
  return fewest;
}

}  // namespace

void Combiner::set_interior(int cells, int fewest, int most) {
  fewest = std::max(fewest, 0);
  most = std::min(most, cells);
  interior_fewest_ = fewest;
  interior_ways_.assign(std::max(most - fewest + 1, 0), kLeastWeight);
  // Binomials rise and then fall, so the least is at the end that is farther from the middle.
  if (fewest <= cells - most) {
    least_binomial_ = binomial(cells, fewest);
    for (int k = fewest; k < most; ++k) {
      interior_ways_[k + 1 - fewest] = interior_ways_[k - fewest] * (cells - k) / (k + 1);
    }
  } else {
    least_binomial_ = binomial(cells, most);
    for (int k = most; k > fewest; --k) {
      interior_ways_[k - 1 - fewest] = interior_ways_[k - fewest] * k / (cells - k + 1);
    }
  }
}

double Combiner::interior_ways(int mines) const {
  const int i = mines - interior_fewest_;
  return i >= 0 && i < std::ssize(interior_ways_) ? interior_ways_[i] : 0;
}

double Combiner::weight(std::span<Sweep* const> sweeps, int mines) {
  multiply_out(sweeps);
  const int spare = mines - fewest_mines(sweeps);
  const std::vector<double>& frontier = products_[sweeps.size()];
  double total = 0;
  rest_.resize(frontier.size());
  for (int extra = 0; extra < std::ssize(frontier); ++extra) {
    rest_[extra] = interior_ways(spare - extra);
    total += frontier[extra] * rest_[extra];
  }
  return total;
}

bool Combiner::combine(std::span<Sweep* const> sweeps, Odds& odds) {
  const double total = weight(sweeps, odds.mines);
  if (total == 0) return false;
  odds.layouts = total / kLeastWeight * least_binomial_;

  const int spare = odds.mines - fewest_mines(sweeps);
  const int cells = static_cast<int>(odds.interior.size());
  double mined = 0;
  double clear = 0;
  for (int extra = 0; extra < std::ssize(rest_); ++extra) {
    const double ways = products_[sweeps.size()][extra] * rest_[extra];
    mined += ways * (spare - extra);
    clear += ways * (cells - spare + extra);
  }
  const double interior_risk = risk_of(mined, clear);
  for (const Cell cell : odds.interior) odds.risk[cell] = interior_risk;
  weigh_components(sweeps, odds);
  return true;
}

void Combiner::draw(std::span<Sweep* const> sweeps, const Odds& odds, Stream& stream,
                    Bytes& mined) const {
  const int spare = odds.mines - fewest_mines(sweeps);
  const std::vector<double>& frontier = products_[sweeps.size()];
  int extra = stream.pick(static_cast<int>(frontier.size()),
                          [&](int k) { return frontier[k] * interior_ways(spare - k); });
  scatter(spare - extra, odds.interior, stream, mined);
  for (std::size_t i = sweeps.size(); i-- > 0;) {
    const Ways ways = sweeps[i]->ways();
    const std::vector<double>& before = products_[i];
    const int own = stream.pick(ways.size(), [&](int k) {
      return k <= extra && extra - k < std::ssize(before) ? ways.counts[k] * before[extra - k] : 0;
    });
    sweeps[i]->draw(ways.fewest + own, stream, mined);
    extra -= own;
  }
}

void Combiner::multiply_out(std::span<Sweep* const> sweeps) {
  if (products_.size() <= sweeps.size()) products_.resize(sweeps.size() + 1);
  products_[0].assign(1, 1);
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const Ways ways = sweeps[i]->ways();
    const std::vector<double>& before = products_[i];
    std::vector<double>& after = products_[i + 1];
    after.assign(before.size() + ways.size() - 1, 0);
    for (int own = 0; own < ways.size(); ++own) {
      for (std::size_t k = 0; k < before.size(); ++k)
        after[k + own] += before[k] * ways.counts[own];
    }
  }
}

/// From the last component to the first, folding each into `rest_` once it is weighed.
void Combiner::weigh_components(std::span<Sweep* const> sweeps, Odds& odds) {
  for (std::size_t i = sweeps.size(); i-- > 0;) {
    const Ways ways = sweeps[i]->ways();
    const std::vector<double>& before = products_[i];
    weights_.assign(ways.size(), 0);
    for (std::size_t k = 0; k < before.size(); ++k) {
      double folded = 0;
      for (int own = 0; own < ways.size(); ++own) {
        weights_[own] += before[k] * rest_[k + own];
        folded += ways.counts[own] * rest_[k + own];
      }
      rest_[k] = folded;
    }
    sweeps[i]->weigh(weights_, odds.risk);
  }
}

}  // namespace proofsweeper::classic

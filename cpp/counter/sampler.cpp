#include "sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace proofsweeper::counter {
namespace {

constexpr std::int64_t kNarrowest = 32;

// The merit from which a state is sure to be kept, so that `width` are kept in all.
double bar_for(const std::vector<double>& merits, double width) {
  double bar = std::accumulate(merits.begin(), merits.end(), 0.0) / width;
  for (;;) {
    double sure = 0, rest = 0;
    for (double merit : merits) {
      sure += merit >= bar;
      rest += merit < bar ? merit : 0;
    }
    if (sure >= width || rest <= 0 || rest / (width - sure) > 0.98 * bar) return bar;
    bar = rest / (width - sure);
  }
}

}  // namespace

std::vector<double> Sampler::thin(std::size_t step) {
  std::swap(here_, next_);
  next_.clear();
  const double sum = std::accumulate(here_.begin(), here_.end(), 0.0);
  for (double& promise : here_) promise /= sum;

  const auto steps_left = static_cast<std::int64_t>(beliefs_.priors.size() - step);
  const std::int64_t width = std::max(kNarrowest, left_ / steps_left);
  left_ -= std::min<std::int64_t>(width, std::ssize(here_));
  if (std::ssize(here_) <= width) return {};

  // The beliefs are rough, so a promise is trusted only to the power of 3/4.
  std::vector<double> merits = here_;
  for (double& merit : merits) merit = std::sqrt(merit * std::sqrt(merit));
  const double bar = bar_for(merits, static_cast<double>(width));
  // One draw serves them all, so that like states, which are neighbours here, are thinned evenly.
  double due = static_cast<double>(chance_() >> 11) * 0x1p-53;
  std::vector<double> boosts(here_.size());
  for (std::size_t state = 0; state < here_.size(); ++state) {
    const double kept = std::min(1.0, merits[state] / bar);
    if ((due += kept) < 1) continue;
    due -= 1;
    boosts[state] = 1 / kept;
    here_[state] /= kept;
  }
  return boosts;
}

}  // namespace proofsweeper::counter

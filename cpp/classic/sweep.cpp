#include "sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "position.hpp"

namespace proofsweeper::classic {

namespace {

constexpr std::size_t kMostStates = 1 << 17;
constexpr int kMostCounts = 1 << 22;

constexpr auto kChoose = [] {
  std::array<std::array<double, 9>, 9> choose{};
  for (int n = 0; n <= 8; ++n) {
    choose[n][0] = 1;
    for (int k = 1; k <= n; ++k) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

}  // namespace

double risk_of(double mined, double clear) {
  if (!std::isfinite(mined + clear)) throw Declined("too many layouts for floating point");
  if (mined == 0) return 0;
  if (clear == 0) return 1;
  using Limits = std::numeric_limits<double>;
  return std::clamp(mined / (mined + clear), Limits::min(), 1 - Limits::epsilon());
}

void scatter(int mines, std::span<const Cell> cells, Stream& stream, Bytes& mined) {
  int left = static_cast<int>(cells.size());
  for (const Cell cell : cells) {
    mined[cell] = stream.below(left--) < mines;
    mines -= mined[cell];
  }
}

void Sweep::run() {
  states_.assign(1, State{});
  edges_.clear();
  first_edge_.assign(1, 0);
  last_layer_ = 0;
  for (const SweepStep& step : plan.steps) {
    const int layer_end = static_cast<int>(states_.size());
    link(step, last_layer_, layer_end);
    if (states_.size() > kMostStates) throw Declined("the count needs too many states");
    first_edge_.push_back(static_cast<int>(edges_.size()));
    last_layer_ = layer_end;
  }
  count_forward();
}

/// Grows the next layer: each way to fill the group that leaves all its clues satisfiable.
void Sweep::link(const SweepStep& step, int layer_begin, int layer_end) {
  const auto most_new = static_cast<unsigned>((layer_end - layer_begin) * (step.size + 1));
  const int bits = static_cast<int>(std::bit_width(most_new | 7));
  table_.assign(std::size_t{1} << bits, 0);

  for (int from = layer_begin; from < layer_end; ++from) {
    const State source = states_[from];
    const Needs before = source.needs + step.begun;
    int fewest = 0;
    int most = step.size;
    for (const SweepStep::Limit limit : std::span(step.limits).first(step.limit_count)) {
      const auto need = static_cast<int>((before >> limit.shift) & limit.mask);
      fewest = std::max(fewest, need - limit.room);
      most = std::min(most, need);
    }
    for (int mines = fewest; mines <= most; ++mines) {
      const Needs after = before - mines * step.per_mine;
      std::size_t slot = (after * 0x9E3779B97F4A7C15) >> (64 - bits);
      while (table_[slot] != 0 && states_[table_[slot]].needs != after) {
        slot = (slot + 1) & (table_.size() - 1);
      }
      int& to = table_[slot];
      if (to == 0) {
        to = static_cast<int>(states_.size());
        states_.push_back({after, source.fewest + mines, source.most + mines, 0});
      } else {
        states_[to].fewest = std::min(states_[to].fewest, source.fewest + mines);
        states_[to].most = std::max(states_[to].most, source.most + mines);
      }
      edges_.push_back({from, to, mines});
    }
  }
}

void Sweep::count_forward() {
  int total = 0;
  for (State& state : states_) {
    state.offset = total;
    total += state.most - state.fewest + 1;
    if (total > kMostCounts) throw Declined("the count needs too much memory");
  }
  forward_.assign(total, 0);
  forward_[0] = 1;
  for (std::size_t s = 0; s < plan.steps.size(); ++s) {
    const auto& choose = kChoose[plan.steps[s].size];
    for (int e = first_edge_[s]; e < first_edge_[s + 1]; ++e) {
      const Edge edge = edges_[e];
      const State& from = states_[edge.from];
      const State& to = states_[edge.to];
      const int target = to.offset + from.fewest + edge.mines - to.fewest;
      for (int i = 0; i <= from.most - from.fewest; ++i) {
        forward_[target + i] += choose[edge.mines] * forward_[from.offset + i];
      }
    }
  }
}

bool Sweep::select(int probed_mines) {
  for (selected_ = last_layer_; selected_ < std::ssize(states_); ++selected_) {
    if (states_[selected_].needs == static_cast<Needs>(probed_mines)) return true;
  }
  return false;
}

Ways Sweep::ways() const {
  const State& end = states_[selected_];
  return {end.fewest, std::span(forward_).subspan(end.offset, end.most - end.fewest + 1)};
}

void Sweep::weigh(std::span<const double> weights, std::vector<double>& risk) {
  backward_.assign(forward_.size(), 0);
  std::ranges::copy(weights, backward_.begin() + states_[selected_].offset);
  for (std::size_t s = plan.steps.size(); s-- > 0;) {
    const SweepStep& step = plan.steps[s];
    double mined = 0;
    double clear = 0;
    for (int e = first_edge_[s]; e < first_edge_[s + 1]; ++e) {
      const Edge edge = edges_[e];
      const State& from = states_[edge.from];
      const State& to = states_[edge.to];
      const int target = to.offset + from.fewest + edge.mines - to.fewest;
      const double choices = kChoose[step.size][edge.mines];
      double through = 0;
      for (int i = 0; i <= from.most - from.fewest; ++i) {
        const double onward = choices * backward_[target + i];
        backward_[from.offset + i] += onward;
        through += forward_[from.offset + i] * onward;
      }
      mined += through * edge.mines;
      clear += through * (step.size - edge.mines);
    }
    const double group_risk = risk_of(mined, clear);
    for (int i = 0; i < step.size; ++i) risk[plan.cells[step.first + i]] = group_risk;
  }
}

void Sweep::draw(int mines, Stream& stream, Bytes& mined) const {
  int state = selected_;
  for (std::size_t s = plan.steps.size(); s-- > 0;) {
    const SweepStep& step = plan.steps[s];
    const auto layouts_through = [&](int e) {
      const Edge edge = edges_[first_edge_[s] + e];
      const State& from = states_[edge.from];
      const int before = mines - edge.mines;
      if (edge.to != state || before < from.fewest || before > from.most) return 0.0;
      return kChoose[step.size][edge.mines] * forward_[from.offset + before - from.fewest];
    };
    const int edges = first_edge_[s + 1] - first_edge_[s];
    const Edge edge = edges_[first_edge_[s] + stream.pick(edges, layouts_through)];
    scatter(edge.mines, std::span(plan.cells).subspan(step.first, step.size), stream, mined);
    state = edge.from;
    mines -= edge.mines;
  }
}

}  // namespace proofsweeper::classic

#include "graph.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "keys.hpp"

namespace proofsweeper::counter {
namespace {

constexpr int kWorthMerging = 64;            // States in a layer.
constexpr std::size_t kWorthFreeing = 1024;  // Edges in a step.

// What one step may do to a state. That depends on few of its bits, so it is worked out once for
// all the states that share them.
class Moves {
 public:
  struct Move {
    int filling;
    double gain;         // For a sampler.
    std::size_t change;  // Where the bits that it flips are kept.
  };

  explicit Moves(const Course& course) : joinings_(course.joinings) {}

  void reset(const Course& course, std::size_t step, const Sampler* sampler) {
    slots_ = course.slots[step];
    for (const Slot& slot : slots_) {
      if (!slot.layer) joinings_[slot.automaton].advance();
    }
    size_ = course.size(step), step_ = step, sampler_ = sampler;
    touched_.assign(course.words, 0);
    key_.resize(course.words);
    for (const Slot& slot : slots_) touched_[slot.word] |= slot.mask << slot.shift;
    seen_.reset(course.words, 8);
    starts_.assign(1, 0);
    moves_.clear(), changes_.clear(), weighted_.clear(), fillings.clear();
    for (int mines = 0; mines <= size_; ++mines) fillings.push_back({mines, {}});
  }

  std::span<const Move> from(const Word* state) {
    for (std::size_t i = 0; i < key_.size(); ++i) key_[i] = state[i] & touched_[i];
    const std::size_t number = seen_.number(key_.data());
    if (number + 1 == starts_.size()) {
      for (int mines = 0; mines <= size_; ++mines) add(mines);
      starts_.push_back(moves_.size());
    }
    return {moves_.data() + starts_[number], moves_.data() + starts_[number + 1]};
  }

  const Word* change(const Move& move) const { return &changes_[move.change]; }

  std::vector<Filling> fillings;

 private:
  void add(int mines) {
    Move move{mines, sampler_ ? sampler_->prior(step_, mines) : 0, changes_.size()};
    changes_.resize(move.change + key_.size());
    Filling filling{mines, {}};
    for (const Slot& slot : slots_) {
      const Word node = key_[slot.word] >> slot.shift & slot.mask;
      const std::size_t at = slot.layer ? node * slot.layer->choices + mines : 0;
      const Arc arc = slot.layer ? slot.layer->arcs[at]
                                 : joinings_[slot.automaton].arc(static_cast<int>(node), mines);
      if (arc.node < 0) return changes_.resize(move.change);
      changes_[move.change + slot.word] ^= (node ^ arc.node) << slot.shift;
      if (arc.factor != 1) filling.factors.push_back(arc.factor);
      if (sampler_ && slot.layer) move.gain = std::min(move.gain * sampler_->gain(slot, at), 1e100);
    }
    if (!filling.factors.empty()) {
      std::ranges::sort(filling.factors);
      const auto [entry, is_new] = weighted_.try_emplace(filling, fillings.size());
      if (is_new) fillings.push_back(std::move(filling));
      move.filling = entry->second;
    }
    moves_.push_back(move);
  }

  std::vector<Joining> joinings_;
  std::span<const Slot> slots_;
  int size_ = 0;
  std::size_t step_ = 0;
  const Sampler* sampler_ = nullptr;
  std::vector<Word> touched_, key_, changes_;
  Keys seen_;
  std::vector<std::size_t> starts_;
  std::vector<Move> moves_;
  std::map<Filling, int> weighted_;
};

// Removes the edges that lead to no whole layout, and merges the states from which the same edges
// lead on. `after` has the new number of each later state, or -1. Returns the same for this layer.
std::vector<int> reduce(Step& step, const std::vector<int>& after, int choices, Keys& futures) {
  const bool merges = step.boosts.empty() && step.states >= kWorthMerging && choices <= 8;
  if (merges) futures.reset(choices, step.states / 2);
  std::vector<int> before(step.states, -1);
  std::vector<Word> future(merges ? choices : 0);
  std::vector<Edge>& edges = step.edges;
  std::size_t kept = 0;
  step.states = 0;
  for (std::size_t next = 0; next < edges.size();) {
    const int from = edges[next].from;
    const std::size_t first = kept;
    for (; next < edges.size() && edges[next].from == from; ++next) {
      const Edge edge = edges[next];
      if (after[edge.to] >= 0) edges[kept++] = {step.states, after[edge.to], edge.filling};
    }
    if (kept == first) continue;
    before[from] = step.states;
    if (merges) {
      for (std::size_t i = 0, at = first; i < future.size(); ++i, ++at) {
        future[i] = at < kept ? Word(edges[at].filling + 1) << 32 | edges[at].to : 0;
      }
      before[from] = futures.number(future.data());
    }
    if (before[from] < step.states) {
      kept = first;
      continue;
    }
    if (!step.boosts.empty()) step.boosts[step.states] = step.boosts[from];
    ++step.states;
  }
  edges.resize(kept);
  if (edges.capacity() > kWorthFreeing) edges.shrink_to_fit();
  return before;
}

}  // namespace

Graph explore(const Course& course, Work& work, Sampler* sampler) {
  Graph graph{std::vector<Step>(course.groups.size())};
  Keys here, next;
  Moves moves(course);
  std::vector<Word> target(course.words);
  here.reset(course.words, 1);
  here.number(target.data());
  for (std::size_t index = 0; Step& step : graph.steps) {
    step.states = here.size();
    if (step.states > work.widest) throw OverBudget{};
    work.spend(static_cast<std::size_t>(step.states) * (1 + course.size(index) / 16));
    if (sampler) step.boosts = sampler->thin(index);
    graph.complete &= step.boosts.empty();
    moves.reset(course, index++, sampler);
    next.reset(course.words, step.states);
    step.edges.reserve(2 * step.states);
    for (int state = 0; state < step.states; ++state) {
      if (!step.boosts.empty() && step.boosts[state] == 0) continue;
      for (const Moves::Move& move : moves.from(here[state])) {
        for (int i = 0; i < course.words; ++i) target[i] = here[state][i] ^ moves.change(move)[i];
        const int reached = next.number(target.data());
        step.edges.push_back({state, reached, move.filling});
        if (sampler) sampler->follow(state, reached, move.gain);
      }
    }
    step.fillings = std::move(moves.fillings);
    std::swap(here, next);
  }
  std::vector<int> numbers(here.size(), 0);
  for (std::size_t index = graph.steps.size(); index-- > 0;) {
    numbers = reduce(graph.steps[index], numbers, course.size(index) + 1, next);
  }
  return graph;
}

}  // namespace proofsweeper::counter

#include "graph.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "automaton.hpp"

namespace proofsweeper::counter {
namespace {

using Word = std::uint64_t;

// One constraint at one step: where its node lies in the state, and where that leads.
struct Slot {
  int word;
  int shift;
  const Layer& layer;
};

// A state is the node of each half-filled constraint, packed into `words` words.
struct Packing {
  std::vector<Automaton> automata;
  std::vector<std::vector<Slot>> steps;
  int words = 1;
  Word mask = 1;
};

// A finished constraint frees its slot for another.
Packing assign_slots(const Problem& problem, const std::vector<Group>& groups, Beam beam) {
  struct Progress {
    std::vector<Visit> visits;
    const std::vector<Layer>* layers = nullptr;
    std::size_t depth = 0;
    int slot = 0;
  };
  std::map<int, Progress> constraints;
  for (const Group& group : groups) {
    for (const auto [index, coefficient] : group.terms) {
      constraints[index].visits.push_back({static_cast<int>(group.cells.size()), coefficient});
    }
  }
  Packing packing;
  unsigned most_nodes = 2;
  for (auto& [index, progress] : constraints) {
    packing.automata.push_back(compile(problem.constraints[index], progress.visits, beam));
    progress.layers = packing.automata.back().get();
    for (const Layer& layer : *progress.layers) {
      most_nodes = std::max<unsigned>(most_nodes, layer.nodes());
    }
  }
  const int bits = std::bit_width(most_nodes - 1), per_word = 64 / bits;
  packing.mask = (Word{1} << bits) - 1;

  std::vector<int> spare;
  for (int used = 0; const Group& group : groups) {
    auto& slots = packing.steps.emplace_back();
    slots.reserve(group.terms.size());
    for (const Term& term : group.terms) {
      Progress& progress = constraints[term.constraint];
      if (progress.depth == 0) {
        if (spare.empty()) spare.push_back(used++);
        progress.slot = spare.back();
        spare.pop_back();
      }
      slots.push_back({progress.slot / per_word, progress.slot % per_word * bits,
                       (*progress.layers)[progress.depth++]});
      packing.words = std::max(packing.words, slots.back().word + 1);
    }
    for (const Term& term : group.terms) {
      const Progress& progress = constraints[term.constraint];
      if (progress.depth == progress.visits.size()) spare.push_back(progress.slot);
    }
  }
  return packing;
}

// The distinct states of one layer, numbered as they arrive.
class States {
 public:
  explicit States(int words) : words_(words) {}

  void clear() {
    keys_.clear();
    promise.clear();
    table_.assign(16, -1);
  }

  std::span<const Word> key(int state) const { return {&keys_[state * words_], words_}; }

  int find_or_add(std::span<const Word> wanted) {
    if (promise.size() * 2 >= table_.size()) {
      table_.assign(table_.size() * 4, -1);
      for (int state = 0; std::cmp_less(state, promise.size()); ++state) place(key(state)) = state;
    }
    int& entry = place(wanted);
    if (entry < 0) {
      entry = static_cast<int>(promise.size());
      keys_.insert(keys_.end(), wanted.begin(), wanted.end());
      promise.push_back(0);
    }
    return entry;
  }

  std::vector<double> promise;  // How likely each state is to be on the true layout, unscaled.

 private:
  int& place(std::span<const Word> wanted) {
    Word hash = 0;
    for (Word word : wanted) hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
    for (Word at = hash >> std::countl_zero<Word>(table_.size() - 1);; ++at) {
      int& entry = table_[at & (table_.size() - 1)];
      if (entry < 0 || std::ranges::equal(key(entry), wanted)) return entry;
    }
  }

  std::size_t words_;
  std::vector<Word> keys_;
  std::vector<int> table_;
};

// Fills one group in every way that the constraints allow, from each of the `kept` states.
std::vector<Edge> advance(const States& here, const std::vector<int>& kept, States& next, int size,
                          const std::vector<Slot>& slots, Word mask, Beam beam) {
  Counts choose(size + 1, Scaled(1));
  for (int k = 1; k <= size; ++k) choose[k] = choose[k - 1] * Scaled((size - k + 1.0) / k);
  const auto chances = beam.states ? binomial(size, beam.density) : std::vector<double>();

  std::vector<Edge> edges;
  edges.reserve(2 * kept.size());
  std::vector<Word> target;
  for (int state : kept) {
    const auto key = here.key(state);
    for (int mines = 0; mines <= size; ++mines) {
      target.assign(key.begin(), key.end());
      Scaled ways = choose[mines];
      double gain = beam.states ? chances[mines] : 0;
      const bool allowed = std::ranges::all_of(slots, [&](const Slot& slot) {
        const Word node = key[slot.word] >> slot.shift & mask;
        const std::size_t at = node * slot.layer.choices + mines;
        const Arc arc = slot.layer.arcs[at];
        if (arc.node < 0) return false;
        target[slot.word] ^= (node ^ arc.node) << slot.shift;
        if (arc.factor != 1) ways = ways * Scaled(arc.factor);
        if (beam.states) gain *= slot.layer.gains[at];
        return true;
      });
      if (!allowed) continue;
      const int reached = next.find_or_add(target);
      next.promise[reached] += here.promise[state] * std::min(gain, 1e100);
      edges.push_back({state, reached, mines, ways});
    }
  }
  return edges;
}

// Keeps the `width` likeliest states, and rescales their promise so that it cannot drift to zero.
void prune(std::vector<int>& kept, std::vector<double>& promise, std::size_t width) {
  if (kept.size() > width) {
    const auto likelier = [&](int a, int b) {
      return std::pair(promise[a], b) > std::pair(promise[b], a);
    };
    std::ranges::nth_element(kept, kept.begin() + static_cast<std::ptrdiff_t>(width), likelier);
    kept.resize(width);
    std::ranges::sort(kept);
  }
  if (const double top = std::ranges::max(promise); top > 0) {
    for (double& value : promise) value /= top;
  }
}

// Removes the edges that lead to no whole layout, and numbers the states that are left afresh.
void drop_dead_ends(Graph& graph) {
  std::vector<int> after(graph.states.back(), 0);
  for (std::size_t step = graph.steps.size(); step-- > 0;) {
    std::erase_if(graph.steps[step], [&](const Edge& edge) { return after[edge.to] < 0; });
    std::vector<int> before(graph.states[step], -1);
    graph.states[step] = 0;
    for (Edge& edge : graph.steps[step]) {
      if (before[edge.from] < 0) before[edge.from] = graph.states[step]++;
      edge.from = before[edge.from];
      edge.to = after[edge.to];
    }
    after = std::move(before);
  }
}

}  // namespace

Graph explore(const Problem& problem, const std::vector<Group>& groups, Work& work, Beam beam) {
  const Packing packing = assign_slots(problem, groups, beam);
  States here(packing.words), next(packing.words);
  here.clear();
  here.promise[here.find_or_add(std::vector<Word>(packing.words))] = 1;

  Graph graph{{}, {1}, true};
  std::vector<int> kept{0};
  std::int64_t allowance = beam.states;
  for (std::size_t step = 0; step < groups.size(); ++step) {
    const int size = static_cast<int>(groups[step].cells.size());
    work.spend(kept.size() * (1 + size / 16));
    next.clear();
    graph.steps.push_back(advance(here, kept, next, size, packing.steps[step], packing.mask, beam));
    std::swap(here, next);
    kept.resize(here.promise.size());
    std::iota(kept.begin(), kept.end(), 0);
    graph.states.push_back(static_cast<int>(kept.size()));
    if (beam.states && !kept.empty()) {
      const auto steps_left = static_cast<std::int64_t>(groups.size() - step);
      const auto width = std::max<std::int64_t>(16, allowance / steps_left);
      graph.complete &= std::ssize(kept) <= width;
      prune(kept, here.promise, width);
      allowance -= std::ssize(kept);
    }
  }
  drop_dead_ends(graph);
  return graph;
}

}  // namespace proofsweeper::counter

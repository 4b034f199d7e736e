#include "beliefs.hpp"

#include <algorithm>
#include <numeric>

namespace proofsweeper::counter {
namespace {

constexpr int kRounds = 10;
constexpr double kDoubt = 0.05;  // Loops make beliefs too sure, so some of the prior is mixed in.
constexpr double kLeast = 1e-30;

using Chances = std::vector<double>;

void normalise(Chances& chances) {
  const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance = std::max(sum > 0 ? chance / sum : 1, kLeast);
}

// The chance of each number of mines in `size` cells, each of which has these odds of one.
Chances binomial(int size, double odds) {
  Chances chances(size + 1, 1);
  const int mode = std::min(size, static_cast<int>((size + 1) * odds / (1 + odds)));
  for (int k = mode; k < size; ++k) chances[k + 1] = chances[k] * (size - k) / (k + 1) * odds;
  for (int k = mode; k > 0; --k) chances[k - 1] = chances[k] * k / (size - k + 1) / odds;
  normalise(chances);
  return chances;
}

// The groups and constraints of one course, passing messages.
class Network {
 public:
  explicit Network(const Course& course) : course_(course), links_(course.automata.size()) {
    for (std::size_t step = 0; step < course.slots.size(); ++step) {
      for (const Slot& slot : course.slots[step]) {
        if (!slot.layer) continue;  // Beliefs know nothing of joinings.
        links_[slot.automaton].push_back(
            {step, slot.layer, Chances(slot.layer->choices, 1), {}, {}});
      }
    }
  }

  void pass_messages(double odds) {
    priors_.clear();
    for (std::size_t step = 0; step < course_.groups.size(); ++step) {
      priors_.push_back(binomial(course_.size(step), odds));
    }
    held_ = priors_;
    for (const auto& links : links_) {
      for (const Link& link : links) hear(link);
    }
    for (auto& links : links_) {
      look_ahead(links);
      answer(links);
    }
  }

  double expected_mines(std::size_t step) const {
    double mean = 0;
    for (double mines = 0; double chance : held_[step]) mean += chance * mines++;
    return mean;
  }

  Beliefs conclude() const {
    Beliefs beliefs{priors_, {}, {}};
    for (const auto& links : links_) {
      auto& layers = beliefs.gains.emplace_back();
      for (std::size_t depth = 0; depth < links.size(); ++depth) {
        auto& gains = layers.emplace_back(links[depth].layer->arcs.size());
        each_arc(links, depth, [&](int node, int mines, int, double onward) {
          gains[node * links[depth].layer->choices + mines] = onward / links[depth].ahead[node];
        });
      }
    }
    for (std::size_t step = 0; step < held_.size(); ++step) {
      beliefs.risks.push_back(expected_mines(step) / course_.size(step));
    }
    return beliefs;
  }

 private:
  // Between a constraint and one of its groups.
  struct Link {
    std::size_t step;
    const Layer* layer;
    Chances told;   // To the group, by mines.
    Chances heard;  // From the group, by mines: what all else says of it.
    Chances ahead;  // By node: how likely the constraint is to hold from there.
  };

  template <typename Visitor>
  static void each_arc(const std::vector<Link>& links, std::size_t depth, Visitor visit) {
    const Layer& layer = *links[depth].layer;
    for (int node = 0, nodes = layer.nodes(); node < nodes; ++node) {
      for (int mines = 0; mines < layer.choices; ++mines) {
        const Arc arc = layer.arcs[node * layer.choices + mines];
        if (arc.node < 0) continue;
        const double ahead = depth + 1 < links.size() ? links[depth + 1].ahead[arc.node] : 1;
        visit(node, mines, arc.node, arc.factor * ahead);
      }
    }
  }

  void hear(const Link& link) {
    Chances& held = held_[link.step];
    for (std::size_t mines = 0; mines < held.size(); ++mines) held[mines] *= link.told[mines];
    normalise(held);
  }

  void look_ahead(std::vector<Link>& links) {
    for (std::size_t depth = links.size(); depth-- > 0;) {
      Link& link = links[depth];
      link.heard = held_[link.step];
      for (std::size_t k = 0; k < link.heard.size(); ++k) link.heard[k] /= link.told[k];
      normalise(link.heard);
      link.ahead.assign(link.layer->nodes(), 0);
      each_arc(links, depth, [&](int node, int mines, int, double onward) {
        const double chance = link.heard[mines] + kDoubt * priors_[link.step][mines];
        link.ahead[node] += chance * onward;
      });
      normalise(link.ahead);
    }
  }

  void answer(std::vector<Link>& links) {
    Chances behind{1}, reached, fresh;
    for (std::size_t depth = 0; depth < links.size(); ++depth) {
      Link& link = links[depth];
      reached.assign(depth + 1 < links.size() ? links[depth + 1].ahead.size() : 1, 0);
      fresh.assign(link.told.size(), 0);
      each_arc(links, depth, [&](int node, int mines, int target, double onward) {
        fresh[mines] += behind[node] * onward;
        reached[target] += behind[node] * (link.heard[mines] + kDoubt * priors_[link.step][mines]);
      });
      normalise(fresh), normalise(reached);
      // Half of the old message stays, or loops would set the beliefs swinging.
      for (std::size_t k = 0; k < fresh.size(); ++k) link.told[k] = (link.told[k] + fresh[k]) / 2;
      held_[link.step] = link.heard;
      hear(link);
      std::swap(behind, reached);
    }
  }

  const Course& course_;
  std::vector<std::vector<Link>> links_;  // By automaton and layer.
  std::vector<Chances> priors_, held_;    // By step.
};

}  // namespace

Hunch believe(const Problem& problem, const std::vector<Course>& courses) {
  std::vector<Network> networks(courses.begin(), courses.end());
  const double cells = static_cast<double>(problem.cells) + problem.free;
  const auto odds_of = [&](double mines) {
    return (std::clamp(mines, 0.0, cells) + 0.5) / (cells - std::clamp(mines, 0.0, cells) + 0.5);
  };
  double odds = problem.mines ? odds_of(*problem.mines) : 1 / problem.odds;
  for (int round = 0; round < kRounds; ++round) {
    double expected = problem.free * odds / (1 + odds);
    for (std::size_t index = 0; index < courses.size(); ++index) {
      networks[index].pass_messages(odds);
      for (std::size_t step = 0; step < courses[index].groups.size(); ++step) {
        expected += networks[index].expected_mines(step);
      }
    }
    // The odds move until the mines to expect are those that there are.
    if (problem.mines) odds *= odds_of(*problem.mines) / odds_of(expected);
  }
  Hunch hunch{{}, odds / (1 + odds)};
  for (const Network& network : networks) hunch.courses.push_back(network.conclude());
  return hunch;
}

}  // namespace proofsweeper::counter

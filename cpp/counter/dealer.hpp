// Whole layouts from a count, by walking back through it: all of them, or fair draws.
#pragma once

#include <algorithm>
#include <random>
#include <span>
#include <vector>

#include "rings.hpp"
#include "scaled.hpp"
#include "tally.hpp"

namespace proofsweeper::counter {

// Takes each option with a chance in proportion to its weight.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : chance_(seed) {}

  int pick(std::span<const double> weights) {
    double left = 0;
    for (double weight : weights) left += weight;
    left *= static_cast<double>(chance_() >> 11) * 0x1p-53;
    int picked = 0;
    for (int option = 0; option < std::ssize(weights) && left >= 0; left -= weights[option++]) {
      if (weights[option] > 0) picked = option;
    }
    return picked;
  }

 private:
  std::mt19937_64 chance_;
};

// Over many walks, takes every run of options that have any weight.
class Odometer {
 public:
  int pick(std::span<const double> weights) {
    if (depth_ == wheels_.size()) wheels_.push_back({first_from(0, weights), 0});
    Wheel& wheel = wheels_[depth_++];
    wheel.next = first_from(wheel.at + 1, weights);
    return wheel.at;
  }

  // Gets ready for the next walk. False after the last.
  bool advance() {
    depth_ = 0;
    while (!wheels_.empty() && wheels_.back().next < 0) wheels_.pop_back();
    if (!wheels_.empty()) wheels_.back().at = wheels_.back().next;
    return !wheels_.empty();
  }

 private:
  struct Wheel {
    int at, next;
  };

  static int first_from(int option, std::span<const double> weights) {
    while (option < std::ssize(weights) && weights[option] == 0) ++option;
    return option < std::ssize(weights) ? option : -1;
  }

  std::vector<Wheel> wheels_;
  std::size_t depth_ = 0;
};

// Each component must have one run, which is prepared for this.
template <typename Ring>
class Dealer {
 public:
  Dealer(const Tally<Ring>& tally, const Order& order) : tally_(tally), order_(order) {
    for (const Component& component : tally.components_) {
      auto& ways = ways_.emplace_back();
      for (const Step& step : component.runs.front().steps) {
        ways.push_back(tally.ways(step, component.course->size(ways.size())));
      }
    }
  }

  Deal deal() {
    if (!tally_.total()) return {};
    const auto is_weighted = [](const Constraint& each) { return !each.weights.empty(); };
    dealt_.complete = std::ranges::none_of(tally_.problem_.constraints, is_weighted) &&
                      Scaled(tally_.total()).share_of(Scaled(order_.listed + 0.5)) < 1;
    if (dealt_.complete) {
      Odometer odometer;
      do walk(odometer);
      while (odometer.advance());
    } else {
      Dice dice(order_.seed);
      for (int draw = 0; draw < order_.drawn; ++draw) walk(dice);
    }
    return std::move(dealt_);
  }

 private:
  using Number = typename Ring::Number;
  using Counts = std::vector<Number>;

  void walk(auto& chooser) {
    dealt_.layouts.append(order_.bytes, 0);
    int spare = *tally_.problem_.mines - tally_.fewest();
    for (std::size_t index = tally_.components_.size(); index-- > 0;) {
      const Counts &own = tally_.layouts_[index], &before = tally_.behind_[index];
      const int more = pick(chooser, std::ssize(own), [&](int taken) {
        const int rest = spare - taken;
        return rest >= 0 && rest < std::ssize(before) ? own[taken] * before[rest] : Number{};
      });
      walk_component(chooser, index, tally_.components_[index].fewest() + more);
      spare -= more;
    }
  }

  void walk_component(auto& chooser, std::size_t index, int mines) {
    const Component& component = tally_.components_[index];
    const Run& run = component.runs.front();
    int state = 0;
    for (std::size_t at = run.steps.size(); at-- > 0;) {
      const Step& step = run.steps[at];
      const Shelves& shelves = run.layers[at];
      const Counts& table = tally_.tables_[index].front()[at];
      const auto first = std::ranges::lower_bound(step.edges, state, {}, &Edge::to);
      const std::span edges(first, std::ranges::upper_bound(step.edges, state, {}, &Edge::to));
      const Edge& taken = edges[pick(chooser, std::ssize(edges), [&](int option) {
        const Edge& edge = edges[option];
        const int shelf = mines - step.fillings[edge.filling].mines - shelves.fewest[edge.from];
        if (shelf < 0 || shelf >= static_cast<int>(shelves.span(edge.from))) return Number{};
        return table[shelves.start[edge.from] + shelf] * ways_[index][at][edge.filling];
      })];
      const int placed = step.fillings[taken.filling].mines;
      place(chooser, component.course->groups[at].cells, placed);
      state = taken.from, mines -= placed;
    }
  }

  void place(auto& chooser, const std::vector<int>& cells, int mines) {
    char* layout = &dealt_.layouts[dealt_.layouts.size() - order_.bytes];
    for (int left = static_cast<int>(cells.size()); mines > 0; --left) {
      const double weights[] = {static_cast<double>(left - mines), static_cast<double>(mines)};
      if (left > mines && !chooser.pick(weights)) continue;
      const int place = order_.places[cells[left - 1]];
      layout[place / 8] = static_cast<char>(layout[place / 8] | 1 << place % 8);
      --mines;
    }
  }

  int pick(auto& chooser, std::ptrdiff_t options, auto weight) {
    if (options == 1) return 0;
    Number total{};
    numbers_.clear(), weights_.clear();
    for (int option = 0; option < options; ++option) total += numbers_.emplace_back(weight(option));
    for (const Number& number : numbers_) weights_.push_back(in_range(number, total));
    return chooser.pick(weights_);
  }

  static double in_range(double number, double) { return number; }
  static double in_range(Scaled number, Scaled total) { return number.share_of(total); }

  const Tally<Ring>& tally_;
  const Order& order_;
  std::vector<std::vector<Counts>> ways_;  // By component and step.
  Counts numbers_;
  std::vector<double> weights_;
  Deal dealt_;
};

}  // namespace proofsweeper::counter

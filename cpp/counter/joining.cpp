#include "joining.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace proofsweeper::counter {

Joining::Joining(const Constraint& group, const std::vector<Visit>& visits)
    : of_mines_(group.joined->mines), rings_(group.joined->rings) {
  const auto& graph = group.joined->graph;
  const int cells = static_cast<int>(visits.size()), nodes = static_cast<int>(graph.size());
  std::vector<int> step_of(nodes, -1), last(nodes), live(nodes - cells);
  for (int step = 0; step < cells; ++step) step_of.at(visits[step].coefficient - 1) = step;
  for (int node = 0; node < nodes; ++node) {
    for (int other : graph[node]) last[node] = std::max(last[node], step_of.at(other));
  }
  std::iota(live.begin(), live.end(), cells);
  for (int step = 0; step < cells; ++step) {
    const int node = visits[step].coefficient - 1;
    if (live.size() + 1 >= kFinished) throw OverBudget{};
    Places places{live.size(), {}, {}};
    for (int other : graph[node]) {
      if (step_of[other] >= step) continue;
      const auto place = std::ranges::find(live, other);
      if (place == live.end()) throw std::invalid_argument("a link must go both ways");
      places.beside.push_back(static_cast<int>(place - live.begin()));
    }
    live.push_back(node);
    for (int place = 0; place < std::ssize(live); ++place) {
      if (last[live[place]] > step) places.kept.push_back(place);
    }
    std::erase_if(live, [&](int each) { return last[each] <= step; });
    steps_.push_back(std::move(places));
  }
  left_.resize(nodes - cells);
  std::iota(left_.begin(), left_.end(), Part{1});
  key_.resize(words_for(left_.size()));
  next_.reset(words_for(left_.size()), 1);
  to(left_);
}

void Joining::advance() {
  std::swap(here_, next_);
  key_.resize(words_for(steps_[++step_].kept.size()));
  next_.reset(static_cast<int>(key_.size()), here_.size());
}

Arc Joining::arc(int node, int mines) {
  const auto& [before, beside, kept] = steps_[step_];
  const bool member = (mines > 0) == of_mines_;
  parts_.resize(before + 1);
  std::memcpy(parts_.data(), here_[node], parts_.size() * sizeof(Part));
  if (parts_[0] == kFinished) return member ? Arc{} : finished();

  const Part own = member ? static_cast<Part>(before + 1) : Part{0};
  int every = *std::ranges::max_element(parts_) + member;
  parts_[before] = own;
  for (int place : beside) {
    const Part met = parts_[place];
    if (!member || !met) continue;
    if (met == own && !rings_) return {};
    every -= met != own;
    std::ranges::replace(parts_, met, own);
  }
  numbers_.assign(before + 2, 0);
  left_.clear();
  Part still = 0;
  for (int place : kept) {
    const Part part = parts_[place];
    if (part && !numbers_[part]) numbers_[part] = ++still;
    left_.push_back(numbers_[part]);
  }
  if (every == still) return to(left_);
  // A part has lost its last link, and so it must be the only one.
  return every == 1 ? finished() : Arc{};
}

Arc Joining::to(std::span<const Part> parts) {
  if (step_ + 1 == std::ssize(steps_)) return {0, 1};
  std::ranges::fill(key_, 0);
  if (!parts.empty()) std::memcpy(key_.data(), parts.data(), parts.size_bytes());
  return {next_.number(key_.data()), 1};
}

}  // namespace proofsweeper::counter

#include "group.hpp"

#include <algorithm>

namespace proofsweeper::prover {

Group::Group(const Numbers& literals, const Numbers& pairs)
    : literals_(literals), links_(literals.size()), degrees_(literals.size()) {
  for (std::size_t at = 0; at < pairs.size(); ++at) links_[pairs[at]].push_back(pairs[at ^ 1]);
}

// Marks all that can be reached from the start, and lists it in the queue.
template <typename Within>
void Group::flood(int start, Within within) {
  reached_.assign(size(), false);
  reached_[start] = true;
  queue_.assign(1, start);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    for (int other : links_[queue_[next]]) {
      if (reached_[other] || !within(other)) continue;
      reached_[other] = true;
      queue_.push_back(other);
    }
  }
}

bool Group::parted(const std::vector<char>& holds, Clause& clause) {
  const auto passable = [&](int node) { return !holds[literals_[node] ^ 1]; };
  int root = size() - 1;
  while (root >= 0 && !holds[literals_[root]]) --root;
  if (root < 0) return false;
  flood(root, passable);
  int stranded = root;
  while (stranded >= 0 && (reached_[stranded] || !holds[literals_[stranded]])) --stranded;
  if (stranded < 0) return false;

  flood(stranded, passable);
  std::vector<char> wall(size());
  for (int node : queue_) {
    for (int other : links_[node]) wall[other] = !passable(other);
  }
  flood(root, [&](int node) { return !wall[node]; });
  clause = {literals_[root] ^ 1, literals_[stranded] ^ 1};
  for (int node = 0; node < size(); ++node) {
    if (wall[node] && std::ranges::any_of(links_[node], [&](int o) { return reached_[o] != 0; })) {
      clause.push_back(literals_[node]);
    }
  }
  return true;
}

bool Group::ringed(const std::vector<char>& holds, Clause& clause) {
  const auto member = [&](int node) { return holds[literals_[node]] != 0; };
  queue_.clear();
  for (int node = 0; node < size(); ++node) {
    degrees_[node] = 0;
    if (!member(node)) continue;
    for (int other : links_[node]) degrees_[node] += member(other);
    if (degrees_[node] < 2) queue_.push_back(node);
  }
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    for (int other : links_[queue_[next]]) {
      if (member(other) && --degrees_[other] == 1) queue_.push_back(other);
    }
  }
  clause.clear();
  for (int node = 0; node < size(); ++node) {
    if (degrees_[node] > 1) clause.push_back(literals_[node] ^ 1);
  }
  return !clause.empty();
}

}  // namespace proofsweeper::prover

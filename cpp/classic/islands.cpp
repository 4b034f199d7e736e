#include "islands.hpp"

#include <algorithm>

namespace proofsweeper::classic {

void Islands::find(const Grid& grid, const Terrain& terrain, std::span<const Cell> shore) {
  const int size = static_cast<int>(shore.size());
  const auto leader_of = [&](int index) {
    while (leaders_[index] != index) index = leaders_[index];
    return index;
  };
  leaders_.resize(size);
  claimant_.assign(grid.places(), -1);
  for (int index = 0; index < size; ++index) {
    // This loop is hot and its outcome unpredictable, so it gathers without branches.
    std::array<int, 9> met;
    int count = 0;
    for (const Cell next : grid.around(shore[index])) {
      const int claimant = claimant_[next];
      met[count] = claimant;
      count += claimant >= 0;
      claimant_[next] = claimant + (terrain.kinds()[next] == Terrain::kOpen) * (index - claimant);
    }
    claimant_[shore[index]] = index;
    int leader = leaders_[index] = index;
    for (const int other : std::span(met).first(count)) {
      const int rival = leader_of(other);
      leaders_[std::max(leader, rival)] = std::min(leader, rival);
      leader = std::min(leader, rival);
    }
  }

  islands_.clear();
  island_of_.resize(size);
  for (int index = 0; index < size; ++index) {
    const bool leads = leaders_[index] == index;
    island_of_[index] = leads ? static_cast<int>(islands_.size()) : island_of_[leaders_[index]];
    Island& island = leads ? islands_.emplace_back() : islands_[island_of_[index]];
    const float risk = terrain.marks()[shore[index]];
    ++island.cells;
    island.exposure += terrain.inland_around(shore[index]);
    island.has_safe_cell |= risk == 0;
    island.least_risk = std::min(island.least_risk, risk == 0 ? 1 : risk);
  }
}

}  // namespace proofsweeper::classic

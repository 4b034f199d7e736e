// Islands: stretches of frontier that touch, or share a number. Progress on one seldom helps
// another, and one with little interior beside it must be guessed at sooner or later.
#pragma once

#include <span>
#include <vector>

#include "terrain.hpp"

namespace proofsweeper::classic {

struct Island {
  int cells = 0;
  int exposure = 0;      ///< Pairs of a cell of its own and an interior neighbour.
  float least_risk = 1;  ///< Among its undecided cells.
  bool has_safe_cell = false;

  /// 1 if no interior cell can ever shed light on it, falling towards 0.
  float seclusion() const { return 2 / (2 + static_cast<float>(exposure)); }
};

class Islands {
 public:
  /// `shore` has the clear cells and the undecided frontier.
  void find(const Grid& grid, const Terrain& terrain, std::span<const Cell> shore);

  std::span<const Island> all() const { return islands_; }

  /// Of the cell at this index in `shore`.
  const Island& of(int index) const { return islands_[island_of_[index]]; }

 private:
  std::vector<Island> islands_;
  std::vector<int> island_of_;
  std::vector<int> leaders_;   ///< By index: an earlier cell of the same island, or itself.
  std::vector<int> claimant_;  ///< By place: the latest cell to be it or, if it is open, touch it.
};

}  // namespace proofsweeper::classic

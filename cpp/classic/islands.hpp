// Islands: stretches of frontier that touch, or share a number. Progress on one seldom helps
// another, and one with little interior beside it must be guessed at sooner or later.
#pragma once

#include <span>
#include <vector>

#include "odds.hpp"

namespace proofsweeper::classic {

struct Island {
  int cells = 0;
  int exposure = 0;       ///< Pairs of a cell of its own and an interior neighbour.
  double least_risk = 1;  ///< Among its undecided cells.
  bool has_safe_cell = false;

  /// 1 if no interior cell can ever shed light on it, falling towards 0.
  float seclusion() const { return 2 / (2 + static_cast<float>(exposure)); }
};

class Islands {
 public:
  /// Proved mines belong to no island.
  void find(const Grid& grid, const Odds& odds, const Bytes& interior_around);

  std::span<const Island> all() const { return islands_; }
  const Island& of(Cell cell) const { return islands_[island_of_[cell]]; }

 private:
  void flood(const Grid& grid, const Odds& odds, const Bytes& interior_around, Cell start);

  std::vector<Island> islands_;
  std::vector<int> island_of_;
  Bytes reached_;
  std::vector<Cell> stack_;
};

}  // namespace proofsweeper::classic

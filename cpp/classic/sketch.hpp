// Describes a counted position in the few numbers that the win estimate reads.
#pragma once

#include <array>
#include <vector>

#include "islands.hpp"
#include "odds.hpp"

namespace proofsweeper::classic {

inline constexpr int kCellTraits = 24;
inline constexpr int kBoardTraits = 24;

using CellTraits = std::array<float, kCellTraits>;

struct Sketch {
  /// The frontier, and the nooks of the interior, where coin tosses tend to form.
  std::vector<CellTraits> cells;
  std::array<float, kBoardTraits> board{};

  /// A first guess at the chance of winning, for the estimate to correct: survive the next move
  /// and the coin tosses that are in sight.
  float baseline = 1;
  bool has_safe_cell = false;
};

/// Draws sketches. It is an object only so that its buffers are reused.
class Sketcher {
 public:
  const Sketch& draw(const Grid& grid, const Odds& odds);

 private:
  Sketch sketch_;
  Islands islands_;
  Bytes interior_around_;
};

/// Roughly, the chance that this cell and the one beside it (in the direction `step`) hold one
/// mine between them with mines all around, so that no number can ever tell them apart.
float coin_toss_chance(const Grid& grid, const Odds& odds, Cell cell, int step);

}  // namespace proofsweeper::classic

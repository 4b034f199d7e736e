// A counted position as the estimate sees it: what kind of place each is, and its risk, roughly.
#pragma once

#include <vector>

#include "odds.hpp"

namespace proofsweeper::classic {

class Terrain {
 public:
  enum Kind : std::uint8_t {
    kBarred,  ///< A wall or a proved mine: it will never show a number.
    kOpen,    ///< Open, or safe with nothing left to tell.
    kClear,   ///< Proved safe, and next to an undecided cell.
    kFront,   ///< Undecided, on the frontier.
    kInland,  ///< Undecided, in the interior.
  };

  /// A mark says both kind and risk: 0 if clear, 1 if barred, the risk of a frontier cell, minus
  /// the risk of an interior one, or this.
  static constexpr float kOpenMark = 2;

  void survey(const Grid& grid, const Odds& odds);

  const Bytes& kinds() const { return kinds_; }
  int inland_around(Cell cell) const { return inland_around_[cell]; }
  int front_around(Cell cell) const { return front_around_[cell]; }

  /// By place, up to two steps off the board.
  const float* marks() const { return marks_.data() + margin_; }

 private:
  Bytes kinds_;
  Bytes inland_around_;
  Bytes front_around_;
  std::vector<float> marks_;
  int margin_ = 0;
};

}  // namespace proofsweeper::classic

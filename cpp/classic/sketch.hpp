// Describes a counted position in the few numbers that the networks read.
#pragma once

#include <array>
#include <vector>

#include "islands.hpp"
#include "matrix.hpp"

namespace proofsweeper::classic {

/// The indexes of a sketched cell's neighbours, first the four beside it and then the four at its
/// corners. One that is not in the sketch has the index after the last.
using Links = std::array<int, 8>;

struct Sketch {
  std::vector<Cell> cells;
  std::vector<Units> traits;  ///< Of each of those.
  std::vector<Links> links;
  Units board{};

  /// A first guess at the chance of winning, for the estimate to correct: survive the next move
  /// and the coin tosses that are in sight.
  float baseline = 1;
  int safe_cells = 0;  ///< Those that are closed and have something to tell.
};

/// Draws sketches. It is an object only so that its buffers are reused.
class Sketcher {
 public:
  /// Which interior cells are sketched, besides the frontier.
  enum Scope {
    kNooks,    ///< Those with few interior neighbours, where coin tosses tend to form.
    kGuesses,  ///< Any that may be worth a guess.
  };

  /// The sketch lasts until the next is drawn.
  const Sketch& draw(const Grid& grid, const Odds& odds, Scope scope);

 private:
  void add_interior(const Grid& grid, const Odds& odds, Scope scope);
  void link(const Grid& grid);

  Sketch sketch_;
  Terrain terrain_;
  Islands islands_;
  std::vector<int> index_of_;
};

}  // namespace proofsweeper::classic

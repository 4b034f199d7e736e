// What a guess is worth: the win estimate, averaged over the numbers that the cell could show.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "counter.hpp"
#include "network.hpp"

namespace proofsweeper::classic {

struct Prospect {
  double win = 0;   ///< The estimated chance of surviving the reveal and going on to win.
  int numbers = 0;  ///< How many different numbers the cell could show.
};

/// How many cells make a shortlist.
struct Breadth {
  int cells = 1;
  double margin = 0;  ///< Each is within this share of the best.
};

/// How far to play on before estimating. As it stands, it estimates after the first reveal.
struct Depth {
  /// A line is followed while it is at least this likely. One that needs another guess branches,
  /// so it must be likelier than one that has a proved-safe cell.
  double least_reach_with_proof = 2;
  double least_reach_with_guess = 2;

  Breadth replies{};
  double exact_layouts = 0;  ///< A line that comes down to so few is solved exactly.
};

class Forecaster {
 public:
  explicit Forecaster(const Networks& networks) : networks_(networks) {}

  /// A position must be counted with this before any of its cells is looked at.
  const Odds& count(const Position& position);
  const Counter& counter() const { return counters_.front(); }

  /// The undecided cells that the scout likes best, in order. Of cells that it cannot tell apart,
  /// which are almost surely mirror images, only the first is listed.
  std::vector<Cell> shortlist(const Grid& grid, const Odds& odds, const Breadth& breadth);

  Prospect look(const Position& position, Cell cell, const Depth& depth = {}) {
    return open(position, cell, depth, {});
  }

  /// The exact chance of surviving the reveal and then having a proved-safe cell.
  double chance_of_progress(const Position& position, Cell cell);

 private:
  /// The most reveals in a line.
  static constexpr int kLongestLine = 12;

  /// The way from the counted position to another.
  struct Line {
    int reveals = 0;
    double reach = 1;       ///< The chance of getting there.
    std::uint64_t key = 0;  ///< Stands for the cells opened and their numbers, in any order.
  };

  struct Leaf {
    float win;
    bool has_safe_cell;
  };

  Prospect open(const Position& position, Cell cell, const Depth& depth, const Line& line);
  double worth_of_number(const Position& position, Cell cell, int mines, const Depth& depth,
                         const Line& line);
  double play_on(const Position& position, const Depth& depth, const Line& line);

  const Networks& networks_;
  std::array<Counter, kLongestLine> counters_;      ///< One for each reveal.
  std::unordered_map<std::uint64_t, Leaf> leaves_;  ///< Deeper looks meet the same ones again.
  Sketcher sketcher_;
  Activity activity_;
};

/// Marks what the count has proved, and opens the safe cells that could tell nothing, so that each
/// one left is worth opening.
void settle(Position& position, const Odds& odds);

/// The safe cell likeliest to prove another: the one with the fewest unknown neighbours, where
/// those that no number touches count double. kNoCell if there is no safe cell.
Cell keenest_safe_cell(const Position& position, const Odds& odds);

}  // namespace proofsweeper::classic

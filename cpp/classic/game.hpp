// One classic game: the hidden layout, and what has been opened, flagged and proved.
#pragma once

#include <algorithm>
#include <vector>

#include "cell_set.hpp"
#include "odds.hpp"
#include "position.hpp"
#include "stream.hpp"

namespace proofsweeper::classic {

struct Rules {
  Grid grid;
  int mines = 0;
  bool opening = false;  ///< Whether the first click's neighbours are spared too.
};

/// For numbers that come from outside. At least `spared` cells must be left without a mine.
inline Rules checked_rules(int width, int height, int mines, bool opening, int spared = 0) {
  require(std::min(width, height) >= 1 && std::max(width, height) <= 256,
          "a board has 1 to 256 cells a side");
  require(mines >= 0 && mines <= width * height - spared, "the mines do not fit on the board");
  return {{width, height}, mines, opening};
}

/// The mines of the next layout in the stream. Throws std::invalid_argument if they do not fit.
std::vector<Cell> draw_layout(const Rules& rules, Cell first_click, Stream& stream);

/// Proved cells that are still to be played.
struct Pending {
  CellSet safe;   ///< Not yet open.
  CellSet mines;  ///< Not yet flagged.
};

class Game {
 public:
  Game(const Grid& grid, const std::vector<Cell>& mines) : Game(grid) { lay(mines); }

  /// A game that waits for `lay`. Assigning one to a finished game reuses that game's memory.
  explicit Game(const Grid& grid);
  void lay(const std::vector<Cell>& mines);

  /// An opening stops at `blocked`: the flags of a player who may put them on safe cells.
  void reveal(Cell cell, const CellSet* blocked = nullptr);
  void flag(Cell cell);

  /// Keeps what a full count has proved.
  void learn(const Odds& odds);

  const Position& position() const { return position_; }
  const Pending& simple() const { return simple_; }  ///< By the single-number rules alone.
  const Pending& proved() const { return proved_; }  ///< By those rules or by any count so far.
  bool is_flagged(Cell cell) const { return flags_.contains(cell); }

  bool won() const { return opened_ == position_.grid.area() - position_.mines; }
  bool over() const { return lost_ || won(); }
  int moves() const { return moves_; }
  int opened() const { return opened_; }
  int flags() const { return moves_ - static_cast<int>(reveals_.size()); }
  const std::vector<Cell>& reveals() const { return reveals_; }

 private:
  void open(Cell cell);
  void prove(Cell cell, std::uint8_t verdict);
  void settle(Cell cell, bool is_mine);
  void apply_single_number_rules();

  Bytes mined_;
  Bytes numbers_;
  Position position_;
  CellSet flags_;
  Pending simple_;
  Pending proved_;

  // The single-number rules keep their own books, since counts must not feed them.
  Bytes unsettled_;
  Bytes unsettled_around_;
  Bytes missing_around_;
  std::vector<Cell> to_check_;  ///< Open numbers that may settle their remaining neighbours.
  std::vector<Cell> zeros_;     ///< Open zeros that have yet to spread.

  std::vector<Cell> reveals_;
  int opened_ = 0;
  int moves_ = 0;
  bool lost_ = false;
};

}  // namespace proofsweeper::classic

// The full count of a classic position, and of the positions one reveal away from it.
#pragma once

#include <span>
#include <vector>

#include "combiner.hpp"
#include "odds.hpp"
#include "position.hpp"

namespace proofsweeper::classic {

/// Clues linked by shared cells. Components affect each other only through the mine total.
struct Component {
  std::vector<Clue> clues;
  Sweep sweep;
};

class Counter {
 public:
  /// Throws Impossible or Declined. The result lasts until the next count.
  const Odds& count(const Position& position);

  const Odds& odds() const { return odds_; }
  std::span<const Component> components() const {
    return std::span(components_).first(component_count_);
  }

  /// Prepares to ask what an unknown cell of the counted position could show, and returns how
  /// many unknown neighbours it has. Only the components that it touches are swept again.
  int probe(const Position& position, Cell cell);

  /// Supposes that the probed cell is safe, with `mines` among its unknown neighbours. Returns a
  /// weight in proportion to the chance of that; unless it is 0, `supposed()` has the new odds.
  double suppose(int mines);
  const Odds& supposed() const { return supposed_; }

 private:
  void find_components(const Position& position);
  void gather_component(const Position& position, Cell first_clue);
  void list_zones(const Position& position);
  void open_in_supposed(Cell cell, const Clue& probe);

  Planner planner_;
  Combiner combiner_;
  std::vector<Sweep*> sweeps_;

  Odds odds_;
  std::vector<Component> components_;  ///< Never shrinks, so that their buffers are reused.
  int component_count_ = 0;
  std::vector<int> component_of_;  ///< By frontier cell.
  Bytes unknown_around_;           ///< Zeroed for a clue once it has joined a component.
  Bytes mines_around_;
  std::vector<Cell> queue_;

  Component probed_;
  Odds supposed_;
};

}  // namespace proofsweeper::classic

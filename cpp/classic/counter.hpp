// The full count of a classic position, and of the positions one reveal away from it.
#pragma once

#include <array>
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

/// The chance of each number of mines among a cell's unknown neighbours.
using Shares = std::array<double, 9>;

class Counter {
 public:
  /// Throws Impossible or Declined. The result lasts until the next count.
  const Odds& count(const Position& position);

  const Odds& odds() const { return odds_; }
  std::span<const Component> components() const {
    return std::span(components_).first(component_count_);
  }

  /// One layout of the counted position, each being as likely: 1 for each mine. No probe may come
  /// between the count and this.
  Bytes draw(const Position& position, Stream& stream) const;

  /// What a closed cell of the counted position could show, if it is safe. Only the components
  /// that it touches are swept again.
  Shares probe(const Position& position, Cell cell);

  /// The odds once the probed cell shows so many mines among its unknown neighbours, which must
  /// be possible. They last until the next probe or supposition.
  const Odds& suppose(int mines);

 private:
  void find_components(const Position& position);
  void gather_component(const Position& position, Cell first_clue);
  void list_zones(const Position& position);
  Shares weigh_numbers(int most);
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

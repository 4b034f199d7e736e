// The order in which a sweep visits a component's cells.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid.hpp"

namespace proofsweeper::classic {

/// An open number, less what is already proved: `need` mines lie among these unknown cells.
struct Clue {
  int need = 0;
  int size = 0;
  std::array<Cell, 8> members{};

  void add(Cell cell) { members[size++] = cell; }
  std::span<const Cell> cells() const { return std::span(members).first(size); }
};

/// The sweep's state: a few bits for each half-filled clue, holding the mines it still needs.
using Needs = std::uint64_t;

/// One group of interchangeable cells (they touch the same clues), and what filling it does.
struct SweepStep {
  struct Limit {
    std::uint8_t shift;  ///< Where the clue is in the state.
    std::uint8_t mask;   ///< Its bits, once shifted down.
    std::uint8_t room;   ///< How many of its cells come after this group.
  };

  int first = 0;  ///< The group's cells start here in `Plan::cells`.
  int size = 0;
  Needs begun = 0;     ///< The needs of the clues that this group is the first to touch.
  Needs per_mine = 0;  ///< What each mine in the group takes off the state.
  int limit_count = 0;
  std::array<Limit, 8> limits{};
};

struct Plan {
  std::vector<SweepStep> steps;
  std::vector<Cell> cells;
};

/// Makes plans. It is an object only so that its buffers are reused.
class Planner {
 public:
  /// Orders the groups so that few clues are half-filled at once, starting from the last clue.
  ///
  /// A `probe` is a clue whose number is not known. It limits nothing; the lowest four bits of
  /// the state count its mines, so one sweep serves every number that it could show.
  void arrange(const Grid& grid, std::span<const Clue> clues, const Clue* probe, Plan& plan);

 private:
  struct Group {
    std::array<std::uint16_t, 8> clues{};
    int clue_count = 0;
    int size = 0;
    int split_by = -1;   ///< The latest clue to take cells out of this group,
    int split_into = 0;  ///< and the group that they went to.
    int next = -1;       ///< Once it has a step: where its next cell goes in `Plan::cells`.
    bool probed = false;
  };

  struct Progress {
    int room = 0;    ///< Cells that no step has covered yet.
    int shift = -1;  ///< Its place in the state, once begun.
  };

  void split_groups(const Clue& clue, int id);
  void add_steps(const Clue& clue, std::span<const Clue> clues, Plan& plan);
  void add_step(Group& group, std::span<const Clue> clues, Plan& plan);
  int claim_bits(Needs mask);
  int nearest_to_full();

  std::vector<int> group_of_;  ///< By cell. Group 0 holds the cells that no clue has claimed.
  std::vector<Group> groups_;
  std::vector<Progress> progress_;
  std::vector<int> half_filled_;
  Needs free_bits_ = 0;
};

}  // namespace proofsweeper::classic

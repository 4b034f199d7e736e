// A set of cells that finds its first member, in reading order, quickly.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "grid.hpp"

namespace proofsweeper::classic {

class CellSet {
 public:
  explicit CellSet(const Grid& grid) : words_(grid.places() / 64 + 1) {}

  void insert(Cell cell) { words_[cell / 64] |= bit(cell); }
  void erase(Cell cell) { words_[cell / 64] &= ~bit(cell); }
  bool contains(Cell cell) const { return (words_[cell / 64] & bit(cell)) != 0; }

  /// kNoCell if the set is empty.
  Cell first() const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (words_[i] != 0) return static_cast<Cell>(i) * 64 + std::countr_zero(words_[i]);
    }
    return kNoCell;
  }

 private:
  static std::uint64_t bit(Cell cell) { return std::uint64_t{1} << (cell & 63); }

  std::vector<std::uint64_t> words_;
};

}  // namespace proofsweeper::classic

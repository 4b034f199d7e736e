// The board's geometry. A ring of wall around it lets every cell have eight neighbours.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace proofsweeper::classic {

/// A place on the walled board. Cells compare in reading order.
using Cell = int;
inline constexpr Cell kNoCell = -1;

/// One small number for each place on the walled board.
using Bytes = std::vector<std::uint8_t>;

struct Grid {
  int width = 0;
  int height = 0;

  int stride() const { return width + 2; }
  int places() const { return stride() * (height + 2); }
  int area() const { return width * height; }

  Cell at(int row, int column) const { return (row + 1) * stride() + column + 1; }

  /// From and to the indexes that Python uses, row * width + column.
  Cell cell(int index) const { return at(index / width, index % width); }
  int index(Cell cell) const { return (cell / stride() - 1) * width + cell % stride() - 1; }

  std::array<Cell, 8> around(Cell cell) const {
    const Cell above = cell - stride();
    const Cell below = cell + stride();
    return {above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1};
  }

  /// `inside` for the board's cells and `wall` for the ring.
  Bytes filled(std::uint8_t inside, std::uint8_t wall) const;

  /// For every cell at once, how many of its neighbours hold `value`.
  void count_around(const Bytes& values, std::uint8_t value, Bytes& counts) const;
};

}  // namespace proofsweeper::classic

#include "grid.hpp"

#include <algorithm>

namespace proofsweeper::classic {

Bytes Grid::filled(std::uint8_t inside, std::uint8_t wall) const {
  Bytes values(places(), wall);
  for (int row = 0; row < height; ++row) std::fill_n(values.begin() + at(row, 0), width, inside);
  return values;
}

void Grid::count_around(const Bytes& values, std::uint8_t value, Bytes& counts) const {
  counts.resize(places());
  // Plain pointers and a local copy of the grid let the compiler vectorise this loop.
  const Grid grid = *this;
  const std::uint8_t* __restrict in = values.data();
  std::uint8_t* __restrict out = counts.data();
  for (Cell cell = at(0, 0), last = at(height - 1, width - 1); cell <= last; ++cell) {
    std::uint8_t count = 0;
    for (const Cell neighbour : grid.around(cell)) count += in[neighbour] == value;
    out[cell] = count;
  }
}

}  // namespace proofsweeper::classic

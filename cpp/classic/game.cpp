#include "game.hpp"

#include <utility>

namespace proofsweeper::classic {

std::vector<Cell> draw_layout(const Rules& rules, Cell first_click, Stream& stream) {
  Bytes eligible = rules.grid.filled(1, 0);
  eligible[first_click] = 0;
  if (rules.opening) {
    for (const Cell cell : rules.grid.around(first_click)) eligible[cell] = 0;
  }
  std::vector<Cell> pool(eligible.size());
  int size = 0;
  for (Cell cell = 0, end = rules.grid.places(); cell < end; ++cell) {
    pool[size] = cell;
    size += eligible[cell];
  }
  if (rules.mines > size) throw std::invalid_argument("more mines than fit around the first click");
  for (int i = 0; i < rules.mines; ++i) std::swap(pool[i], pool[i + stream.below(size - i)]);
  pool.resize(rules.mines);
  return pool;
}

Game::Game(const Grid& grid)
    : mined_(grid.places()),
      position_{grid, 0, grid.filled(kUnknown, kWall)},
      flags_(grid),
      simple_{CellSet(grid), CellSet(grid)},
      proved_(simple_),
      unsettled_(grid.filled(1, 0)) {
  grid.count_around(unsettled_, 1, unsettled_around_);
}

void Game::lay(const std::vector<Cell>& mines) {
  position_.mines = static_cast<int>(mines.size());
  for (const Cell cell : mines) mined_[cell] = 1;
  position_.grid.count_around(mined_, 1, numbers_);
  missing_around_ = numbers_;
}

void Game::reveal(Cell cell, const CellSet* blocked) {
  ++moves_;
  reveals_.push_back(cell);
  if (mined_[cell]) {
    lost_ = true;
    return;
  }
  open(cell);
  while (!zeros_.empty()) {
    const Cell zero = zeros_.back();
    zeros_.pop_back();
    for (const Cell neighbour : position_.grid.around(zero)) {
      if (!position_.is_playable(neighbour)) continue;
      if (!blocked || !blocked->contains(neighbour)) open(neighbour);
    }
  }
  apply_single_number_rules();
}

void Game::flag(Cell cell) {
  ++moves_;
  flags_.insert(cell);
  simple_.mines.erase(cell);
  proved_.mines.erase(cell);
}

void Game::learn(const Odds& odds) {
  for (const auto* cells : {&odds.frontier, &odds.interior}) {
    for (const Cell cell : *cells) {
      if (odds.risk[cell] == 0) prove(cell, kSafe);
      if (odds.risk[cell] == 1) prove(cell, kMine);
    }
  }
}

void Game::open(Cell cell) {
  ++opened_;
  position_.cells[cell] = numbers_[cell];
  simple_.safe.erase(cell);
  proved_.safe.erase(cell);
  if (unsettled_[cell]) settle(cell, false);
  (numbers_[cell] == 0 ? zeros_ : to_check_).push_back(cell);
}

void Game::prove(Cell cell, std::uint8_t verdict) {
  if (position_.cells[cell] != kUnknown) return;
  position_.cells[cell] = verdict;
  (verdict == kSafe ? proved_.safe : proved_.mines).insert(cell);
}

/// Tells the numbers around a cell that the single-number rules now know what it is.
void Game::settle(Cell cell, bool is_mine) {
  unsettled_[cell] = 0;
  for (const Cell number : position_.grid.around(cell)) {
    const int unsettled = --unsettled_around_[number];
    const int missing = missing_around_[number] -= is_mine;
    if (position_.is_open(number) & (unsettled > 0) & ((missing == 0) | (missing == unsettled))) {
      to_check_.push_back(number);
    }
  }
}

void Game::apply_single_number_rules() {
  while (!to_check_.empty()) {
    const Cell number = to_check_.back();
    to_check_.pop_back();
    const int unsettled = unsettled_around_[number];
    const int missing = missing_around_[number];
    if (unsettled == 0 || (missing != 0 && missing != unsettled)) continue;
    const bool are_mines = missing != 0;
    for (const Cell cell : position_.grid.around(number)) {
      if (!unsettled_[cell]) continue;
      settle(cell, are_mines);
      prove(cell, are_mines ? kMine : kSafe);
      if (!is_flagged(cell)) (are_mines ? simple_.mines : simple_.safe).insert(cell);
    }
  }
}

}  // namespace proofsweeper::classic

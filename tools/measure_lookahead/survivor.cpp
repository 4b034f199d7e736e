#include "survivor.hpp"

namespace proofsweeper::classic {

namespace {

/// Every player compared here is perfect with so few layouts, so its chance need not be sampled.
constexpr double kSolvedLayouts = 200;
constexpr std::int64_t kSolvedBudget = 100'000;

}  // namespace

Survivor::Survivor(const Rules& rules, std::uint64_t seed)
    : stream_(seed, Stream::kBoard),
      game_(rules.grid, draw_layout(rules, first_click(Player::kLookahead, rules), stream_)) {
  game_.reveal(first_click(Player::kLookahead, rules));
}

void Survivor::guess(Cell cell) {
  survival_ *= 1 - odds().risk[cell];
  Position known = position();
  known.cells[cell] = kSafe;
  game_.reveal(cell);
  if (position().is_open(cell)) return;
  lay_again(known);
  if (!position().is_open(cell)) game_.reveal(cell);
}

Survivor Survivor::with_another_layout() {
  Survivor other = *this;
  other.stream_ = Stream(stream_.next(), Stream::kBoard);
  other.lay_again(position());
  other.needs_a_guess();
  return other;
}

bool Survivor::open_a_proved_cell() {
  const Cell safe = game_.proved().safe.first();
  if (safe != kNoCell) game_.reveal(safe);
  return safe != kNoCell;
}

double Survivor::finish(Lookahead& player) {
  while (needs_a_guess()) {
    if (odds().layouts <= kSolvedLayouts) {
      counter_.count(position());
      const auto chance = exact_chance(position(), counter_, kSolvedBudget);
      if (chance) return survival_ * *chance;
    }
    guess(player.recall_or_guess(position()));
  }
  return survival_;
}

void Survivor::lay_again(const Position& known) {
  counter_.count(known);
  const Bytes mined = counter_.draw(known, stream_);
  std::vector<Cell> mines;
  for (Cell cell = 0; cell < known.grid.places(); ++cell) {
    if (mined[cell]) mines.push_back(cell);
  }
  game_ = Game(known.grid, mines);
  for (Cell cell = 0; cell < known.grid.places(); ++cell) {
    if (known.is_open(cell) && !position().is_open(cell)) game_.reveal(cell);
  }
}

}  // namespace proofsweeper::classic

#include "players.hpp"

#include <algorithm>

#include "safest.hpp"

namespace proofsweeper::classic {

namespace {

bool time_to_poll(const Rules& rules, std::int64_t games_played) {
  constexpr int kCellsBetweenPolls = 20'000;
  return (games_played + 1) % (kCellsBetweenPolls / rules.grid.area() + 1) == 0;
}

void flag_proved_mines(Game& game) {
  for (Cell mine; (mine = game.proved().mines.first()) != kNoCell;) game.flag(mine);
}

/// Solver and lookahead differ only in `choose_guess`.
template <typename ChooseGuess>
Result play_proofs_first(Game& game, Counter& counter, ChooseGuess choose_guess) {
  Result result;
  while (play_until_stuck(game, counter)) {
    flag_proved_mines(game);
    ++result.guesses;
    game.reveal(choose_guess());
  }
  return result;
}

Cell random_closed_cell(const Game& game, Stream& stream) {
  const Position& position = game.position();
  int skip = stream.below(position.grid.area() - game.opened() - game.flags());
  for (Cell cell = 0;; ++cell) {
    if (position.is_open(cell) || position.cells[cell] == kWall || game.is_flagged(cell)) continue;
    if (skip-- == 0) return cell;
  }
}

/// The gate's answer to a reveal that was proposed at random.
void play_through_gate(Game& game, Counter& counter, Cell proposal, Result& result) {
  const Position& position = game.position();
  // Like the Python gate, it counts only if earlier proofs do not already give it an answer.
  if (position.cells[proposal] == kUnknown || game.proved().safe.first() == kNoCell) {
    game.learn(counter.count(position));
  }
  Cell played = position.cells[proposal] == kSafe ? proposal : game.proved().safe.first();
  if (played == kNoCell) {
    if (const Cell mine = game.proved().mines.first(); mine != kNoCell) {
      ++result.overrides;
      return game.flag(mine);
    }
    ++result.guesses;
    played = safest_cell(position.grid, counter.odds());
  }
  result.overrides += played != proposal;
  game.reveal(played);
}

Result play_gated(Game& game, Counter& counter, Stream stream) {
  Result result;
  while (!game.over()) {
    if (const Cell safe = game.simple().safe.first(); safe != kNoCell) {
      game.reveal(safe);
    } else if (const Cell mine = game.simple().mines.first(); mine != kNoCell) {
      game.flag(mine);
    } else {
      play_through_gate(game, counter, random_closed_cell(game, stream), result);
    }
  }
  return result;
}

Result play(Player player, const Rules& rules, Cell start, std::uint64_t seed, Counter& counter,
            Lookahead& lookahead) {
  Stream board(seed, Stream::kBoard);
  Game game(rules.grid, draw_layout(rules, start, board));
  game.reveal(start);
  const auto choose_guess = [&] {
    return player == Player::kLookahead ? lookahead.recall_or_guess(game.position())
                                        : safest_cell(rules.grid, counter.odds());
  };
  Result result = player == Player::kGated ? play_gated(game, counter, Stream(seed, Stream::kAgent))
                                           : play_proofs_first(game, counter, choose_guess);
  result.won = game.won();
  result.moves = game.moves();
  result.opened = game.opened();
  return result;
}

}  // namespace

Cell first_click(Player player, const Rules& rules) {
  const Grid& grid = rules.grid;
  if (player != Player::kLookahead || !rules.opening) return grid.at(0, 0);
  return grid.at(std::min(3, (grid.height - 1) / 2), std::min(3, (grid.width - 1) / 2));
}

bool play_until_stuck(Game& game, Counter& counter) {
  while (!game.over()) {
    Cell safe = game.proved().safe.first();
    if (safe == kNoCell) {
      game.learn(counter.count(game.position()));
      safe = game.proved().safe.first();
      if (safe == kNoCell) return true;
    }
    game.reveal(safe);
  }
  return false;
}

std::vector<std::optional<Result>> play_batch(Player player, const Rules& rules, Cell start,
                                              std::uint64_t first_seed, int count, Poll poll) {
  Counter counter;
  thread_local Lookahead lookahead;  // Its book serves the next batch too.
  std::vector<std::optional<Result>> results;
  for (int i = 0; i < count; ++i) {
    if (time_to_poll(rules, i)) poll();
    try {
      results.emplace_back(play(player, rules, start, first_seed + i, counter, lookahead));
    } catch (const Declined&) {
      results.emplace_back();
    }
  }
  return results;
}

std::optional<NoGuess> find_no_guess(const Rules& rules, Cell start, std::uint64_t seed,
                                     std::int64_t attempts, Poll poll) {
  Counter counter;
  Stream board(seed, Stream::kBoard);
  for (std::int64_t attempt = 0; attempt < attempts; ++attempt) {
    if (time_to_poll(rules, attempt)) poll();
    std::vector<Cell> mines = draw_layout(rules, start, board);
    Game game(rules.grid, mines);
    game.reveal(start);
    if (!play_until_stuck(game, counter)) return NoGuess{mines, game.reveals()};
  }
  return std::nullopt;
}

}  // namespace proofsweeper::classic

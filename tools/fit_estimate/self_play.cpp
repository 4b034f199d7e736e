#include "self_play.hpp"

#include <algorithm>

#include "classic/players.hpp"
#include "classic/shortlist.hpp"

namespace proofsweeper::classic {

namespace {

/// How far a target trusts what happened later, rather than the estimate one step on. A guess
/// needs little of that: the search has already averaged over its outcomes.
constexpr float kLambda = 0.8f;
constexpr float kGuessLambda = 0.1f;

/// For the same reason its target has little noise, and counts for more.
constexpr float kWeightOfAGuess = 4;

constexpr int kSideLines = 8;
constexpr int kSideLineWaves = 5;
constexpr int kSearchSideOneIn = 4;
constexpr int kExploreOneIn = 6;
constexpr int kKeepEasyOneIn = 3;

/// A cheap player: more games teach more than better ones.
Tuning for_fitting(const Network& network) {
  Tuning tuning;
  tuning.endgame_layouts = 800;
  tuning.endgame_budget = 400'000;
  tuning.guesses = {6, 5, 0.84};
  tuning.early.finalists = tuning.late.finalists = 1;
  tuning.network = &network;
  return tuning;
}

/// Opens the cells that are proved safe now, but not those that they prove in turn.
void open_wave(Game& game) {
  CellSet wave = game.proved().safe;
  for (Cell cell; (cell = wave.first()) != kNoCell; wave.erase(cell)) {
    if (!game.position().is_open(cell)) game.reveal(cell);
  }
}

}  // namespace

SelfPlay::SelfPlay(Learner& learner)
    : learner_(learner),
      tuning_(for_fitting(learner.network())),
      lookahead_(tuning_),
      side_lookahead_(tuning_) {}

SelfPlay::Visit SelfPlay::visit(Game& game) {
  const Odds& odds = counter_.count(game.position());
  game.learn(odds);
  const Sketch& sketch = sketcher_.draw(game.position().grid, odds);
  return {sketch, std::min(estimate(learner_.network(), sketch).chance, 1.0f)};
}

void SelfPlay::play(const Rules& rules, std::uint64_t seed) {
  Stream board(seed, Stream::kBoard);
  const Cell start = first_click(Player::kLookahead, rules);
  Game game(rules.grid, draw_layout(rules, start, board));
  game.reveal(start);

  std::vector<Visit> visits;
  while (!game.over()) {
    Visit& here = visits.emplace_back(visit(game));
    if (here.sketch.has_safe_cell) {
      open_wave(game);
    } else {
      game.reveal(guess(game, here));
    }
  }

  if (!game.won()) visits.back().followed = false;

  // A guess is scored by its expectation, so whether it happened to hit a mine adds no noise.
  float next_estimate = 1;
  float next_target = 1;
  for (auto here = visits.rbegin(); here != visits.rend(); ++here) {
    const bool guessed = here->searched >= 0;
    const float expected = guessed ? here->searched : next_estimate;
    const float surprise = here->followed ? next_target - next_estimate : 0;
    next_target = expected + (guessed ? kGuessLambda : kLambda) * surprise;
    next_estimate = here->estimate;
    if (guessed || one_in(kKeepEasyOneIn)) teach(here->sketch, next_target);
  }
}

void SelfPlay::teach(const Sketch& sketch, float chance) {
  learner_.remember({sketch, chance, sketch.has_safe_cell ? 1 : kWeightOfAGuess});
}

SelfPlay::Searched SelfPlay::search(Lookahead& lookahead, const Position& position) const {
  const Guess best = lookahead.guess(position);
  Forecaster& forecaster = lookahead.forecaster();
  if (best.method != Method::kEndgame) {
    return {best, static_cast<float>(forecaster.first_look(position, best.cell).win)};
  }
  const Region region = split_into_regions(position, forecaster.counter()).front();
  return {best, static_cast<float>(try_endgame(position.grid, region, tuning_)->chance())};
}

/// Searches the position, learns from some other guesses, and now and then plays one of those:
/// the estimate has to judge the positions that poor guesses lead to as well.
Cell SelfPlay::guess(const Game& game, Visit& here) {
  const Position& position = game.position();
  const auto [best, chance] = search(lookahead_, position);
  here.searched = chance;
  here.followed = best.method != Method::kEndgame;

  const std::vector<Cell> cells =
      shortlist(position.grid, lookahead_.forecaster().counter().odds(), Tuning{}.guesses);
  const int size = static_cast<int>(cells.size());
  for (const Cell cell : cells) {
    if (stream_.below(size) < kSideLines) try_side_line(game, cell);
  }
  if (!one_in(kExploreOneIn)) return best.cell;
  here.followed = false;
  return cells[std::min(stream_.below(size), stream_.below(size))];
}

/// Opens another cell in a copy of the game. If it is safe, the position that the search saw
/// behind it becomes an example.
void SelfPlay::try_side_line(const Game& game, Cell cell) {
  Game line = game;
  line.reveal(cell);
  if (line.over()) return;

  const Position& before = game.position();
  Counter& counter = lookahead_.forecaster().counter();
  counter.probe(before, cell);
  const Odds& odds =
      counter.suppose(line.position().cells[cell] - before.count_around(cell, kMine));
  const Sketch sketch = sketcher_.draw(before.grid, odds);
  line.learn(odds);
  if (sketch.has_safe_cell) {
    teach(sketch, play_on(line, kSideLineWaves));
  } else if (one_in(kSearchSideOneIn)) {
    teach(sketch, search(side_lookahead_, line.position()).chance);
  }
}

/// What a position with a safe cell turns out to be worth, a few waves later.
float SelfPlay::play_on(Game& game, int waves) {
  open_wave(game);
  if (game.over()) return 1;
  const Visit next = visit(game);
  if (waves == 1 || !next.sketch.has_safe_cell) return next.estimate;
  return next.estimate + kLambda * (play_on(game, waves - 1) - next.estimate);
}

}  // namespace proofsweeper::classic

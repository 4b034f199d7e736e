#include "bindings.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <string>
#include <tuple>

#include "advice.hpp"
#include "players.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace proofsweeper::classic {

namespace {

constexpr int kLongestSide = 256;

void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

Rules checked_rules(int width, int height, int mines, bool opening) {
  require(std::min(width, height) >= 1 && std::max(width, height) <= kLongestSide,
          "a board has 1 to 256 cells a side");
  require(mines >= 0 && mines <= width * height, "the mines do not fit on the board");
  return {{width, height}, mines, opening};
}

Cell checked_cell(const Grid& grid, int index) {
  require(index >= 0 && index < grid.area(), "the start is outside the board");
  return grid.cell(index);
}

Player player_named(const std::string& name) {
  if (name == "solver") return Player::kSolver;
  if (name == "gated") return Player::kGated;
  require(name == "lookahead", "the kernel plays only solver, gated and lookahead");
  return Player::kLookahead;
}

/// Lets Ctrl-C through while the GIL is released.
void heed_signals() {
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

using Row = std::tuple<std::string, int, int, int, int>;

std::vector<std::optional<Row>> play_rows(const std::string& name, int width, int height, int mines,
                                          bool opening, int start, std::uint64_t first_seed,
                                          int count) {
  const Player player = player_named(name);
  const Rules rules = checked_rules(width, height, mines, opening);
  const Cell first = start == -1 ? first_click(player, rules) : checked_cell(rules.grid, start);
  require(count >= 0, "the number of games is negative");
  std::vector<std::optional<Row>> rows;
  for (const std::optional<Result>& game :
       play_batch(player, rules, first, first_seed, count, heed_signals)) {
    std::optional<Row>& row = rows.emplace_back();
    if (!game) continue;
    row = {game->won ? "won" : "lost", game->moves, game->guesses, game->overrides, game->opened};
  }
  return rows;
}

using Indexes = std::vector<int>;

std::optional<std::pair<Indexes, Indexes>> no_guess_indexes(int width, int height, int mines,
                                                            int start, std::uint64_t seed,
                                                            std::int64_t attempts) {
  const Rules rules = checked_rules(width, height, mines, true);
  require(attempts >= 0, "the number of attempts is negative");
  auto found = find_no_guess(rules, checked_cell(rules.grid, start), seed, attempts, heed_signals);
  if (!found) return std::nullopt;
  for (int& mine : found->mines) mine = rules.grid.index(mine);
  for (int& reveal : found->reveals) reveal = rules.grid.index(reveal);
  return std::pair(found->mines, found->reveals);
}

/// Advice in Python's terms: indexes, names and pairs.
struct Choice {
  int cell;
  int safest;
  std::string method;
  std::vector<std::pair<int, int>> regions;
  bool solved;
  std::optional<int> safest_wins;
  Outlook outlook;
  Outlook safest_outlook;
};

Choice choose_guess(int width, int height, int mines, const std::vector<int>& labels) {
  const Grid grid = checked_rules(width, height, mines, false).grid;
  require(std::ssize(labels) == grid.area(), "there must be one label for each cell");
  require(
      std::ranges::all_of(labels, [](int label) { return label >= kClosedLabel && label <= 8; }),
      "a label is 0 to 8, or -1 for a closed cell");
  const Advice advice = advise(grid, mines, labels);

  constexpr std::array kMethodNames{"pocket", "endgame", "twin", "estimate"};
  Choice choice{grid.index(advice.cell),
                grid.index(advice.safest),
                advice.method ? kMethodNames[static_cast<int>(*advice.method)] : "proved",
                {},
                advice.solved,
                {},
                advice.outlook,
                advice.safest_outlook};
  for (const Solution& region : advice.solutions) {
    choice.regions.emplace_back(region.wins, region.layouts);
  }
  if (advice.from_safest) choice.safest_wins = advice.from_safest->wins;
  return choice;
}

}  // namespace

void bind(nb::module_& module) {
  const nb::exception<Declined> declined(module, "Declined");
  nb::class_<Outlook>(module, "Outlook")
      .def_ro("win", &Outlook::win)
      .def_ro("progress", &Outlook::progress);
  nb::class_<Choice>(module, "Choice")
      .def_ro("cell", &Choice::cell)
      .def_ro("safest", &Choice::safest)
      .def_ro("method", &Choice::method)
      .def_ro("regions", &Choice::regions)
      .def_ro("solved", &Choice::solved)
      .def_ro("safest_wins", &Choice::safest_wins)
      .def_ro("outlook", &Choice::outlook)
      .def_ro("safest_outlook", &Choice::safest_outlook);

  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.def("play_batch", play_rows, "player"_a, "width"_a, "height"_a, "mines"_a, "opening"_a,
             "start"_a, "first_seed"_a, "count"_a, without_gil);
  module.def("find_no_guess", no_guess_indexes, "width"_a, "height"_a, "mines"_a, "start"_a,
             "seed"_a, "attempts"_a, without_gil);
  module.def("choose_guess", choose_guess, "width"_a, "height"_a, "mines"_a, "labels"_a,
             without_gil);
}

}  // namespace proofsweeper::classic

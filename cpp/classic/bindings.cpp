#include "bindings.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <string>
#include <tuple>

#include "advice.hpp"
#include "players.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace proofsweeper::classic {

namespace {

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

Advice advise_on(int width, int height, int mines, const Indexes& labels, const Indexes& asked,
                 bool patient) {
  return advise(checked_rules(width, height, mines, false).grid, mines, labels, asked, patient);
}

/// `shown` is a view's own dictionary, since making a list of it would cost more than the count.
std::tuple<Indexes, std::vector<double>, double> risks_on(int width, int height, int mines,
                                                          const nb::dict& shown) {
  const Grid grid = checked_rules(width, height, mines, false).grid;
  Indexes labels(grid.area(), kClosedLabel);
  for (const auto [cell, label] : shown) {
    require(nb::isinstance<nb::tuple>(cell) && nb::len(cell) == 2, "a cell is a row and a column");
    const auto place = nb::borrow<nb::tuple>(cell);
    const int row = nb::cast<int>(place[0]), column = nb::cast<int>(place[1]);
    require(row >= 0 && row < height && column >= 0 && column < width, "a cell is off the board");
    const auto text = nb::cast<std::string_view>(label);
    require(text.size() == 1 && text[0] >= '0', "a label is one digit");
    labels[row * width + column] = text[0] - '0';
  }
  const nb::gil_scoped_release released;
  Risks found = count_risks(read_position(grid, mines, labels));
  return {std::move(found.indexes), std::move(found.risks), found.of_the_rest};
}

}  // namespace

void bind(nb::module_& module) {
  const nb::exception<Declined> declined(module, "Declined");
  nb::class_<Outlook>(module, "Outlook")
      .def_ro("win", &Outlook::win)
      .def_ro("progress", &Outlook::progress)
      .def_ro("regions", &Outlook::regions)
      .def_ro("exact", &Outlook::exact)
      .def_ro("ran_out", &Outlook::ran_out);
  nb::class_<Advice>(module, "Advice")
      .def_ro("cell", &Advice::cell)
      .def_ro("method", &Advice::method)
      .def_ro("outlook", &Advice::outlook)
      .def_ro("contenders", &Advice::contenders)
      .def_ro("outlooks", &Advice::outlooks);

  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.def("play_batch", play_rows, "player"_a, "width"_a, "height"_a, "mines"_a, "opening"_a,
             "start"_a, "first_seed"_a, "count"_a, without_gil);
  module.def("find_no_guess", no_guess_indexes, "width"_a, "height"_a, "mines"_a, "start"_a,
             "seed"_a, "attempts"_a, without_gil);
  module.def("classic_risks", risks_on, "width"_a, "height"_a, "mines"_a, "shown"_a);
  module.def("advise", advise_on, "width"_a, "height"_a, "mines"_a, "labels"_a, "asked"_a,
             "patient"_a, without_gil);
}

}  // namespace proofsweeper::classic

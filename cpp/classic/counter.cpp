#include "counter.hpp"

#include <algorithm>
#include <cmath>

namespace proofsweeper::classic {

namespace {

Clue unknown_neighbours(const Position& position, Cell cell) {
  Clue clue;
  for (const Cell neighbour : position.grid.around(cell)) {
    if (position.cells[neighbour] == kUnknown) clue.add(neighbour);
  }
  return clue;
}

Clue without(const Clue& clue, Cell opened) {
  Clue rest{.need = clue.need};
  for (const Cell cell : clue.cells()) {
    if (cell != opened) rest.add(cell);
  }
  return rest;
}

}  // namespace

const Odds& Counter::count(const Position& position) {
  find_components(position);
  list_zones(position);

  int fewest = 0;
  int most = 0;
  sweeps_.clear();
  for (Component& component : std::span(components_).first(component_count_)) {
    Sweep& sweep = component.sweep;
    planner_.arrange(position.grid, component.clues, nullptr, sweep.plan);
    sweep.run();
    if (!sweep.select(0)) throw Impossible();
    fewest += sweep.ways().fewest;
    most += sweep.ways().most();
    sweeps_.push_back(&sweep);
  }
  const int interior = static_cast<int>(odds_.interior.size());
  combiner_.set_interior(interior, odds_.mines - most, odds_.mines - fewest);
  if (!combiner_.combine(sweeps_, odds_)) throw Impossible();
  return odds_;
}

Bytes Counter::draw(const Position& position, Stream& stream) const {
  Bytes mined(position.cells.size());
  std::ranges::transform(position.cells, mined.begin(), [](int held) { return held == kMine; });
  combiner_.draw(sweeps_, odds_, stream, mined);
  return mined;
}

void Counter::find_components(const Position& position) {
  const Grid& grid = position.grid;
  grid.count_around(position.cells, kUnknown, unknown_around_);
  grid.count_around(position.cells, kMine, mines_around_);
  component_of_.assign(grid.places(), -1);
  component_count_ = 0;
  for (Cell cell = 0, end = grid.places(); cell < end; ++cell) {
    if (position.is_open(cell) & (unknown_around_[cell] > 0)) gather_component(position, cell);
  }
}

/// Breadth first, which leaves a clue at the component's far end last: the place to start a sweep.
void Counter::gather_component(const Position& position, Cell first_clue) {
  const int id = component_count_++;
  if (id == std::ssize(components_)) components_.emplace_back();
  std::vector<Clue>& clues = components_[id].clues;
  clues.clear();
  queue_.assign(1, first_clue);
  unknown_around_[first_clue] = 0;
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const Cell number = queue_[next];
    Clue& clue = clues.emplace_back(unknown_neighbours(position, number));
    clue.need = position.cells[number] - mines_around_[number];
    for (const Cell cell : clue.cells()) {
      if (component_of_[cell] == id) continue;
      component_of_[cell] = id;
      for (const Cell other : position.grid.around(cell)) {
        if (position.is_open(other) & (unknown_around_[other] > 0)) {
          unknown_around_[other] = 0;
          queue_.push_back(other);
        }
      }
    }
  }
}

void Counter::list_zones(const Position& position) {
  const int places = position.grid.places();
  odds_.risk.resize(places);
  odds_.zone.assign(places, kSettled);
  odds_.frontier.clear();
  odds_.interior.clear();
  odds_.mines = position.mines - static_cast<int>(std::ranges::count(position.cells, kMine));
  for (Cell cell = 0; cell < places; ++cell) odds_.risk[cell] = position.cells[cell] >= kMine;
  for (Cell cell = 0; cell < places; ++cell) {
    if (!position.is_playable(cell)) continue;
    const bool inside = position.cells[cell] == kUnknown && component_of_[cell] < 0;
    odds_.zone[cell] = inside ? kInterior : kFrontier;
    (inside ? odds_.interior : odds_.frontier).push_back(cell);
  }
}

Shares Counter::probe(const Position& position, Cell cell) {
  const Clue probe = unknown_neighbours(position, cell);
  open_in_supposed(cell, probe);

  int fewest = 0;
  int most = 0;
  sweeps_.clear();
  probed_.clues.clear();
  for (int id = 0; id < component_count_; ++id) {
    Component& component = components_[id];
    const auto inside = [&](Cell other) { return component_of_[other] == id; };
    if (inside(cell) || std::ranges::any_of(probe.cells(), inside)) {
      for (const Clue& clue : component.clues) probed_.clues.push_back(without(clue, cell));
    } else {
      fewest += component.sweep.ways().fewest;
      most += component.sweep.ways().most();
      sweeps_.push_back(&component.sweep);
    }
  }

  Sweep& sweep = probed_.sweep;
  planner_.arrange(position.grid, probed_.clues, &probe, sweep.plan);
  sweep.run();
  sweeps_.push_back(&sweep);

  // One table for every number, so that their weights compare.
  int own_fewest = supposed_.mines;
  int own_most = 0;
  for (int mines = 0; mines <= probe.size; ++mines) {
    if (!sweep.select(mines)) continue;
    own_fewest = std::min(own_fewest, sweep.ways().fewest);
    own_most = std::max(own_most, sweep.ways().most());
  }
  combiner_.set_interior(static_cast<int>(supposed_.interior.size()),
                         supposed_.mines - most - own_most, supposed_.mines - fewest - own_fewest);
  return weigh_numbers(probe.size);
}

Shares Counter::weigh_numbers(int most) {
  Shares shares{};
  double total = 0;
  for (int mines = 0; mines <= most; ++mines) {
    if (probed_.sweep.select(mines)) shares[mines] = combiner_.weight(sweeps_, supposed_.mines);
    total += shares[mines];
  }
  if (!std::isfinite(total)) throw Declined("too many layouts for floating point");
  for (double& share : shares) share /= total;
  return shares;
}

void Counter::open_in_supposed(Cell cell, const Clue& probe) {
  supposed_ = odds_;
  supposed_.risk[cell] = 0;
  supposed_.zone[cell] = kSettled;
  std::erase(supposed_.frontier, cell);
  for (const Cell neighbour : probe.cells()) {
    if (supposed_.zone[neighbour] == kInterior) supposed_.frontier.push_back(neighbour);
    supposed_.zone[neighbour] = kFrontier;
  }
  std::erase_if(supposed_.interior, [&](Cell other) { return supposed_.zone[other] != kInterior; });
}

const Odds& Counter::suppose(int mines) {
  if (!probed_.sweep.select(mines) || !combiner_.combine(sweeps_, supposed_)) throw Impossible();
  return supposed_;
}

}  // namespace proofsweeper::classic

#include "sketch.hpp"

#include <algorithm>
#include <cmath>

namespace proofsweeper::classic {

namespace {

constexpr int kNookNeighbours = 3;

/// Risks too small to matter become zero, which keeps slow denormal floats out of the products.
float rough(double risk) { return risk < 1e-4 ? 0.0f : static_cast<float>(risk); }

/// Maps [0, infinity) into [0, 1), and `half` to one half.
float saturate(float value, float half) { return value / (value + half); }

bool is_undecided(const Odds& odds, Cell cell) {
  return odds.risk[cell] > 0 && odds.risk[cell] < 1;
}

/// Sums and products over a cell's neighbours, as if they were independent.
struct Surroundings {
  float interior = 0;  ///< Undecided and in the interior.
  float frontier = 0;  ///< Undecided and on the frontier.
  float safe = 0;      ///< Closed and proved safe.
  float alike = 0;     ///< Undecided, with the cell's own risk.
  float opposite = 0;  ///< Undecided, with the risk that the cell lacks.
  float barred = 0;    ///< Proved mines and walls.
  float expected = 0;  ///< Mines expected among the frontier neighbours,
  float variance = 0;  ///< and their variance.
  float all_clear = 1;
  float all_mined = 1;
  float least_risk = 1;
};

Surroundings look_around(const Grid& grid, const Odds& odds, Cell cell) {
  Surroundings near;
  for (const Cell neighbour : grid.around(cell)) {
    const double exact = odds.risk[neighbour];
    near.barred += exact == 1;
    if (odds.zone[neighbour] == kSettled || exact == 1) continue;
    const float risk = rough(exact);
    const float undecided = exact > 0;
    const float frontier = odds.zone[neighbour] == kFrontier ? undecided : 0;
    near.interior += undecided - frontier;
    near.frontier += frontier;
    near.safe += 1 - undecided;
    near.alike += std::abs(exact - odds.risk[cell]) < 1e-9 ? frontier : 0;
    near.opposite += std::abs(exact + odds.risk[cell] - 1) < 1e-9 ? frontier : 0;
    near.expected += frontier * risk;
    near.variance += frontier * risk * (1 - risk);
    near.all_clear *= 1 - risk;
    near.all_mined *= risk;
    near.least_risk = std::min(near.least_risk, risk);
  }
  return near;
}

/// How hard a cell is to tell from the one beside it, going by the six cells that touch just one
/// of the two.
struct Pairing {
  float toss = 0;  ///< See coin_toss_chance.
  /// The chance that no closed cell will ever tell them apart. An open number may, but such pairs
  /// link up into long coin tosses.
  float blind = 0;
};

inline Pairing pair_up(const Grid& grid, const Odds& odds, Cell cell, int step) {
  if (!is_undecided(odds, cell + step)) return {};
  const int across = std::abs(step) == 1 ? grid.stride() : 1;
  double walled_in = 1;
  double blind = 1;
  for (const Cell end : {cell - step, cell + 2 * step}) {
    for (const Cell flank : {end - across, end, end + across}) {
      walled_in *= odds.risk[flank];
      blind *= std::max<double>(odds.risk[flank], odds.zone[flank] == kSettled);
    }
  }
  const double risk = odds.risk[cell];
  const double one_mine =
      odds.zone[cell] == kInterior ? 2 * risk * (1 - risk) : 2 * std::min(risk, 1 - risk);
  return {rough(walled_in * one_mine), rough(blind)};
}

/// What the cells add up to.
struct Totals {
  int safe = 0;
  int undecided = 0;
  float expected = 0;
  float tosses_survived = 1;
  std::array<float, 3> least_risks{1, 1, 1};

  void rank(float risk) {
    for (float& least : least_risks) {
      const float larger = std::max(least, risk);
      least = std::min(least, risk);
      risk = larger;
    }
  }
};

CellTraits describe(const Grid& grid, const Odds& odds, Cell cell, const Island* island,
                    Totals& totals) {
  const Surroundings near = look_around(grid, odds, cell);
  const float risk = rough(odds.risk[cell]);
  const bool safe = odds.risk[cell] == 0;
  float toss = 0;
  float blind = 0;
  if (!safe) {
    for (const int step : {1, grid.stride(), -1, -grid.stride()}) {
      const Pairing pairing = pair_up(grid, odds, cell, step);
      toss = std::max(toss, pairing.toss);
      blind = std::max(blind, pairing.blind);
      if (step > 0) totals.tosses_survived *= 1 - pairing.toss / 2;
    }
  }
  // Neighbours whose risks add up to a whole number usually hold exactly that many mines.
  const float fraction = near.expected - static_cast<float>(static_cast<int>(near.expected + 0.5f));
  const bool whole = std::abs(fraction) < 1e-4f;
  return {
      safe ? 1.0f : 0.0f,
      2 * risk,
      safe ? 0 : std::max(0.0f, 1 - 4 * risk),
      odds.zone[cell] == kInterior ? 1.0f : 0.0f,
      near.interior / 3,
      near.frontier / 3,
      near.safe / 2,
      near.alike / 2,
      near.expected,
      2 * near.variance,
      near.all_clear,
      near.all_mined,
      near.least_risk,
      whole ? 1.0f : 0.0f,
      whole && near.interior == 0 ? 1.0f : 0.0f,
      2 * toss,
      island && island->has_safe_cell ? 1.0f : 0.0f,
      island ? island->seclusion() : 0,
      island && !safe && odds.risk[cell] < island->least_risk + 1e-9 ? 1.0f : 0.0f,
      island ? 2 / static_cast<float>(island->cells + 1) : 0,
      blind,
      std::max(blind, near.all_mined) * 2 * std::min(risk, 1 - risk),
      near.opposite / 2,
      near.barred / 4,
  };
}

std::array<float, kBoardTraits> describe_board(const Odds& odds, const Totals& totals,
                                               const Islands& islands) {
  const auto interior = static_cast<float>(odds.interior.size());
  const float interior_risk = interior > 0 ? rough(odds.risk[odds.interior.front()]) : 0;
  const float interior_mines = interior * interior_risk;
  const float undecided = static_cast<float>(totals.undecided) + interior;
  // The binary logarithm, in straight pieces: unlike std::log2 it is the same on every platform.
  int exponent = 0;
  const double mantissa = std::frexp(std::min(odds.layouts, 0x1p40), &exponent);
  const auto bits = static_cast<float>(exponent + 2 * mantissa - 2);
  const float stuck = totals.safe == 0;
  float sealed_toll = 0;
  float likely_toll = 0;
  float outlook = 0;
  for (const Island& island : islands.all()) {
    if (island.has_safe_cell) {
      outlook = std::max(outlook, 1 - island.seclusion());
    } else {
      likely_toll += rough(island.least_risk) * island.seclusion();
      if (island.exposure == 0) sealed_toll += rough(island.least_risk);
    }
  }
  return {
      stuck,
      saturate(static_cast<float>(totals.safe), 2),
      stuck * 4 * totals.least_risks[0],
      stuck * 4 * totals.least_risks[1],
      4 * totals.least_risks[0],
      4 * totals.least_risks[1],
      2 * totals.least_risks[2],
      4 * interior_risk,
      saturate(interior, 3),
      saturate(interior, 20),
      2 * saturate(interior_mines, 50),
      2 * saturate(static_cast<float>(totals.undecided), 30),
      4 * (totals.expected + interior_mines) / (undecided + 1),
      bits / 20,
      saturate(bits, 4),
      2 * (1 - totals.tosses_survived),
      4 * saturate(sealed_toll, 2),
      4 * saturate(likely_toll, 2),
      outlook,
      2 * saturate(static_cast<float>(islands.all().size()), 3),
      2 * saturate(totals.expected + interior_mines, 8),
      saturate(interior_mines, 1),
      2 * saturate(undecided, 16),
      2 * bits / (undecided + 1),
  };
}

}  // namespace

float coin_toss_chance(const Grid& grid, const Odds& odds, Cell cell, int step) {
  return pair_up(grid, odds, cell, step).toss;
}

const Sketch& Sketcher::draw(const Grid& grid, const Odds& odds) {
  Totals totals;
  sketch_.cells.clear();
  grid.count_around(odds.zone, kInterior, interior_around_);
  islands_.find(grid, odds, interior_around_);
  for (const Cell cell : odds.frontier) {
    if (odds.risk[cell] == 1) continue;
    sketch_.cells.push_back(describe(grid, odds, cell, &islands_.of(cell), totals));
    if (odds.risk[cell] == 0) {
      ++totals.safe;
    } else {
      ++totals.undecided;
      totals.expected += rough(odds.risk[cell]);
      totals.rank(rough(odds.risk[cell]));
    }
  }
  if (!odds.interior.empty() && is_undecided(odds, odds.interior.front())) {
    totals.rank(rough(odds.risk[odds.interior.front()]));
    for (const Cell cell : odds.interior) {
      if (interior_around_[cell] > kNookNeighbours) continue;
      sketch_.cells.push_back(describe(grid, odds, cell, nullptr, totals));
    }
  } else if (!odds.interior.empty() && odds.risk[odds.interior.front()] == 0) {
    totals.safe += static_cast<int>(odds.interior.size());
  }

  sketch_.board = describe_board(odds, totals, islands_);
  sketch_.has_safe_cell = totals.safe > 0;
  // The next guess may itself be one of the coin tosses, so it must not be charged twice.
  const float next_move = sketch_.has_safe_cell ? 1 : 1 - totals.least_risks[0];
  sketch_.baseline = totals.tosses_survived * std::max(next_move, 0.8f);
  return sketch_;
}

}  // namespace proofsweeper::classic

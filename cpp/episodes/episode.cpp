#include "episode.hpp"

#include <algorithm>

namespace proofsweeper::episodes {

using namespace classic;

namespace {

// What an observation holds for a cell that shows no number.
constexpr std::int8_t kClosed = -1;
constexpr std::int8_t kFlag = -2;
constexpr std::int8_t kExploded = -4;

// The reward for proved moves.
constexpr double kProved = 1;
constexpr double kForced = 0;
constexpr double kWasted = -1;

bool is_closed(std::int8_t code) { return (code == kClosed) | (code == kFlag); }

}  // namespace

Episode::Episode(const Settings& settings)
    : settings_(settings),
      game_(settings.blank_game),
      flags_(settings.no_cells),
      paid_flags_(settings.no_cells),
      codes_(settings.rules.grid.area(), kClosed),
      risks_(settings.risk_info ? codes_.size() : 0) {}

void Episode::reset(std::uint64_t seed) {
  seed_ = seed;
  actions_.clear();
  report_ = {};
  laid_ = false;
  flags_ = paid_flags_ = settings_.no_cells;
  flag_count_ = 0;
  std::ranges::fill(codes_, kClosed);
  std::ranges::fill(risks_, 0.0);
}

void Episode::step(int action, Counter& counter) {
  actions_.push_back(action);
  const int area = settings_.rules.grid.area();
  const bool toggles = action >= area;
  const int index = toggles ? action - area : action;
  report_.legal = is_legal(index, toggles);
  if (settings_.risk_info) price(index, report_.legal && !toggles);

  double worth = kWasted;
  if (report_.legal && toggles) {
    if (settings_.proved_reward) worth = worth_of_toggle(index, counter);
    toggle_flag(index);
  } else if (report_.legal) {
    if (settings_.proved_reward) worth = worth_of_reveal(index, counter);
    reveal(index);
  }

  const bool ended = report_.won || report_.lost;
  report_.reward = settings_.proved_reward ? worth : report_.won - report_.lost;
  report_.truncated = !ended && std::ssize(actions_) >= settings_.move_limit;
  if (ended) {
    std::ranges::fill(risks_, 0.0);
  } else if (settings_.risk_info && laid_) {
    count(counter);
  }
}

void Episode::write_mask(std::int8_t* mask) const {
  mask = std::ranges::transform(codes_, mask, [](auto code) { return code == kClosed; }).out;
  if (settings_.reveal_only) return;
  if (flag_count_ < settings_.flag_limit) {
    std::ranges::transform(codes_, mask, [](auto code) { return is_closed(code); });
  } else {
    std::ranges::transform(codes_, mask, [](auto code) { return code == kFlag; });
  }
}

bool Episode::is_legal(int index, bool toggles) const {
  if (codes_[index] == kFlag) return toggles;
  return codes_[index] == kClosed && (!toggles || flag_count_ < settings_.flag_limit);
}

double Episode::worth_of_reveal(int index, Counter& counter) {
  const std::uint8_t known = verdict(index, counter);
  if (known == kSafe) return kProved;
  return known == kUnknown && game_.proved().safe.first() == kNoCell ? kForced : kWasted;
}

double Episode::worth_of_toggle(int index, Counter& counter) {
  const Cell cell = settings_.rules.grid.cell(index);
  if (flags_.contains(cell) || paid_flags_.contains(cell)) return kWasted;
  if (verdict(index, counter) != kMine) return kWasted;
  paid_flags_.insert(cell);
  return kProved;
}

/// kSafe, kMine or kUnknown. It counts only if earlier proofs leave the cell open to doubt.
std::uint8_t Episode::verdict(int index, Counter& counter) {
  if (!laid_) return kSafe;
  const Cell cell = settings_.rules.grid.cell(index);
  if (game_.position().cells[cell] == kUnknown) count(counter);
  return game_.position().cells[cell];
}

void Episode::count(Counter& counter) {
  if (counted_) return;
  const Odds& odds = counter.count(game_.position());
  game_.learn(odds);
  counted_ = true;
  if (!settings_.risk_info) return;
  const Grid& grid = settings_.rules.grid;
  for (int row = 0; row < grid.height; ++row) {
    std::copy_n(&odds.risk[grid.at(row, 0)], grid.width, &risks_[row * grid.width]);
  }
}

void Episode::price(int index, bool reveals) {
  report_.risk = reveals ? risks_[index] : 0;
  report_.least_risk = 1;
  for (std::size_t i = 0; i < codes_.size(); ++i) {
    if (is_closed(codes_[i])) report_.least_risk = std::min(report_.least_risk, risks_[i]);
  }
}

void Episode::reveal(int index) {
  const Rules& rules = settings_.rules;
  const Grid& grid = rules.grid;
  const Cell cell = grid.cell(index);
  if (!laid_) {
    Stream stream(seed_, Stream::kBoard);
    game_ = settings_.blank_game;
    game_.lay(draw_layout(rules, cell, stream));
    laid_ = true;
  }
  const int opened_before = game_.opened();
  game_.reveal(cell, &flags_);
  counted_ = false;
  report_.won = game_.won();
  report_.lost = game_.over() && !report_.won;
  report_.score = static_cast<double>(game_.opened()) / (grid.area() - rules.mines);

  const Bytes& cells = game_.position().cells;
  codes_[index] = report_.lost ? kExploded : static_cast<std::int8_t>(cells[cell]);
  if (game_.opened() <= opened_before + 1) return;
  for (int row = 0; row < grid.height; ++row) {
    const std::uint8_t* numbers = &cells[grid.at(row, 0)];
    std::int8_t* codes = &codes_[row * grid.width];
    for (int column = 0, width = grid.width; column < width; ++column) {
      if (numbers[column] < kUnknown) codes[column] = static_cast<std::int8_t>(numbers[column]);
    }
  }
}

void Episode::toggle_flag(int index) {
  const Cell cell = settings_.rules.grid.cell(index);
  if (flags_.contains(cell)) {
    flags_.erase(cell);
    --flag_count_;
    codes_[index] = kClosed;
  } else {
    flags_.insert(cell);
    ++flag_count_;
    codes_[index] = kFlag;
  }
}

}  // namespace proofsweeper::episodes

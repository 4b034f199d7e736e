// One episode of the Gymnasium environment under classic rules. It mirrors gym/env.py.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "../classic/counter.hpp"
#include "../classic/game.hpp"

namespace proofsweeper::episodes {

struct Settings {
  classic::Rules rules;
  int flag_limit = 0;
  std::int64_t move_limit = 0;
  bool reveal_only = false;
  bool proved_reward = false;
  bool risk_info = false;

  classic::Game blank_game{rules.grid};
  classic::CellSet no_cells{rules.grid};

  int actions() const { return rules.grid.area() * (reveal_only ? 1 : 2); }
};

/// What a step came to. The risks are those before the move, and are set only with `risk_info`.
struct Report {
  double reward = 0;
  double score = 0;
  double risk = 0;
  double least_risk = 0;
  bool legal = false;
  bool won = false;
  bool lost = false;
  bool truncated = false;
};

class Episode {
 public:
  /// The settings must outlive it.
  explicit Episode(const Settings& settings);

  void reset(std::uint64_t seed);

  /// Throws Declined, and is then of no use until it is reset.
  void step(int action, classic::Counter& counter);

  std::uint64_t seed() const { return seed_; }
  const std::vector<int>& actions() const { return actions_; }
  const Report& report() const { return report_; }
  std::span<const std::int8_t> codes() const { return codes_; }
  std::span<const double> risks() const { return risks_; }
  void write_mask(std::int8_t* mask) const;

 private:
  bool is_legal(int index, bool toggles) const;
  double worth_of_reveal(int index, classic::Counter& counter);
  double worth_of_toggle(int index, classic::Counter& counter);
  std::uint8_t verdict(int index, classic::Counter& counter);
  void count(classic::Counter& counter);
  void price(int index, bool reveals);
  void reveal(int index);
  void toggle_flag(int index);

  const Settings& settings_;
  std::uint64_t seed_ = 0;
  std::vector<int> actions_;
  Report report_;

  classic::Game game_;
  bool laid_ = false;     ///< Until the first reveal, the game is left over from the last episode.
  bool counted_ = false;  ///< Whether the game knows all that can be proved.
  classic::CellSet flags_;
  classic::CellSet paid_flags_;
  int flag_count_ = 0;

  // By index, as Python has them.
  std::vector<std::int8_t> codes_;
  std::vector<double> risks_;
};

}  // namespace proofsweeper::episodes

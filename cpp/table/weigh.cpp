// A guess is worth what its labels would prove. The layouts are split by its label, and again by
// that of each cell that is then safe, until too few are left to tell. Where play sticks, the
// safest cells are guessed in their turn.
#include <algorithm>
#include <numeric>

#include "table.hpp"

namespace proofsweeper::table {

namespace {

/// Fewer layouts than this are not split any further.
constexpr int kFewest = 48;

/// A cell with no mine in a set is taken for safe if its first risk would have given it this many.
constexpr double kSurprise = 6;

/// A set's own risks are drawn towards the first ones, as if by this many more layouts.
constexpr double kCaution = 8;

/// To be stuck at the end of a line is worth this share of having a safe cell, besides the risk.
constexpr double kStuck = 0.75;

/// The guesses that a line may have after the first, and the cells that are tried for each.
constexpr int kLaterGuesses = 2;
constexpr int kReplies = 2;

/// Indexes of layouts.
using Set = std::vector<int>;

class Weigher {
 public:
  explicit Weigher(const Table& table)
      : table_(table), cells_(table.cells()), all_(table.layouts), opened_(cells_) {
    std::iota(all_.begin(), all_.end(), 0);
    for (const int layout : all_) {
      for (int cell = 0; cell < cells_; ++cell)
        mined_.push_back(table.shown(cell, layout) == kMine);
    }
    for (const int mines : count_mines(all_)) first_risks_.push_back(1.0 * mines / table.layouts);
  }

  Promise promise(int cell) {
    return {open(all_, cell, [&](const Set& part) { return worth(part, kLaterGuesses); }),
            open(all_, cell, [&](const Set& part) { return survey(part).safe.empty() ? 0 : 1; })};
  }

 private:
  struct Survey {
    std::vector<int> safe;
    std::vector<std::pair<double, int>> risky;  ///< Each cell after its risk.
  };

  std::vector<int> count_mines(const Set& set) const {
    std::vector<int> mines(cells_);
    for (const int layout : set) {
      const std::uint8_t* row = &mined_[layout * cells_];
      for (int cell = 0; cell < cells_; ++cell) mines[cell] += row[cell];
    }
    return mines;
  }

  Survey survey(const Set& set) const {
    Survey found;
    const auto size = static_cast<double>(set.size());
    const std::vector<int> mines = count_mines(set);
    for (int cell = 0; cell < cells_; ++cell) {
      const double first = first_risks_[cell];
      if (opened_[cell] || mines[cell] == std::ssize(set)) continue;
      if (mines[cell] == 0 && (first == 0 || first * size >= kSurprise)) {
        found.safe.push_back(cell);
      } else {
        found.risky.emplace_back((mines[cell] + kCaution * first) / (size + kCaution), cell);
      }
    }
    return found;
  }

  /// Whether the cell has more than one label in these layouts.
  bool tells(const Set& set, int cell) const {
    int first = kMine;
    for (const int layout : set) {
      const int shown = table_.shown(cell, layout);
      if (first == kMine) first = shown;
      if (shown != kMine && shown != first) return true;
    }
    return false;
  }

  /// The mean of `measure` over the labels that the cell shows when it is safe.
  template <typename Measure>
  double open(const Set& set, int cell, Measure measure) {
    // Parts go in the order of their first layouts, so the labels' numbers change no sum.
    std::vector<Set> parts;
    std::array<std::uint8_t, 256> part_of{};
    for (const int layout : set) {
      const int shown = table_.shown(cell, layout);
      if (shown == kMine) continue;
      if (!part_of[shown]) {
        parts.emplace_back();
        part_of[shown] = static_cast<std::uint8_t>(parts.size());
      }
      parts[part_of[shown] - 1].push_back(layout);
    }
    double sum = 0, survivors = 0;
    opened_[cell] = true;
    for (const Set& part : parts) {
      sum += static_cast<double>(part.size()) * measure(part);
      survivors += static_cast<double>(part.size());
    }
    opened_[cell] = false;
    return survivors > 0 ? sum / survivors : 0;
  }

  double worth_after(const Set& set, int cell, int guesses) {
    return open(set, cell, [&](const Set& part) { return worth(part, guesses); });
  }

  /// 1 for play that goes on by proof for as far as these layouts can tell.
  double worth(const Set& set, int guesses) {
    Survey cells = survey(set);
    if (cells.risky.empty()) return 1;
    const bool can_split = std::ssize(set) >= kFewest;
    for (const int cell : cells.safe) {
      if (tells(set, cell)) return can_split ? worth_after(set, cell, guesses) : 1;
    }

    std::ranges::sort(cells.risky);
    const double safety = 1 - cells.risky.front().first;
    if (!can_split || guesses == 0) return kStuck * safety;
    double best = 0;
    int replies = 0;
    for (const auto& [risk, cell] : cells.risky) {
      if (!tells(set, cell)) continue;
      best = std::max(best, (1 - risk) * worth_after(set, cell, guesses - 1));
      if (++replies == kReplies) break;
    }
    return replies > 0 ? best : safety;
  }

  const Table& table_;
  const int cells_;
  Set all_;
  std::vector<bool> opened_;
  std::vector<std::uint8_t> mined_;  ///< Layout by layout.
  std::vector<double> first_risks_;
};

}  // namespace

std::vector<Promise> weigh(const Table& table, const std::vector<int>& guesses) {
  table.check(guesses);
  Weigher weigher(table);
  std::vector<Promise> promises;
  for (const int cell : guesses) promises.push_back(weigher.promise(cell));
  return promises;
}

}  // namespace proofsweeper::table

// Perfect play under any labels, by searching over the sets of layouts that remain possible.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "../classic/stream.hpp"

namespace proofsweeper::table {

/// One bit for each cell.
using Mask = std::uint64_t;
inline constexpr int kMostCells = 64;

template <int Digits>
struct Layout {
  Mask mines = 0;
  /// `digits[b]` has bit b of the number of each cell's label.
  std::array<Mask, Digits> digits{};

  int number(int cell) const {
    int value = 0;
    for (int b = 0; b < Digits; ++b) value |= static_cast<int>((digits[b] >> cell) & 1) << b;
    return value;
  }
};

struct Choice {
  int cell;
  int wins;
};

/// Every search takes a `floor`. A result above it is exact; any other is only an upper bound,
/// which is enough to know that the line is no better than one already found.
template <int Digits>
class Endgame {
 public:
  /// It gives up once it has looked at `budget` layouts in all. Play ends at the `lives`th mine.
  Endgame(std::vector<Layout<Digits>> layouts, std::int64_t budget, int lives = 1)
      : layouts_(std::move(layouts)),
        sets_(layouts_.size() * (kMostCells + 1)),
        memo_(std::bit_ceil(16 * layouts_.size())),
        budget_(budget),
        lives_(lives) {
    std::iota(sets_.begin(), sets_.begin() + size(), 0);
    for (int i = 0; i < size(); ++i) keys_.push_back(classic::mix(i + 1));
  }

  int size() const { return static_cast<int>(layouts_.size()); }
  bool finished() const { return budget_ >= 0; }

  Choice best_start() {
    const Survey survey = look_at(all(), lives_);
    if (const Mask safe = survey.telling & ~survey.risky) return start_with(std::countr_zero(safe));
    // With nothing to learn anywhere, play can only bet on one layout: any cell safe in it will do.
    if (survey.telling == 0) return {std::countr_one(layouts_[0].mines), 1};
    return best_guess(all(), survey.telling, 0, {1, lives_});
  }

  Choice start_with(int cell) { return {cell, wins_after(all(), cell, -1, {1, lives_})}; }

 private:
  /// Indexes of layouts, in rising order.
  using Set = std::span<const int>;

  /// How far a line has come.
  struct Stage {
    int depth;
    int lives;
  };

  /// What a set of layouts says about the cells.
  struct Survey {
    Mask risky = 0;    ///< A mine in some layout.
    Mask telling = 0;  ///< Could show more than one thing to a player who lives on.
    std::uint64_t fingerprint = 0;
  };

  /// A bound on the wins in a set already searched. A newer set simply takes an older one's place.
  struct Known {
    std::uint64_t fingerprint = 0;
    int at_most = 0;
    bool exact = false;
  };

  Set all() const { return Set(sets_).first(layouts_.size()); }

  Survey look_at(Set set, int lives) {
    budget_ -= std::ssize(set);
    Survey survey;
    Mask clear = 0;
    std::array<Mask, Digits> ones{};
    std::array<Mask, Digits> zeros{};
    for (const int i : set) {
      const Layout<Digits>& layout = layouts_[i];
      survey.risky |= layout.mines;
      clear |= ~layout.mines;
      survey.fingerprint += keys_[i];
      for (int b = 0; b < Digits; ++b) {
        ones[b] |= layout.digits[b] & ~layout.mines;
        zeros[b] |= ~layout.digits[b] & ~layout.mines;
      }
    }
    for (int b = 0; b < Digits; ++b) survey.telling |= ones[b] & zeros[b];
    if (lives > 1) survey.telling |= survey.risky & clear;
    survey.fingerprint += static_cast<std::uint64_t>(lives - 1);
    return survey;
  }

  /// How many of these layouts perfect play wins. Only telling cells are tried: opening any
  /// other teaches nothing, so it can wait until it is proved safe or nothing else is left.
  int wins(Set set, int floor, Stage stage) {
    const int size = static_cast<int>(set.size());
    if (size <= stage.lives || size <= floor || !finished()) return size;
    const Survey survey = look_at(set, stage.lives);
    if (survey.telling == 0) return 1;
    if (size == 2) return 2;

    Known& known = memo_[survey.fingerprint & (memo_.size() - 1)];
    if (known.fingerprint == survey.fingerprint && (known.exact || known.at_most <= floor)) {
      return known.at_most;
    }
    const Mask safe = survey.telling & ~survey.risky;
    const int result = safe ? wins_after(set, std::countr_zero(safe), floor, stage)
                            : best_guess(set, survey.telling, floor, stage).wins;
    known = {survey.fingerprint, result, result > floor};
    return result;
  }

  /// Safest first, since a guess cannot win more layouts than it survives.
  Choice best_guess(Set set, Mask cells, int floor, Stage stage) {
    std::array<int, kMostCells> hits{};
    for (const int i : set) {
      for (Mask m = layouts_[i].mines & cells; m != 0; m &= m - 1) ++hits[std::countr_zero(m)];
    }
    Choice best{-1, 0};
    while (cells != 0) {
      int cell = std::countr_zero(cells);
      for (Mask m = cells; m != 0; m &= m - 1) {
        if (hits[std::countr_zero(m)] < hits[cell]) cell = std::countr_zero(m);
      }
      cells ^= Mask{1} << cell;
      const int survivors = static_cast<int>(set.size()) - (stage.lives > 1 ? 0 : hits[cell]);
      const int to_beat = std::max(floor, best.wins);
      if (survivors <= to_beat) return survivors > best.wins ? Choice{cell, survivors} : best;
      const int result = wins_after(set, cell, to_beat, stage);
      if (result > best.wins) best = {cell, result};
    }
    return best;
  }

  /// Opens a cell: sorts the layouts by what it shows, and adds up the wins of each part.
  int wins_after(Set set, int cell, int floor, Stage stage) {
    budget_ -= std::ssize(set);
    constexpr int kHit = 1 << Digits;
    const auto part_of = [&](int i) {
      return (layouts_[i].mines >> cell) & 1 ? kHit : layouts_[i].number(cell);
    };
    std::array<int, kHit + 1> sizes{};
    for (const int i : set) ++sizes[part_of(i)];
    std::array<int, kHit + 1> ends{};
    std::exclusive_scan(sizes.begin(), sizes.end(), ends.begin(), stage.depth * size());
    for (const int i : set) sets_[ends[part_of(i)]++] = i;

    int at_most = static_cast<int>(set.size());
    if (stage.lives == 1) at_most -= std::exchange(sizes[kHit], 0);
    for (int shown = 0; shown <= kHit && at_most > floor; ++shown) {
      if (sizes[shown] == 0) continue;
      const int others = at_most - sizes[shown];
      const Set part = Set(sets_).subspan(ends[shown] - sizes[shown], sizes[shown]);
      at_most =
          others + wins(part, floor - others, {stage.depth + 1, stage.lives - (shown == kHit)});
    }
    return at_most;
  }

  std::vector<Layout<Digits>> layouts_;
  std::vector<std::uint64_t> keys_;
  std::vector<int> sets_;  ///< A row for each depth of the search. Each level opens another cell.
  std::vector<Known> memo_;
  std::int64_t budget_;
  int lives_;
};

}  // namespace proofsweeper::table

#include "endgame.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "stream.hpp"

namespace proofsweeper::classic {

namespace {

/// Indexes of layouts, in rising order.
using Set = std::span<const int>;

/// What a set of layouts says about the cells.
struct Survey {
  Mask risky = 0;    ///< A mine in some layout.
  Mask telling = 0;  ///< Could show more than one number.
  std::uint64_t fingerprint = 0;
};

/// Bounds on the wins in sets already searched, found by a 64-bit fingerprint of the set.
class Memo {
 public:
  struct Entry {
    std::uint64_t fingerprint = 0;
    int at_most = 0;
    bool exact = false;
  };

  explicit Memo(std::size_t layouts) : entries_(std::bit_ceil(16 * layouts)) {}

  /// A newer set simply takes an older one's place.
  Entry& slot(std::uint64_t fingerprint) { return entries_[fingerprint & (entries_.size() - 1)]; }

 private:
  std::vector<Entry> entries_;
};

/// Every search takes a `floor`. A result above it is exact; any other is only an upper bound,
/// which is enough to know that the line is no better than one already found.
class Search {
 public:
  Search(std::vector<Layout> layouts, std::int64_t budget)
      : layouts_(std::move(layouts)),
        sets_(layouts_.size() * (kMostRegionCells + 1)),
        memo_(layouts_.size()),
        budget_(budget) {
    std::iota(sets_.begin(), sets_.begin() + size(), 0);
    for (int i = 0; i < size(); ++i) keys_.push_back(mix(i + 1));
  }

  int size() const { return static_cast<int>(layouts_.size()); }
  bool finished() const { return budget_ >= 0; }

  struct Choice {
    int cell;
    int wins;
  };

  Choice best_start() {
    const Survey survey = look_at(all());
    if (const Mask safe = survey.telling & ~survey.risky) return start_with(std::countr_zero(safe));
    // With nothing to learn anywhere, play can only bet on one layout: any cell safe in it will do.
    if (survey.telling == 0) return {std::countr_one(layouts_[0].mines), 1};
    return best_guess(all(), survey.telling, 0, 1);
  }

  Choice start_with(int cell) { return {cell, wins_after(all(), cell, -1, 1)}; }

 private:
  Set all() const { return Set(sets_).first(layouts_.size()); }

  Survey look_at(Set set) {
    budget_ -= std::ssize(set);
    Survey survey;
    std::array<Mask, 4> ones{};
    std::array<Mask, 4> zeros{};
    for (const int i : set) {
      const Layout& layout = layouts_[i];
      survey.risky |= layout.mines;
      survey.fingerprint += keys_[i];
      for (int b = 0; b < 4; ++b) {
        ones[b] |= layout.digits[b] & ~layout.mines;
        zeros[b] |= ~layout.digits[b] & ~layout.mines;
      }
    }
    for (int b = 0; b < 4; ++b) survey.telling |= ones[b] & zeros[b];
    return survey;
  }

  /// How many of these layouts perfect play wins. Only telling cells are tried: opening any
  /// other teaches nothing, so it can wait until it is proved safe or nothing else is left.
  int wins(Set set, int floor, int depth) {
    const int size = static_cast<int>(set.size());
    if (size == 1 || size <= floor || !finished()) return size;
    const Survey survey = look_at(set);
    if (survey.telling == 0) return 1;
    if (size == 2) return 2;

    Memo::Entry& known = memo_.slot(survey.fingerprint);
    if (known.fingerprint == survey.fingerprint && (known.exact || known.at_most <= floor)) {
      return known.at_most;
    }
    const Mask safe = survey.telling & ~survey.risky;
    const int result = safe ? wins_after(set, std::countr_zero(safe), floor, depth)
                            : best_guess(set, survey.telling, floor, depth).wins;
    known = {survey.fingerprint, result, result > floor};
    return result;
  }

  /// Safest first, since a guess cannot win more layouts than it survives.
  Choice best_guess(Set set, Mask cells, int floor, int depth) {
    std::array<int, kMostRegionCells> deaths{};
    for (const int i : set) {
      for (Mask m = layouts_[i].mines & cells; m != 0; m &= m - 1) ++deaths[std::countr_zero(m)];
    }
    Choice best{-1, 0};
    while (cells != 0) {
      int cell = std::countr_zero(cells);
      for (Mask m = cells; m != 0; m &= m - 1) {
        if (deaths[std::countr_zero(m)] < deaths[cell]) cell = std::countr_zero(m);
      }
      cells ^= Mask{1} << cell;
      const int survivors = static_cast<int>(set.size()) - deaths[cell];
      const int to_beat = std::max(floor, best.wins);
      if (survivors <= to_beat) return survivors > best.wins ? Choice{cell, survivors} : best;
      const int result = wins_after(set, cell, to_beat, depth);
      if (result > best.wins) best = {cell, result};
    }
    return best;
  }

  /// Opens a cell: sorts the survivors by the number it shows, and adds up the wins of each part.
  int wins_after(Set set, int cell, int floor, int depth) {
    budget_ -= std::ssize(set);
    constexpr int kDead = 9;
    const auto part_of = [&](int i) {
      return (layouts_[i].mines >> cell) & 1 ? kDead : layouts_[i].number(cell);
    };
    std::array<int, kDead + 1> sizes{};
    for (const int i : set) ++sizes[part_of(i)];
    std::array<int, kDead + 1> ends{};
    std::exclusive_scan(sizes.begin(), sizes.end(), ends.begin(), depth * size());
    for (const int i : set) sets_[ends[part_of(i)]++] = i;

    int at_most = static_cast<int>(set.size()) - sizes[kDead];
    for (int number = 0; number < kDead && at_most > floor; ++number) {
      if (sizes[number] == 0) continue;
      const int others = at_most - sizes[number];
      const Set part = Set(sets_).subspan(ends[number] - sizes[number], sizes[number]);
      at_most = others + wins(part, floor - others, depth + 1);
    }
    return at_most;
  }

  std::vector<Layout> layouts_;
  std::vector<std::uint64_t> keys_;
  std::vector<int> sets_;  ///< A row for each depth of the search. Each level opens another cell.
  Memo memo_;
  std::int64_t budget_;
};

}  // namespace

std::optional<Solution> solve_endgame(const Grid& grid, const Region& region, std::int64_t budget,
                                      Cell first) {
  if (region.cells.size() > kMostRegionCells) return std::nullopt;
  auto layouts = list_layouts(grid, region, budget);
  if (!layouts) return std::nullopt;
  Search search(std::move(*layouts), budget);
  const auto forced = std::ranges::find(region.cells, first);
  const Search::Choice choice =
      forced == region.cells.end()
          ? search.best_start()
          : search.start_with(static_cast<int>(forced - region.cells.begin()));
  if (!search.finished()) return std::nullopt;
  return Solution{region.cells[choice.cell], choice.wins, search.size()};
}

std::optional<double> exact_chance(const Position& position, const Counter& counter,
                                   std::int64_t budget) {
  double chance = 1;
  for (const Region& region : split_into_regions(position, counter)) {
    const auto solution = solve_endgame(position.grid, region, budget);
    if (!solution) return std::nullopt;
    chance *= solution->chance();
  }
  return chance;
}

}  // namespace proofsweeper::classic

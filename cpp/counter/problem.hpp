// What the general counter is asked, and what it answers. The Python counter defines the meaning
// of each part, under the same names.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace proofsweeper::counter {

// The mines among some cells, or the safe ones, are one group with the anchors.
struct Joined {
  std::vector<std::vector<int>> graph;  // The links of each cell, and then of each anchor.
  bool mines = true;
  bool rings = true;
};

// A condition on a sum, to which each cell adds its coefficient if it holds a mine.
struct Constraint {
  std::vector<int> cells;
  std::vector<int> coefficients;  // Empty if all are 1.
  std::string allowed;            // A bit for each sum, lowest first.
  std::vector<double> weights;    // One for each sum. Empty if all are 1.
  std::optional<Joined> joined;   // If there is one, it is the condition, and the sum is not.

  // No two of its cells are alike, so each has its own coefficient.
  static Constraint joining(std::vector<int> cells, Joined joined) {
    std::vector<int> numbers(cells.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    return {std::move(cells), std::move(numbers), {}, {}, std::move(joined)};
  }

  double weight(std::size_t sum) const {
    if (sum / 8 >= allowed.size() || !(allowed[sum / 8] >> sum % 8 & 1)) return 0;
    return weights.empty() ? 1 : weights.at(sum);
  }
};

struct Problem {
  std::vector<Constraint> constraints;
  int cells = 0;  // Those that constraints touch, numbered from 0.
  int free = 0;
  std::optional<int> mines;
  double odds = 1;  // With no mine total: how many times as often a cell is safe as not.
  std::vector<int> rows, columns;  // Of each cell, or empty. They only suggest orders for a sweep.
};

struct OverBudget {};

// What is left of a budget.
struct Work {
  std::int64_t states;
  std::int64_t widest = INT64_MAX;   // The states that one step may reach.
  std::int64_t numbers = INT64_MAX;  // The counts that all the states may have between them.

  void spend(std::size_t visited) {
    states -= static_cast<std::int64_t>(visited);
    if (states < 0 || numbers < 0) throw OverBudget{};
  }
};

// One entry for each cell, then one that stands for every free cell. Empty if no layout fits.
struct Prices {
  std::vector<double> risks;
  std::vector<std::optional<bool>> settled;
};

// Whole numbers, each as its remainders by some primes. Empty if no layout fits.
struct Remainders {
  int fewest = 0;
  std::vector<std::uint32_t> primes;
  // For each prime: the weight of the layouts that mine each cell, and then the layouts of all the
  // cells together by their number of mines, from `fewest` up.
  std::vector<std::vector<std::uint32_t>> rows;
};

// What the independent runs of an estimate found.
struct Runs {
  // For each cell and each run, its share of all the runs' weight, and the part of that which mines
  // the cell. A cell that was counted exactly has one run.
  std::vector<std::vector<double>> weights, mined;
  double free_risk = 0;
  bool found = false;  // If not, each cell has one run, which is only a hunch.
};

// Layouts that fit.
struct Deal {
  std::string layouts;    // One after another, each a bit for every place, lowest first.
  bool complete = false;  // Whether they are all that there are, and equally likely.
  std::int64_t work = 0;
};

// Every layout if there are at most `listed`, and otherwise `drawn` fair draws.
struct Order {
  std::vector<int> places;  // Of each cell.
  int bytes = 0;            // Of each layout.
  int listed = 0;
  int drawn = 0;
  std::uint32_t seed = 0;
};

// All but `estimate` throw OverBudget.
Prices price(const Problem& problem, Work work);
Remainders count(const Problem& problem, Work work);  // Weights must be whole and below 2^53.
Runs estimate(const Problem& problem, Work work, int runs, std::uint32_t seed);
Deal deal(const Problem& problem, Work work,
          const Order& order);  // It needs a total, and no free cell.

}  // namespace proofsweeper::counter

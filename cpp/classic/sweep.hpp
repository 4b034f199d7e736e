// Counts one component's layouts by dynamic programming over its plan.
//
// Counts are doubles, yet a count is zero only if no layout reaches it: they are built by adding
// positive numbers and multiplying by whole ones, so they can overflow (which is caught) but
// never underflow.
#pragma once

#include <span>
#include <vector>

#include "plan.hpp"
#include "stream.hpp"

namespace proofsweeper::classic {

/// Layouts by mine count: `counts[i]` of them hold `fewest + i` mines.
struct Ways {
  int fewest = 0;
  std::span<const double> counts;

  int size() const { return static_cast<int>(counts.size()); }
  int most() const { return fewest + size() - 1; }
};

/// mined / (mined + clear), but exactly 0 or 1 only if one of the two is exactly zero.
double risk_of(double mined, double clear);

/// Lays so many mines among the cells, every way being as likely.
void scatter(int mines, std::span<const Cell> cells, Stream& stream, Bytes& mined);

class Sweep {
 public:
  Plan plan;

  /// The forward pass over `plan`.
  void run();

  /// Looks only at the layouts that put so many mines around the probe; 0 if there is no probe.
  /// False if there are none.
  bool select(int probed_mines);

  Ways ways() const;

  /// The backward pass. Given the weight that the rest of the board lends to each of `ways()`,
  /// writes the risk of each of the component's cells.
  void weigh(std::span<const double> weights, std::vector<double>& risk);

  /// Lays one of the component's layouts with so many mines, each being as likely.
  void draw(int mines, Stream& stream, Bytes& mined) const;

 private:
  struct State {
    Needs needs;
    int fewest;  ///< The range of mines placed on the way here.
    int most;
    int offset;  ///< Its counts, by mines placed, start here in `forward_` and `backward_`.
  };

  struct Edge {
    int from;
    int to;
    int mines;
  };

  void link(const SweepStep& step, int layer_begin, int layer_end);
  void count_forward();

  std::vector<State> states_;
  std::vector<Edge> edges_;
  std::vector<int> first_edge_;  ///< By step, with one more for the end.
  std::vector<int> table_;       ///< Finds a state of the growing layer by its needs.
  std::vector<double> forward_;
  std::vector<double> backward_;
  int last_layer_ = 0;
  int selected_ = 0;
};

}  // namespace proofsweeper::classic

// Joins independent components and the interior through the mine total.
#pragma once

#include <span>
#include <vector>

#include "odds.hpp"
#include "sweep.hpp"

namespace proofsweeper::classic {

class Combiner {
 public:
  /// Tabulates the ways to put between `fewest` and `most` mines in `cells` interior cells.
  void set_interior(int cells, int fewest, int most);

  /// In proportion to the number of layouts with so many mines in all. It compares only with
  /// others from the same `set_interior`.
  double weight(std::span<Sweep* const> sweeps, int mines);

  /// Fills in the risks and the layout count of `odds`. False if no layout fits.
  bool combine(std::span<Sweep* const> sweeps, Odds& odds);

  /// Lays the mines of one layout, each being as likely. It must follow a `combine`.
  void draw(std::span<Sweep* const> sweeps, const Odds& odds, Stream& stream, Bytes& mined) const;

 private:
  double interior_ways(int mines) const;
  void multiply_out(std::span<Sweep* const> sweeps);
  void weigh_components(std::span<Sweep* const> sweeps, Odds& odds);

  int interior_fewest_ = 0;
  std::vector<double> interior_ways_;  ///< Binomials, scaled so that the least is kLeastWeight.
  double least_binomial_ = 1;

  /// `products_[i]` counts the first i components' layouts together, by mines above their fewest.
  std::vector<std::vector<double>> products_;
  std::vector<double> rest_;  ///< The weight that all that follows lends to each such count.
  std::vector<double> weights_;
};

}  // namespace proofsweeper::classic

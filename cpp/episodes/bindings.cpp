#include "bindings.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "episode.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace proofsweeper::episodes {

namespace {

template <typename T>
using Column = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
template <typename T>
using Array = nb::ndarray<nb::numpy, T>;

using classic::require;

class Episodes {
 public:
  Episodes(int count, int width, int height, int mines, bool opening, int flag_limit,
           std::int64_t move_limit, bool reveal_only, bool proved_reward, bool risk_info)
      : settings_{classic::checked_rules(width, height, mines, opening, /*spared=*/1),
                  flag_limit,
                  move_limit,
                  reveal_only,
                  proved_reward,
                  risk_info} {
    require(count >= 1, "there must be at least one game");
    for (int game = 0; game < count; ++game) episodes_.emplace_back(settings_);
  }

  /// Its episodes refer to its settings.
  Episodes(const Episodes&) = delete;

  void reset(const Column<std::int64_t>& games, const Column<std::uint64_t>& seeds) {
    require(games.size() == seeds.size(), "there must be one seed for each game");
    for (std::size_t i = 0; i < games.size(); ++i) episodes_.at(games(i)).reset(seeds(i));
  }

  std::vector<std::size_t> step(const Column<std::int64_t>& actions, const Column<bool>& wanted) {
    require(actions.size() == episodes_.size() && wanted.size() == episodes_.size(),
            "there must be one action for each game");
    std::vector<std::size_t> declined;
    for (std::size_t game = 0; game < episodes_.size(); ++game) {
      if (!wanted(game)) continue;
      require(actions(game) >= 0 && actions(game) < settings_.actions(), "there is no such action");
      try {
        episodes_[game].step(static_cast<int>(actions(game)), counter_);
      } catch (const classic::Declined&) {
        declined.push_back(game);
      }
    }
    return declined;
  }

  std::pair<std::uint64_t, std::vector<int>> history(std::size_t game) const {
    return {episodes_.at(game).seed(), episodes_.at(game).actions()};
  }

  Array<std::int32_t> observations() const { return boards<std::int32_t>(&Episode::codes); }

  Array<double> risks() const {
    require(settings_.risk_info, "risks were not asked for");
    return boards<double>(&Episode::risks);
  }

  Array<std::int8_t> action_masks() const {
    return gather<std::int8_t>({settings_.actions()}, &Episode::write_mask);
  }

  nb::dict reports() const {
    nb::dict columns;
    columns["reward"] = column(&Report::reward);
    columns["score"] = column(&Report::score);
    columns["risk"] = column(&Report::risk);
    columns["least_risk"] = column(&Report::least_risk);
    columns["legal"] = column(&Report::legal);
    columns["won"] = column(&Report::won);
    columns["lost"] = column(&Report::lost);
    columns["truncated"] = column(&Report::truncated);
    return columns;
  }

 private:
  /// A new array with a row of this shape for each game, which `write(episode, row)` fills.
  template <typename T, typename Write>
  Array<T> gather(std::initializer_list<int> row_shape, Write write) const {
    std::vector<std::size_t> shape{episodes_.size()};
    std::size_t row_size = 1;
    for (const int length : row_shape) row_size *= shape.emplace_back(length);

    std::unique_ptr<T[]> values(new T[episodes_.size() * row_size]);
    for (std::size_t game = 0; game < episodes_.size(); ++game) {
      std::invoke(write, episodes_[game], &values[game * row_size]);
    }
    const nb::capsule owner(values.get(), [](void* p) noexcept { delete[] static_cast<T*>(p); });
    return Array<T>(values.release(), shape.size(), shape.data(), owner);
  }

  template <typename T, typename Read>
  Array<T> boards(Read read) const {
    const classic::Grid& grid = settings_.rules.grid;
    return gather<T>({grid.height, grid.width}, [&](const Episode& episode, T* board) {
      std::ranges::copy(std::invoke(read, episode), board);
    });
  }

  template <typename T>
  Array<T> column(T Report::* field) const {
    return gather<T>({},
                     [&](const Episode& episode, T* value) { *value = episode.report().*field; });
  }

  Settings settings_;
  std::vector<Episode> episodes_;
  classic::Counter counter_;
};

}  // namespace

void bind(nb::module_& module) {
  nb::class_<Episodes>(module, "Episodes")
      .def(nb::init<int, int, int, int, bool, int, std::int64_t, bool, bool, bool>(), "count"_a,
           "width"_a, "height"_a, "mines"_a, "opening"_a, "flag_limit"_a, "move_limit"_a,
           "reveal_only"_a, "proved_reward"_a, "risk_info"_a)
      .def("reset", &Episodes::reset, "games"_a, "seeds"_a)
      .def("step", &Episodes::step, "actions"_a, "wanted"_a)
      .def("history", &Episodes::history, "game"_a)
      .def("observations", &Episodes::observations)
      .def("action_masks", &Episodes::action_masks)
      .def("risks", &Episodes::risks)
      .def("reports", &Episodes::reports);
}

}  // namespace proofsweeper::episodes

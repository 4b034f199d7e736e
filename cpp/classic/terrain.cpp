#include "terrain.hpp"

#include <algorithm>

#include "vectorised.hpp"

namespace proofsweeper::classic {

namespace {

/// No undecided cell is marked as surer than this, which keeps it apart from the proved ones.
constexpr float kLeastDoubt = 1e-4f;

PROOFSWEEPER_VECTORISED
void mark(int places, const double* __restrict risks, const std::uint8_t* __restrict zones,
          std::uint8_t* __restrict kinds, float* __restrict marks) {
  for (Cell cell = 0; cell < places; ++cell) {
    const int zone = zones[cell];
    const float rough = static_cast<float>(risks[cell]);
    const float risk = std::min(std::max(rough, kLeastDoubt), 1 - kLeastDoubt);
    float value = zone == kInterior ? -risk : risk;
    int kind = zone == kInterior ? Terrain::kInland : Terrain::kFront;
    value = rough == 0 ? (zone == kSettled ? Terrain::kOpenMark : 0) : value;
    kind = rough == 0 ? (zone == kSettled ? Terrain::kOpen : Terrain::kClear) : kind;
    marks[cell] = rough == 1 ? 1 : value;
    kinds[cell] = static_cast<std::uint8_t>(rough == 1 ? Terrain::kBarred : kind);
  }
}

}  // namespace

void Terrain::survey(const Grid& grid, const Odds& odds) {
  margin_ = grid.stride() + 1;
  kinds_.resize(grid.places());
  marks_.resize(grid.places() + 2 * margin_);
  std::fill_n(marks_.begin(), margin_, 1.0f);
  std::fill_n(marks_.end() - margin_, margin_, 1.0f);
  mark(grid.places(), odds.risk.data(), odds.zone.data(), kinds_.data(), marks_.data() + margin_);
  grid.count_around(kinds_, kInland, inland_around_);
  grid.count_around(kinds_, kFront, front_around_);
  for (const Cell cell : odds.frontier) {
    if (kinds_[cell] != kClear || inland_around_[cell] + front_around_[cell] > 0) continue;
    kinds_[cell] = kOpen;
    marks_[margin_ + cell] = kOpenMark;
  }
}

}  // namespace proofsweeper::classic

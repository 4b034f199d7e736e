#include "plan.hpp"

#include <bit>

#include "position.hpp"

namespace proofsweeper::classic {

namespace {

constexpr int kProbeId = -2;
constexpr Needs kProbeBits = 15;

/// Enough bits to hold any need from this one down.
Needs mask_for(int need) { return std::bit_ceil(static_cast<Needs>(need | 1) + 1) - 1; }

}  // namespace

void Planner::arrange(const Grid& grid, std::span<const Clue> clues, const Clue* probe,
                      Plan& plan) {
  const int clue_count = static_cast<int>(clues.size());
  group_of_.resize(grid.places());
  for (const Clue& clue : clues) {
    for (const Cell cell : clue.cells()) group_of_[cell] = 0;
  }
  if (probe) {
    for (const Cell cell : probe->cells()) group_of_[cell] = 0;
  }

  groups_.assign(1, Group{});
  progress_.clear();
  for (int id = 0; id < clue_count; ++id) {
    split_groups(clues[id], id);
    progress_.push_back({.room = clues[id].size});
  }
  if (probe) split_groups(*probe, kProbeId);

  plan.steps.clear();
  plan.cells.clear();
  half_filled_.clear();
  free_bits_ = probe ? ~kProbeBits : ~Needs{0};
  for (int start = clue_count - 1; start >= 0; --start) {
    if (progress_[start].room == 0) continue;
    for (int id = start; id >= 0; id = nearest_to_full()) add_steps(clues[id], clues, plan);
  }
  if (probe) add_steps(*probe, clues, plan);
}

/// Moves the clue's cells out of their groups, into ones that also touch this clue.
void Planner::split_groups(const Clue& clue, int id) {
  for (const Cell cell : clue.cells()) {
    const int from = group_of_[cell];
    if (groups_[from].split_by != id) {
      Group part{.clues = groups_[from].clues, .clue_count = groups_[from].clue_count};
      if (id == kProbeId) {
        part.probed = true;
      } else {
        part.clues[part.clue_count++] = static_cast<std::uint16_t>(id);
      }
      groups_[from].split_by = id;
      groups_[from].split_into = static_cast<int>(groups_.size());
      groups_.push_back(part);
    }
    group_of_[cell] = groups_[from].split_into;
    --groups_[from].size;
    ++groups_[group_of_[cell]].size;
  }
}

/// Covers what is left of a clue. A group lies wholly inside each of its clues, so all its cells
/// turn up in this one pass.
void Planner::add_steps(const Clue& clue, std::span<const Clue> clues, Plan& plan) {
  for (const Cell cell : clue.cells()) {
    Group& group = groups_[group_of_[cell]];
    if (group.size == 0) continue;
    if (group.next < 0) add_step(group, clues, plan);
    plan.cells[group.next++] = cell;
    --group.size;
  }
}

void Planner::add_step(Group& group, std::span<const Clue> clues, Plan& plan) {
  group.next = static_cast<int>(plan.cells.size());
  plan.cells.resize(group.next + group.size);
  SweepStep& step = plan.steps.emplace_back();
  step.first = group.next;
  step.size = group.size;

  Needs freed = 0;
  for (const int id : std::span(group.clues).first(group.clue_count)) {
    Progress& clue = progress_[id];
    const Needs mask = mask_for(clues[id].need);
    if (clue.shift < 0) {
      clue.shift = claim_bits(mask);
      step.begun += static_cast<Needs>(clues[id].need) << clue.shift;
      half_filled_.push_back(id);
    }
    clue.room -= group.size;
    step.per_mine += Needs{1} << clue.shift;
    step.limits[step.limit_count++] = {static_cast<std::uint8_t>(clue.shift),
                                       static_cast<std::uint8_t>(mask),
                                       static_cast<std::uint8_t>(clue.room)};
    if (clue.room == 0) freed |= mask << clue.shift;
  }
  free_bits_ |= freed;
  // The probe's bits count up while the others count down.
  if (group.probed) --step.per_mine;
}

/// Finds room for `mask` in the state, and returns how far it is shifted there.
int Planner::claim_bits(Needs mask) {
  Needs starts = free_bits_;
  for (Needs rest = mask; rest > 1; rest >>= 1) starts &= starts >> 1;
  if (starts == 0) throw Declined("too many clues are half-filled at once");
  const int shift = std::countr_zero(starts);
  free_bits_ &= ~(mask << shift);
  return shift;
}

/// The half-filled clue with the fewest cells left, or -1.
int Planner::nearest_to_full() {
  std::erase_if(half_filled_, [&](int id) { return progress_[id].room == 0; });
  int best = -1;
  for (const int id : half_filled_) {
    if (best < 0 || progress_[id].room < progress_[best].room) best = id;
  }
  return best;
}

}  // namespace proofsweeper::classic

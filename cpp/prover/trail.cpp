#include "trail.hpp"

#include <algorithm>

namespace proofsweeper::prover {
namespace {

constexpr int kNone = -1;
constexpr int kNodesPerStep = 8;

}  // namespace

Trail::Trail(int variables)
    : holds(2 * variables),
      depth(variables),
      place_(variables),
      reason_(variables),
      forcing_count_(variables),
      explained_(variables),
      watching_(2 * variables),
      counts_on_(variables) {}

void Trail::add_count(const Numbers& cells, const Numbers& counts) {
  const int size = static_cast<int>(cells.size());
  counts_.push_back({cells, Numbers(size + 1, -1), Numbers(size + 1, size + 1), 0, size});
  Count& count = counts_.back();
  for (int mines : counts) count.below[mines] = count.above[mines] = mines;
  for (int up = 1, down = size - 1; up <= size; ++up, --down) {
    count.below[up] = std::max(count.below[up], count.below[up - 1]);
    count.above[down] = std::min(count.above[down], count.above[down + 1]);
  }
  for (int cell : cells) {
    counts_on_[cell].push_back(&count);
    count.fewest += holds[2 * cell + 1];
    count.most -= holds[2 * cell];
  }
  impossible |= !apply(count);
}

void Trail::add_clause(std::initializer_list<int> given) {
  if (std::ranges::any_of(given, [&](int literal) { return holds[literal] != 0; })) return;
  Clause clause(given);
  std::erase_if(clause, [&](int literal) { return holds[literal ^ 1]; });
  if (clause.size() > 1) {
    watch(std::move(clause));
  } else if (!clause.empty()) {
    assign(clause[0], nullptr);
  } else {
    impossible = true;
  }
}

Clause* Trail::watch(Clause clause) {
  Clause* kept = &clauses_.emplace_back(std::move(clause));
  watching_[(*kept)[0]].push_back(kept);
  watching_[(*kept)[1]].push_back(kept);
  return kept;
}

void Trail::forget(std::span<Clause* const> clauses) {
  for (Clause* clause : clauses) *clause = Clause();
  for (auto& watching : watching_) std::erase_if(watching, [](Clause* c) { return c->empty(); });
}

void Trail::decide(int literal) {
  decisions_.push_back(static_cast<int>(literals.size()));
  assign(literal, nullptr);
}

void Trail::assign(int literal, const Clause* reason) {
  const int variable = literal >> 1;
  holds[literal] = true;
  depth[variable] = decision_count();
  place_[variable] = static_cast<int>(literals.size());
  reason_[variable] = reason;
  forcing_count_[variable] = nullptr;
  literals.push_back(literal);
  tally(literal, 1);
}

int Trail::undo_one() {
  const int literal = literals.back();
  literals.pop_back();
  holds[literal] = false;
  tally(literal, -1);
  if (decisions_.back() == std::ssize(literals)) decisions_.pop_back();
  propagated_ = literals.size();
  return literal;
}

const Clause* Trail::propagate() {
  while (propagated_ < literals.size()) {
    const int literal = literals[propagated_++];
    work += 1 + std::ssize(watching_[literal ^ 1]) + std::ssize(counts_on_[literal >> 1]);
    for (const Count* count : counts_on_[literal >> 1]) {
      if (apply(*count)) continue;
      explain(*count, kNone, conflict_);
      return &conflict_;
    }
    if (const Clause* failed = visit(literal ^ 1)) return failed;
  }
  for (Group& forest : forests) {
    work += forest.size() / kNodesPerStep;
    if (forest.ringed(holds, conflict_)) return &conflict_;
  }
  for (Group& group : groups) {
    work += group.size() / kNodesPerStep;
    if (group.parted(holds, conflict_)) return &conflict_;
  }
  return nullptr;
}

const Clause& Trail::reason(int variable) {
  if (const Count* count = std::exchange(forcing_count_[variable], nullptr)) {
    explain(*count, 2 * variable + holds[2 * variable + 1], explained_[variable]);
    reason_[variable] = &explained_[variable];
  }
  return reason_[variable] ? *reason_[variable] : no_reason_;
}

void Trail::tally(int literal, int change) {
  const int mine = literal & 1;
  for (Count* count : counts_on_[literal >> 1]) {
    count->fewest += change * mine;
    count->most -= change * (1 - mine);
  }
}

bool Trail::apply(const Count& count) {
  const int fewest = count.fewest, most = count.most, least = count.above[fewest];
  if (least > most) return false;
  if (fewest < most && (least == most || count.below[most] == fewest)) {
    for (int cell : count.cells) {
      if (is_set(cell)) continue;
      assign(2 * cell + (least == most), nullptr);
      forcing_count_[cell] = &count;
    }
  }
  return true;
}

void Trail::explain(const Count& count, int forced, Clause& clause) {
  const int before = forced == kNone ? static_cast<int>(literals.size()) : place_[forced >> 1];
  clause.clear();
  not_safe_.clear();
  if (forced != kNone) (forced & 1 ? not_safe_ : clause).push_back(forced);
  for (int cell : count.cells) {
    if (place_[cell] >= before) continue;
    if (holds[2 * cell + 1]) clause.push_back(2 * cell);
    if (holds[2 * cell]) not_safe_.push_back(2 * cell + 1);
  }
  const int size = static_cast<int>(count.cells.size());
  const int safe = size - count.above[size - not_safe_.size()] + 1;
  clause.resize(count.below[clause.size()] + 1);
  clause.insert(clause.end(), not_safe_.begin(), not_safe_.begin() + safe);
  work += size / 4;
}

const Clause* Trail::visit(int failed) {
  std::vector<Clause*>& clauses = watching_[failed];
  auto kept = clauses.begin();
  for (auto next = clauses.begin(); next != clauses.end(); ++next) {
    Clause& clause = **next;
    if (clause[0] == failed) std::swap(clause[0], clause[1]);
    if (!holds[clause[0]]) {
      const auto open = std::find_if(clause.begin() + 2, clause.end(),
                                     [&](int literal) { return !holds[literal ^ 1]; });
      if (open != clause.end()) {
        std::swap(clause[1], *open);
        watching_[clause[1]].push_back(&clause);
        continue;
      }
      if (holds[clause[0] ^ 1]) {
        clauses.erase(kept, next);
        return &clause;
      }
      assign(clause[0], &clause);
    }
    *kept++ = &clause;
  }
  clauses.erase(kept, clauses.end());
  return nullptr;
}

}  // namespace proofsweeper::prover

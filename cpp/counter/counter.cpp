// The counter's answers: risks in floating point, counts in whole numbers, estimates and layouts.
#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "dealer.hpp"
#include "problem.hpp"
#include "rings.hpp"
#include "scaled.hpp"
#include "tally.hpp"

namespace proofsweeper::counter {
namespace {

constexpr std::int64_t kBitsInDouble = 800;  // This leaves room for an estimate's boosts.
constexpr std::size_t kMostPrimes = 2000;    // With more, `Residues::times` would overflow.

using Components = std::vector<Component>;

bool fails_outright(const Problem& problem) {
  const auto fails = [](const Constraint& c) { return c.cells.empty() && c.weight(0) == 0; };
  return std::ranges::any_of(problem.constraints, fails);
}

// None if some component has no layout.
std::optional<Components> explore_all(const Problem& problem, const std::vector<Course>& courses,
                                      Work& work) {
  if (fails_outright(problem)) return {};
  Components components;
  for (std::size_t span = 1; const Course& course : courses) {
    Graph graph = explore(course, work);
    if (!graph.has_layouts()) return {};
    components.push_back({&course, {}});
    const Run& run = components.back().runs.emplace_back(std::move(graph), work);
    const std::size_t more = run.most() - run.fewest();
    work.spend(span * (more + 1) / 32);
    span += more;
  }
  return components;
}

// Every count is 0, or within this many bits of 1.
std::int64_t bits_needed(const Problem& problem, const Components& components) {
  std::int64_t bits = problem.cells, span = problem.mines ? 0 : 1;
  for (const Constraint& constraint : problem.constraints) {
    int most = 0;
    for (double weight : constraint.weights) {
      if (weight > 0) most = std::max(most, std::abs(std::ilogb(weight)) + 1);
    }
    bits += most;
  }
  for (const Component& component : components) span += component.most() - component.fewest();
  if (!problem.mines) return bits + span * (std::abs(std::ilogb(problem.odds)) + 1);
  const auto free = static_cast<unsigned>(problem.free);
  return bits + std::min<std::int64_t>(span, free) * std::bit_width(free);
}

template <typename Use>
auto in_floats(const Problem& problem, const Components& components, Use use) {
  if (bits_needed(problem, components) <= kBitsInDouble) {
    return use(Tally(Floats<double>{}, problem, components));
  }
  return use(Tally(Floats<Scaled>{}, problem, components));
}

Scaled both(const auto& odds) { return Scaled(odds.mined) += Scaled(odds.clear); }
double risk(const auto& odds) { return odds.mined ? Scaled(odds.mined).share_of(both(odds)) : 0; }

// The largest primes below 2^32, as many as it takes for their product to pass 2^bits.
std::vector<std::uint32_t> primes_for(std::int64_t bits) {
  thread_local std::vector<std::uint32_t> found{4294967291};
  const auto wanted = static_cast<std::size_t>(bits / 32 + 1);
  if (wanted > kMostPrimes) throw OverBudget{};
  for (std::uint32_t odd = found.back() - 2; found.size() < wanted; odd -= 2) {
    std::uint32_t divisor = 3;
    while (divisor < 65536 && odd % divisor) divisor += 2;
    if (divisor > 65536) found.push_back(odd);
  }
  return {found.begin(), found.begin() + static_cast<std::ptrdiff_t>(wanted)};
}

// Independent sweeps of each component, which share the states by their numbers of groups. None if
// those of some component find no layout, or their counts would not fit in memory.
std::optional<Components> sample_all(const Problem& problem, const std::vector<Course>& courses,
                                     const Hunch& hunch, Work work, int runs, std::uint32_t seed) {
  if (runs < 1 || fails_outright(problem)) return {};
  std::mt19937_64 chance(seed);
  Work unlimited{INT64_MAX};
  std::int64_t steps = 0;
  for (const Course& course : courses) steps += std::ssize(course.groups);
  Components components;
  for (const Course& course : courses) {
    const std::int64_t share = work.states / runs / steps * std::ssize(course.groups);
    const Beliefs& own = hunch.courses[components.size()];
    components.push_back({&course, {}});
    for (int run = 0; run < runs; ++run) {
      Sampler sampler(own, share, chance);
      Graph graph = explore(course, unlimited, &sampler);
      work.states -= share - sampler.left();
      const bool complete = graph.complete;
      if (graph.has_layouts()) components.back().runs.emplace_back(std::move(graph), work);
      if (work.numbers < 0) return {};
      if (complete) {
        components.back().complete = true;
        break;
      }
    }
    if (components.back().runs.empty()) return {};
    steps -= std::ssize(course.groups);
  }
  return components;
}

Runs unsampled(const Problem& problem, const std::vector<Course>& courses, const Hunch& hunch) {
  Runs runs{{}, {}, hunch.free_risk, false};
  runs.weights.assign(problem.cells, {1.0}), runs.mined.resize(problem.cells);
  for (std::size_t index = 0; index < courses.size(); ++index) {
    for (std::size_t step = 0; const Group& group : courses[index].groups) {
      for (int cell : group.cells) runs.mined[cell] = {hunch.courses[index].risks[step]};
      ++step;
    }
  }
  return runs;
}

}  // namespace

Prices price(const Problem& problem, Work work) {
  const std::vector<Course> courses = lay_courses(problem);
  const auto components = explore_all(problem, courses, work);
  if (!components) return {};
  return in_floats(problem, *components, [&](const auto& tally) {
    Prices prices;
    if (!tally.total()) return prices;
    prices.risks.resize(problem.cells + 1);
    prices.settled.resize(problem.cells + 1);
    const auto write = [&](int cell, const auto& odds) {
      prices.risks[cell] = risk(odds);
      if (!odds.mined || !odds.clear) prices.settled[cell] = static_cast<bool>(odds.mined);
    };
    write(problem.cells, tally.free_odds());
    tally.count_backward([&](const Group& group, const auto& odds) {
      for (int cell : group.cells) write(cell, odds);
    });
    return prices;
  });
}

Remainders count(const Problem& problem, Work work) {
  const std::vector<Course> courses = lay_courses(problem);
  const auto components = explore_all(problem, courses, work);
  if (!components) return {};
  Remainders remainders{0, primes_for(bits_needed(problem, *components)), {}};
  for (std::uint32_t prime : remainders.primes) {
    const Residues ring{prime};
    const Tally tally(ring, problem, *components);
    auto& row = remainders.rows.emplace_back(problem.cells);
    tally.count_backward([&](const Group& group, const auto& odds) {
      const std::uint32_t mined = ring.over(odds.mined, static_cast<int>(group.cells.size()));
      for (int cell : group.cells) row[cell] = mined;
    });
    row.insert(row.end(), tally.layouts().begin(), tally.layouts().end());
    remainders.fewest = tally.fewest();
  }
  return remainders;
}

Deal deal(const Problem& problem, Work work, const Order& order) {
  const std::int64_t budget = work.states;
  const std::vector<Course> courses = lay_courses(problem);
  auto components = explore_all(problem, courses, work);
  if (!components) return {};
  for (Component& component : *components) component.runs.front().prepare_to_walk_back();
  Deal dealt = in_floats(problem, *components,
                         [&](const auto& tally) { return Dealer(tally, order).deal(); });
  dealt.work = budget - work.states;
  return dealt;
}

Runs estimate(const Problem& problem, Work work, int runs, std::uint32_t seed) {
  std::vector<Course> courses = lay_courses(problem);
  // Short ones go first, since what they do not need is left for the rest.
  std::ranges::stable_sort(courses, {}, [](const Course& course) { return course.groups.size(); });
  const Hunch hunch = believe(problem, courses);
  const auto components = sample_all(problem, courses, hunch, work, runs, seed);
  if (!components) return unsampled(problem, courses, hunch);
  return in_floats(problem, *components, [&](const auto& tally) {
    if (!tally.total()) return unsampled(problem, courses, hunch);
    Runs found;
    found.found = true;
    found.weights.resize(problem.cells), found.mined.resize(problem.cells);
    found.free_risk = risk(tally.free_odds());
    const Scaled total(tally.total());
    tally.count_backward([&](const Group& group, const auto& odds) {
      const Scaled whole = total * Scaled(static_cast<double>(group.cells.size()));
      for (int cell : group.cells) {
        found.weights[cell].push_back(both(odds).share_of(whole));
        found.mined[cell].push_back(Scaled(odds.mined).share_of(whole));
      }
    });
    // A run that found nothing counts too, with no weight.
    for (const Component& component : *components) {
      if (component.complete) continue;
      for (const Group& group : component.course->groups) {
        for (int cell : group.cells)
          found.weights[cell].resize(runs), found.mined[cell].resize(runs);
      }
    }
    return found;
  });
}

}  // namespace proofsweeper::counter

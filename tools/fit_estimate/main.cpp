// Fits lookahead's win estimate by self-play, and prints cpp/classic/weights.cpp.
#include <cstdlib>
#include <iostream>
#include <string>

#include "self_play.hpp"

using namespace proofsweeper::classic;

namespace {

/// Far above the seeds that figures are reported on, and above those used to compare tunings.
constexpr std::uint64_t kFirstSeed = 2'000'000'000;

constexpr float kFirstRate = 0.0015f;

/// Mostly classic expert, with enough of other sizes and densities to play them sensibly.
Rules rules_for(int game) {
  switch (game % 16) {
    case 0:
      return {{30, 16}, 99, true};
    case 1:
      return {{16, 16}, 40, false};
    case 2:
      return {{9, 9}, 10, false};
    case 3:
      return {{8, 8}, 10, false};
    case 4:
      return {{12, 12}, 34, false};
    default:
      return {{30, 16}, 99, false};
  }
}

}  // namespace

int main(int argc, char** argv) {
  const int games = argc > 1 ? std::atoi(argv[1]) : 0;
  const bool afresh = argc > 2 && argv[2] == std::string("--afresh");
  if (games <= 0 || argc != 2 + afresh) {
    std::cerr << "usage: fit_estimate GAMES [--afresh] > weights.cpp\n"
                 "It starts from the present weights, unless --afresh is given.\n";
    return 2;
  }

  Learner learner(afresh ? untrained_network() : kFittedNetwork);
  SelfPlay self_play(learner);
  for (int game = 0; game < games; ++game) {
    try {
      self_play.play(rules_for(game), kFirstSeed + game);
    } catch (const Declined&) {
      continue;
    }
    const float left = 1 - static_cast<float>(game) / static_cast<float>(games);
    learner.study(kFirstRate * (left + 0.03f));
    if ((game + 1) % 10'000 == 0) std::cerr << game + 1 << " games\n";
  }
  write_source(std::cout, learner.network());
}

"""A game on ten times expert's area, at its density, beside a game of expert."""

from collections.abc import Iterator

from benchmarks.measure import Figure, Peer, compare_ms

TEN_EXPERTS = "--size 96x50 --mines 990"


def run() -> Iterator[Figure]:
    for agent, games in ("solver", 2_000), ("gated", 2_000), ("lookahead", 400):
        usual = Peer("its game of expert", compare_ms(agent, games))
        yield Figure(f"{agent} on 96x50/990", compare_ms(agent, games, TEN_EXPERTS), usual)

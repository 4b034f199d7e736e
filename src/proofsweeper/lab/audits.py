"""Many audited games: how much was luck, and which mistakes cost most."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput, ProofsweeperError
from proofsweeper.formats.replays.headers import SUFFIXES
from proofsweeper.game.view import Outcome
from proofsweeper.lab.plots import figure_in
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.review.audit import Audit, AuditedMove, Grade
from proofsweeper.review.audit_wording import word_kind
from proofsweeper.review.files import audit
from proofsweeper.text import counted

GAME_SUFFIXES = (".json", *SUFFIXES)


class Luck(NamedTuple):
    """Wins, against those to be expected from the risks that were taken."""

    games: int
    won: int
    expected: float
    deviation: float
    """The standard deviation of `won - expected`."""


class MistakeTotal(NamedTuple):
    moves: int
    cost: float
    """In wins. It is an estimate if any of the costs is."""


@dataclass(frozen=True)
class Audits:
    games: Mapping[str, Audit]
    """By file."""
    failures: Mapping[str, ProofsweeperError]

    @property
    def won(self) -> int:
        """Plain wins, in which the player knew only what the board showed."""
        return sum(game.outcome is Outcome.WON and not game.aid for game in self.games.values())

    @property
    def won_with_aid(self) -> int:
        return sum(game.outcome is Outcome.WON for game in self.games.values()) - self.won

    @property
    def luck(self) -> Luck:
        """Over the games with true risks, in which the first mine loses.

        Each guess is expected to lose its risk's worth of a game. To add up the chances of
        survival would flatter the player, for a lost game hides the guesses that were to come.
        """
        games = [game for game in self.games.values() if _risks_lose(game)]
        risks = [float(move.risk or 0) for game in games for move in game.guesses]
        outcomes = Counter(game.outcome for game in games)
        ended = outcomes[Outcome.WON] + outcomes[Outcome.LOST]
        deviation = sqrt(sum(risk * (1 - risk) for risk in risks))
        return Luck(ended, outcomes[Outcome.WON], max(0.0, ended - sum(risks)), deviation)

    @property
    def mistakes(self) -> dict[str, MistakeTotal]:
        """By kind, the costliest first."""
        return self._totals(word_kind)

    @property
    def missed_patterns(self) -> dict[str, MistakeTotal]:
        """The mistakes that a named pattern would have prevented, the costliest first."""
        return self._totals(lambda move: move.pattern)

    @property
    def missed_levels(self) -> Counter[int]:
        """How often the easiest proof that a mistake passed over was of each level."""
        return Counter(move.level for move in self._moves() if move.is_mistake and move.level)

    @property
    def played_levels(self) -> Counter[int]:
        return Counter(m.level for m in self._moves() if m.grade is Grade.PROVED and m.level)

    def to_json(self) -> dict[str, Any]:
        games, luck = self.games.values(), self.luck
        return {
            "games": [{"file": name} | game.to_json() for name, game in self.games.items()],
            "failures": [{"file": name, "error": str(e)} for name, e in self.failures.items()],
            "summary": {
                "games": len(games),
                "won": self.won,
                "won_with_aid": self.won_with_aid,
                "lost_to_luck": sum(game.lost_to == "luck" for game in games),
                "lost_to_mistakes": sum(game.lost_to == "mistake" for game in games),
                "luck": luck._asdict(),
                "mistakes": {kind: total._asdict() for kind, total in self.mistakes.items()},
                "missed_patterns": {n: t._asdict() for n, t in self.missed_patterns.items()},
                "missed_levels": dict(self.missed_levels.most_common()),
                "played_levels": dict(sorted(self.played_levels.items())),
            },
        }

    def _totals(self, name_of: Callable[[AuditedMove], str | None]) -> dict[str, MistakeTotal]:
        costs: dict[str, list[float]] = {}
        for move in self._moves():
            if move.is_mistake and (name := name_of(move)):
                costs.setdefault(name, []).append(float(move.cost or 0))
        totals = {name: MistakeTotal(len(each), sum(each)) for name, each in costs.items()}
        return dict(sorted(totals.items(), key=lambda item: -item[1].cost))

    def _moves(self) -> Iterator[AuditedMove]:
        return (move for game in self.games.values() for move in game.moves)


def _risks_lose(game: Audit) -> bool:
    rules = game.record.setup.rules
    return game.assumption_met and rules.health <= rules.damage and not game.aid


def find_games(paths: Iterable[str | PathLike[str]]) -> list[Path]:
    """These files, and the saved games and replays anywhere in these folders, by name."""
    found: list[Path] = []
    for path in map(Path, paths):
        if not path.is_dir():
            found.append(path)
        elif inside := [p for p in path.rglob("*") if p.suffix.lower() in GAME_SUFFIXES]:
            found += sorted(filter(Path.is_file, inside))
    return list(dict.fromkeys(found))


def audit_all(
    paths: Iterable[str | PathLike[str]],
    *,
    budget: int = BUDGET,
    estimate: bool | None = None,
    progress: Callable[[], None] = lambda: None,
) -> Audits:
    """Audit files and folders. A file that fails is noted, and the rest go on."""
    if not (files := find_games([paths] if isinstance(paths, str | PathLike) else paths)):
        raise BadInput(f"no file there ends in {', '.join(GAME_SUFFIXES)}")
    games, failures = {}, {}
    for file in files:
        try:
            games[str(file)] = audit(file, budget=budget, estimate=estimate)
        except ProofsweeperError as error:
            failures[str(file)] = error
        progress()
    return Audits(games, failures)


def plot_audits(path: Path, audits: Audits) -> None:
    """Wins as the games go by, what the mistakes cost, and the levels that were missed."""
    games = [game for game in audits.games.values() if _risks_lose(game)]
    won = [game.outcome is Outcome.WON for game in games]
    expected = [
        (game.outcome in (Outcome.WON, Outcome.LOST))
        - sum(float(m.risk or 0) for m in game.guesses)
        for game in games
    ]
    with figure_in(path, f"Audit of {counted(len(audits.games), 'game')}", 3.6) as figure:
        wins, costs, levels = figure.subplots(1, 3, width_ratios=[3, 2, 2])
        wins.plot([0, *accumulate(won)], color="#009E73", label="won")
        wins.plot(
            [0, *(max(0, n) for n in accumulate(expected))],
            "--",
            color="#999999",
            label="expected from risks",
        )
        wins.set(xlabel="games", ylabel="wins")
        wins.xaxis.get_major_locator().set_params(integer=True)
        wins.legend(frameon=False)

        kinds = {kind.replace(" ", "\n"): total.cost for kind, total in audits.mistakes.items()}
        costs.bar(list(kinds) or ["none"], list(kinds.values()) or [0], color="#D55E00")
        costs.set(xlabel="mistakes", ylabel="wins given up (estimate)", ylim=(0, None))

        missed = audits.missed_levels
        levels.bar(list("1234"), [missed[level] for level in range(1, 5)], color="#0072B2")
        levels.set(xlabel="level of proof", ylabel="times missed", ylim=(0, None))
        levels.yaxis.get_major_locator().set_params(integer=True)
        for axes in (wins, costs, levels):
            axes.spines[["top", "right"]].set_visible(False)

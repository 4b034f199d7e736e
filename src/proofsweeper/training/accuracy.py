"""Putting each position of a set to agents, and counting their right answers by level."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import fsum
from pathlib import Path
from typing import Any

from proofsweeper.agents.players import Player
from proofsweeper.errors import BadInput, BudgetExceeded, IllegalMove, Note, PluginError, Remedy
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action, Move, Step
from proofsweeper.game.view import View
from proofsweeper.lab.games import Agents, Tick, named
from proofsweeper.lab.stats import Interval, clopper_pearson
from proofsweeper.models.answer import UnusableReply
from proofsweeper.models.client import Endpoint, Refused, answer_of
from proofsweeper.models.player import proposal_in
from proofsweeper.models.prompt import history_matters, prompt
from proofsweeper.models.replies import Replies
from proofsweeper.models.run import ModelRun
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup
from proofsweeper.play.whole_game import as_player
from proofsweeper.reasoning.analysis import Reasoner
from proofsweeper.training.positions import LEVELS
from proofsweeper.training.positions_file import Question, as_question, read_questions, task_of
from proofsweeper.training.scoring import grade_reply
from proofsweeper.training.tasks import MOVE


@dataclass(frozen=True)
class Accuracy:
    positions: int
    right: int
    score: float
    """The mean of `score_reply`. For one move, that is the share that is right."""

    @property
    def share(self) -> float:
        return self.right / self.positions

    @property
    def interval(self) -> Interval:
        """The exact 95% interval of that share."""
        return clopper_pearson(self.right, self.positions)

    def to_json(self) -> dict[str, Any]:
        counts = {"positions": self.positions, "right": self.right}
        return counts | {
            "accuracy": self.share,
            "interval": list(self.interval),
            "score": self.score,
        }


@dataclass(frozen=True)
class AgentAccuracy:
    agent: str
    levels: Mapping[int | None, Accuracy]
    """Only those that the set has. None stands for a forced guess."""
    model: str | None = None
    replies: Replies | None = None
    """What that model proposed."""

    @property
    def overall(self) -> Accuracy:
        each = self.levels.values()
        positions, earned = (
            sum(a.positions for a in each),
            fsum(a.score * a.positions for a in each),
        )
        return Accuracy(positions, sum(a.right for a in each), earned / positions)

    def to_json(self) -> dict[str, Any]:
        levels = [{"level": level, **result.to_json()} for level, result in self.levels.items()]
        of_model = {"model": self.model, "replies": self.replies.to_json()} if self.replies else {}
        return {"agent": self.agent, **self.overall.to_json(), "levels": levels, **of_model}


@dataclass(frozen=True)
class PositionsComparison:
    results: tuple[AgentAccuracy, ...]
    notes: tuple[Note, ...] = ()

    def __getitem__(self, agent: str) -> AgentAccuracy:
        return {result.agent: result for result in self.results}[agent]

    def to_json(self) -> dict[str, Any]:
        return {"results": [result.to_json() for result in self.results]}


def compare_positions(
    agents: Agents,
    positions: Path | str | Iterable[Mapping[str, Any]],
    *,
    model: Endpoint | None = None,
    on_answer: Tick = lambda: None,
) -> PositionsComparison:
    """Each agent's accuracy on these positions, or on those of this file.

    An answer is right if it reveals a cell that is proved safe, or if none is, a safest cell.
    Only a model answers the other tasks.
    """
    players = {name: as_player(function or name, name) for name, function in named(agents).items()}
    of_model = next((name for name in players if players[name].needs_model), None)
    if of_model and not model:
        raise BadInput(f"the player {of_model} needs a model", Remedy.NAME_MODEL)
    run = ModelRun(model) if model and of_model else None
    questions = _rereadable(positions)

    # This pass reads every position, so a bad one is found before a model has been paid.
    asked, right = Counter[int | None](), {name: Counter[int | None]() for name in players}
    for question in questions():
        asked[question.level] += 1
        for name in (name for name in players if name != of_model):
            right[name][question.level] += _is_answered_right(players[name], question)
            on_answer()
    if not asked:
        raise BadInput("there are no positions to compare on")

    replies, answered = Replies(), Counter[int | None]()
    earned = defaultdict[int | None, float](float)
    if run and of_model:
        with closing(run.each(partial(_ask_model, run), questions())) as answers:
            for level, score, reply in answers:
                right[of_model][level] += score == 1
                earned[level] += score
                answered[level] += reply.total
                replies = replies.plus(reply)
                on_answer()
        if not replies.total:
            raise run.nothing_to_score()

    def result(name: str) -> AgentAccuracy:
        scored, points = (answered, earned) if name == of_model else (asked, right[name])
        levels = {
            n: Accuracy(scored[n], right[name][n], points[n] / scored[n])
            for n in LEVELS.values()
            if scored[n]
        }
        if run and name == of_model:
            return AgentAccuracy(name, levels, run.endpoint.model, replies)
        return AgentAccuracy(name, levels)

    return PositionsComparison(tuple(map(result, players)), tuple(run.notes if run else ()))


def _rereadable(
    positions: Path | str | Iterable[Mapping[str, Any]],
) -> Callable[[], Iterator[Question]]:
    """A file is read afresh for each pass, so that it need not fit in memory. A pipe cannot be."""
    if not isinstance(positions, Path | str):
        return partial(map, as_question, list(map(dict, positions)))
    if Path(positions).is_file():
        return partial(read_questions, Path(positions))
    return list(read_questions(Path(positions))).__iter__


def _is_answered_right(player: Player, question: Question) -> bool:
    """Its first reveal is its answer. It may place flags first, which take no turn here."""
    view, rules = question.view, question.view.rules
    if (task := task_of(question.fields)) is not MOVE:
        raise BadInput(
            f"{player.name} only makes moves; the task {task.name} is for the player llm"
        )
    if player.sees_layout and question.mines is None:
        raise BadInput(f"{player.name} needs the mines, and a position does not say where they are")
    layout = Layout.of(rules, question.mines or frozenset())
    seed = zlib.crc32(question.name.encode(errors="replace"))
    setup = Setup(rules, seed, layout=layout if player.sees_layout else None)
    _, agent, gate = Referee(setup).seat(player)
    if not agent:
        raise BadInput(f"{player.name!r} is a person; only agents can answer many positions")
    agent = gate.guard(agent) if gate else agent
    try:
        for _ in range(2 * rules.area):
            view.check(move := agent(view))
            if clicks := view.clicks(move):
                return all(cell in question.right for cell in clicks)
            if move.action is not Action.CHORD:
                view = _with_flag_toggled(view, move)
    except BudgetExceeded:
        pass
    except (IllegalMove, PluginError) as error:
        raise type(error)(f"{player.name} on position {question.name}: {error}") from error
    return False


def _with_flag_toggled(view: View, move: Move) -> View:
    """As a new step, which agents take in quickly, unless a step would tell them something."""
    flags = view.flags ^ {move.cell}
    if history_matters(view) or not view.history:
        return replace(view, flags=flags)
    step = Step(move, (), (), (), {}, flags, view.exploded, view.warnings)
    return view.after(step, dict(view.labels), view.health, None)


def _ask_model(run: ModelRun, question: Question) -> tuple[int | None, float, Replies]:
    template, text = run.endpoint.template, question.fields.get("prompt")
    task = task_of(question.fields)
    if template or not text:
        text = prompt(question.view, template or task.template)
    try:
        completion = run.reply(text, {"position": question.name})
    except Refused:
        return question.level, 0, Replies(refused=1)
    try:
        score, flaw, _ = grade_reply(question.fields, answer_of(completion))
    except UnusableReply as error:
        score, flaw = task.worst, error.flaw
    if task is not MOVE:
        return question.level, score, Replies.ungraded(completion, flaw)
    move = proposal_in(completion, question.view)
    tally = Replies.of(completion, move, Reasoner(estimate=True).analyze(question.view))
    return question.level, score, tally

"""An evaluation for Inspect, under any task and rules. Needs `pip install inspect-ai`.

inspect eval examples/inspect_task.py --model PROVIDER/MODEL -T kind=argument -T rules=knight
"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState

from proofsweeper import grade_reply, load_rules, positions


@scorer(metrics=[mean(), stderr()])
def checked() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        value, flaw, faults = grade_reply(state.metadata, state.output.message)
        wrong = [f"step {number}: {fault}" for number, fault in faults.items()]
        return Score(value=value, explanation=flaw or "\n".join(wrong))

    return score


@task
def minesweeper(kind: str = "move", rules: str = "classic", count: int = 20, seed: int = 0) -> Task:
    samples = [
        Sample(
            position["prompt"], target=position["solution"], id=position["id"], metadata=position
        )
        for position in positions(count, load_rules(rules), seed, task=kind)
    ]
    return Task(samples, scorer=checked())

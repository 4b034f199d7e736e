"""The options of the player `llm`."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from proofsweeper.cli.options import ModelOptions
from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_text
from proofsweeper.models.client import CONCURRENCY, Endpoint
from proofsweeper.play.setup import Setup

if TYPE_CHECKING:
    from proofsweeper.agents.players import Player


@dataclass(frozen=True)
class PlayerOptions(ModelOptions):
    prompt_template: Annotated[
        Path | None,
        Option(
            help="Your own prompt, with {board} in it.", metavar="FILE", rich_help_panel="Model"
        ),
    ] = None
    transcript: Annotated[
        Path | None,
        Option(
            help="Keep every request and reply here, and send none of them twice.",
            metavar="FILE",
            rich_help_panel="Model",
        ),
    ] = None

    def endpoint_for(self, agents: list[str]) -> Endpoint | None:
        from proofsweeper.lab.compare import needs_model

        if not (endpoint := self.endpoint()):
            return None
        if not any(map(needs_model, agents)):
            raise BadInput("--llm-url and --model are for the player llm; add --agents llm")
        template = read_text(self.prompt_template) if self.prompt_template else None
        return replace(endpoint, template=template, transcript=self.transcript)

    def player(self, name: str, setup: Setup) -> "Player | str":
        """Whom to seat under this name."""
        from proofsweeper.models.player import ModelPlayer
        from proofsweeper.models.run import ModelRun

        if "," in name:
            raise BadInput("--agents takes one player here; compare takes several")
        endpoint = self.endpoint_for([name])
        return ModelPlayer(ModelRun(endpoint), setup).player if endpoint else name


@dataclass(frozen=True)
class ComparedPlayerOptions(PlayerOptions):
    concurrency: Annotated[
        int | None,
        Option(
            help="The most requests at one time.",
            show_default=f"--jobs, or else {CONCURRENCY}",
            rich_help_panel="Model",
        ),
    ] = None

    def concurrent_endpoint(self, agents: list[str], jobs: int | None) -> Endpoint | None:
        concurrency = (jobs or CONCURRENCY) if self.concurrency is None else self.concurrency
        endpoint = self.endpoint_for(agents)
        return endpoint and replace(endpoint, concurrency=concurrency)

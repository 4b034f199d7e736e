import pytest
from oracles import shrunk

from proofsweeper import Action, BadInput, Cell, Game, Layout, Move, PluginError, Rules
from proofsweeper.agents.pafg.adapted import BUILT_IN, find_adapter
from proofsweeper.agents.pafg.hooks import Adapter
from proofsweeper.agents.pafg.player import Pafg
from proofsweeper.game.plugins.library import Library, install
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import PRESETS, preset
from proofsweeper.lab.batch import Batch, Entrant, play_batch
from proofsweeper.lab.games import play_games
from proofsweeper.lab.spread import measure_spreads
from proofsweeper.lab.workers import on_cores
from proofsweeper.play.match import Match
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup


def moves(rules, seed, adapter=Adapter):
    """Each move, with whether its cell held a mine."""
    game, agent = Game(rules, seed), Pafg(adapter)
    while not game.outcome:
        move = agent(game.view())
        yield move, game.board.squares[move.cell].is_mine
        game.apply(move)


def test_the_record_names_each_stage():
    notes = set()
    for seed in (17, 45):
        match = Match(Setup(Rules(10, 10, 22, "opening", health=3), seed))
        match.finish(match.referee.seat("pafg"))
        assert (match.entries[0].move, match.entries[0].move.note) == (Move.reveal("A1"), "first")
        notes |= {entry.move.note.partition(": estimated")[0] for entry in match.entries}
    assert notes == {"first", "primary", "advanced: elimination", "advanced: enumeration", "guess"}


@pytest.mark.parametrize("name", PRESETS)
def test_only_a_guess_is_ever_wrong(name):
    rules = shrunk(preset(name), 10, 9, 14)
    certain = 0
    # Most games on a crowded board with no cascade end in their first few moves.
    for seed in range(40):
        if seed >= 3 and certain > 20:
            break
        for adapter in (Adapter, find_adapter(rules).load()):
            for move, mine in moves(rules, seed, adapter):
                if not move.note.startswith("guess"):
                    assert mine == (move.action is Action.FLAG), (seed, move)
                    certain += 1
    assert certain > 20


@pytest.mark.parametrize("clue", ["noisy-count", "ranked", "distance", "count-flags"])
def test_plain_pafg_reads_no_other_digits_as_counts(clue):
    notes = [move.note for seed in range(5) for move, _ in moves(Rules(clue=clue), seed)]
    assert {note[:5] for note in notes} == {"first", "guess"}


def test_it_reads_the_zeros_on_the_rim_of_a_ripple():
    game = Game(Rules(reveal="single"), layout=Layout.from_rows(["....", "....", "...*"]))
    game.apply(Move.reveal("A1"))
    move = Pafg(Adapter)(game.view())
    assert (move, move.note) == (Move.reveal("B1"), "primary")


def test_tied_guesses_go_to_the_most_closed_neighbours():
    game = Game(layout=Layout.from_rows([".*...", *["....."] * 3, "....*"]))
    game.apply(Move.reveal("A1"))
    assert Pafg(Adapter)(game.view()).cell == Cell.of("C2")


def test_a_flag_is_no_evidence():
    game = Game(layout=Layout.from_rows([".*...", *["....."] * 3, "....*"]))
    game.apply(Move.reveal("A1"))
    game.apply(Move.flag("A2"))
    assert Pafg(Adapter)(game.view()).note.startswith("guess")


@pytest.mark.full
@pytest.mark.parametrize("name", ["parity", "ranked", "noisy"])
def test_an_adapter_lifts_pafg_clearly(name):
    (spread,) = measure_spreads([Setup(preset(name))], range(8), ["pafg", "pafg-llm"])
    assert spread.lift_interval.low > 0.15


def test_the_telegraphed_adapter_never_guesses():
    rules = Rules(9, 9, 25, mine_behavior="telegraphed")
    for seed in range(5):
        assert not any(
            "guess" in move.note for move, _ in moves(rules, seed, find_adapter(rules).load())
        )


def test_adapters_go_by_mechanics_and_each_serves_a_preset():
    assert {find_adapter(p.rules) for p in PRESETS.values()} >= set(BUILT_IN.added)
    assert find_adapter(Rules(20, 5, 7, clue="parity", health=9)) is find_adapter(preset("parity"))


def test_rules_with_no_adapter_are_refused():
    with pytest.raises(BadInput, match="no adapter for reveal ripple and clue parity"):
        Referee(Setup(Rules(reveal="ripple", clue="parity"))).seat("pafg-llm")


def adapter(body, mechanics="{}"):
    return Plugin("mine.py", f"class Mine(Adapter):\n    mechanics = {mechanics}\n    {body}\n")


def first_move(rules):
    referee = Referee(Setup(rules))
    return referee.step(referee.seat("pafg-llm")).proposal


def test_the_latest_plugin_adapter_plays():
    older, newer = (adapter(f"def opening(self, view): return {n}, 0") for n in (1, 2))
    for plugin, cell in ((older, "A2"), (newer, "A3"), (older, "A2")):
        install(plugin)
        assert first_move(Rules()) == Move.reveal(cell)
    assert first_move(preset("ripple")) == Move.reveal("I9")


def test_a_plugin_adapter_reaches_workers_and_does_not_linger_there():
    plain = Entrant("pafg-llm", Setup())
    library = Library().with_plugins(adapter("def counts(self, view, cell): return None"))
    adapted = Entrant("pafg-llm", Setup(Rules(library=library)))
    here = [row for _, row in play_games([adapted, plain], range(4))]
    assert here[:4] != here[4:] == play_batch(Batch(plain, range(4)))
    assert [row for _, row in play_games([adapted, plain], range(4), on_cores(2))] == here


def test_an_adapter_can_say_which_cells_a_label_speaks_of():
    install(
        Plugin(
            "rows.py",
            """
class InRow(InfoStrategy):
    def encode(self, board, r, c):
        return sum(square.is_mine for square in board.grid[r])

class InRowAdapter(Adapter):
    mechanics = {"clue": "InRow", "reveal": "single"}
    def neighbors(self, view, cell):
        return [(cell.row, col) for col in range(-3, 99)]
    def counts(self, view, cell):
        return int(view.labels[cell])
""",
        )
    )
    game = Game(Rules(clue="InRow", reveal="single"), layout=Layout.from_rows(["....", "*..*"]))
    agent = Pafg(find_adapter(game.rules).load())
    for _ in range(4):
        game.apply(agent(game.view()))
    assert game.view().labels == {Cell(0, col): "0" for col in range(4)}


def test_a_crash_in_an_adapter_names_its_line():
    install(adapter("def opening(self, view): return 1 / 0"))
    with pytest.raises(PluginError, match=r"mine\.py, line 3, in opening: ZeroDivisionError"):
        first_move(Rules())


@pytest.mark.parametrize(
    ("mechanics", "message"), [("None", "needs names"), ("{'clues': 'x'}", "did you mean 'clue'")]
)
def test_an_adapter_must_name_its_mechanics(mechanics, message):
    with pytest.raises(PluginError, match=message):
        install(adapter("pass", mechanics))

"""Time should grow in step with the job. Each figure is for 1,000 cells, on two sizes of board."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, Peer, cpu_ms, run_command
from proofsweeper import Cell, Game, Move, Rules, analyze
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.play.setup import Setup


def usual(side: int, **settings: object) -> Rules:
    return Rules(side, side, side * side * 5 // 32, "opening", **settings)


def first_arrows(side: int) -> None:
    game = Game(Rules(side, side, 3, clue="direction"))
    game.apply(Move.reveal("A1"))
    _ = analyze(game.view()).best


def chain_reaction(side: int) -> None:
    rules = usual(side, mine_behavior="chain-reaction", health=side * side)
    play_seed(Entrant("solver", Setup(rules)), 0)


def every_fourth_row(side: int) -> None:
    rules = usual(side)
    mines, around = Game(rules).deal(Cell(0, 0)), rules.grid.neighbors
    symbols = "".join(
        "H" if cell.row % 4 or cell in mines else str(len(mines.intersection(around[cell])))
        for cell in around
    )
    rows = (symbols[at : at + side] for at in range(0, len(symbols), side))
    with TemporaryDirectory() as folder:
        path = Path(folder, "rows.mine")
        path.write_text("\n".join([f"{side}x{side}x{rules.mines}", *rows]))
        run_command("analyze", str(path))


def thousand_cells_ms(job: Callable[[int], None], side: int) -> float:
    return cpu_ms(lambda _: job(side), 1) * 1000 / side**2


def run() -> Iterator[Figure]:
    for name, job, small, large in [
        ("direction's first move", first_arrows, 32, 96),
        ("a game of chain-reaction", chain_reaction, 32, 96),
        ("analyze, every fourth row open", every_fourth_row, 64, 256),
    ]:
        peer = Peer(f"{small}x{small}", thousand_cells_ms(job, small))
        yield Figure(f"{name}, {large}x{large}", thousand_cells_ms(job, large), peer, limit=3)

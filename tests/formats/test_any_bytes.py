"""Whatever a reader is given, it returns a result or raises an error fit to show to a user."""

import json
import os
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cases

from proofsweeper import BadInput, ProofsweeperError, parse_position
from proofsweeper.formats import grid
from proofsweeper.formats.files import MOST_BYTES, decode, read_bytes
from proofsweeper.formats.known import parse_board, read_position
from proofsweeper.formats.position import Context
from proofsweeper.formats.rule_file import parse_rules
from proofsweeper.play import saved
from proofsweeper.review.audit import audit_record

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
FIXTURES = Path(__file__).parents[1] / "fixtures"


def stored(pattern):
    return [path.read_bytes() for path in sorted(FIXTURES.glob(pattern))]


GENERATED = [
    b'{"boards": [{"layout": ["..*", "*.."], "start": "B1"}]}',
    b"3x2/2; seed 0, start at A1\n  A B C\n1 S . *\n2 * . .\n",
]
SHARED = [
    b"https://example.org/?analysis=agaeaaafclUclUms0&b=64&m=0204i",
    b":zero::one:||:bomb:||\n:zero::one:||:one:||\n",
    "⬛1️⃣⬜\n⬛1️⃣🚩\n".encode(),
    b"  1#\n112#\n####\n",
    b"3x2x2\n01m\n01H\n",
]
READERS = {
    "position": (
        lambda data: read_position(data, Context(1)),
        [case["text"].encode() for case in cases("inputs")] + SHARED,
    ),
    "layout": (parse_board, stored("layout*") + GENERATED + SHARED),
    "rules": (lambda data: parse_rules(decode(data)), stored("rules-*.toml")),
    "game": (
        lambda data: audit_record(saved.loads(decode(data)), check_claims=True),
        stored("game-*.json"),
    ),
}
PIECES = [
    *("||", ":one:", "⬜", "⬛", "m", "http://a/?", "analysis=", "&b=", "&m="),
    *" \n\t,;|\"'[]{}:=#.*-0129ABFHXx\0²٣■💥\ufeff",
    *("9" * 5000, "[" * 2000, "[view]\n", "[real]\n", "  A B\n1 ", "1x1x1\n", "0x" + "f" * 5000),
]
VALUES = [
    *(None, True, -1, 0, 1, 257, 10**30, 0.5, float("nan"), [], {}, [[]], [1], ["A1"], {"a": 1}),
    *("", "A1", "Z99", "ZZZ9999", "flag A1", "chord A1", "1/0", "~nan", "~0.5", "0", "1", "\ud800"),
    *("kind", "no_guess", "adversarial:0.5", "won", "act", "parity", "drifting", "radius-2"),
]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        piece = chance.choice(PIECES).encode()
        patch = chance.choice([b"", piece, piece, chance.randbytes(1), data[other : other + 20]])
        data[at : at + chance.choice([0, 0, 1, 1, 5, len(data)])] = patch
    return bytes(data)


def with_another_value(data, chance):
    """JSON with one value replaced, at any depth."""
    node = root = json.loads(data)
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and chance.random() < 0.9):
            node[key] = chance.choice(VALUES)
            return json.dumps(root).encode()
        node = node[key]


def check(name, data):
    try:
        assert READERS[name][0](data) is not None
    except ProofsweeperError as error:
        assert str(error)


@pytest.mark.parametrize("name", READERS)
@given(data=st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p).encode()))
def test_any_bytes(name, data):
    check(name, data)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.full
def test_damaged_files(name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        check(name, damaged(chance.choice(READERS[name][1]), chance))


@pytest.mark.parametrize(
    ("name", "samples"), [("game", stored("game-*")), ("layout", GENERATED[:1])]
)
@pytest.mark.full
def test_well_formed_json_with_a_wrong_value(name, samples):
    chance = random.Random(name)
    for _ in range(ROUNDS // 2):
        check(name, with_another_value(chance.choice(samples), chance))


def test_every_rule_with_every_kind_of_value():
    for key in ["base", "size", "version", *parse_rules("mines = 1").settings()]:
        for value in [*map(json.dumps, VALUES), "0x" + "f" * 5000, "1979-05-27", "inf"]:
            check("rules", f"{key} = {value}".encode())


def test_a_file_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "huge").write_bytes(b"H" * (MOST_BYTES + 1))
    with pytest.raises(BadInput, match="limit of 16 MB"):
        read_bytes(path)
    with pytest.raises(BadInput, match="limit of 16 MB"):
        parse_position(path.read_text())


@pytest.mark.parametrize("reader", [READERS["position"][0], parse_board])
@pytest.mark.parametrize("piece", [b"0", b"0\n", b"0" * 999 + b"\n"])
def test_a_huge_grid_is_refused_before_its_cells_are_read(monkeypatch, reader, piece):
    monkeypatch.delattr(grid, "Symbol")
    with pytest.raises(BadInput, match="limit of 256"):
        reader(piece * (1_000_000 // len(piece)))

"""What is said of a printed board holds in the game that printed it."""

import json
from itertools import islice
from pathlib import Path

import pytest
from oracles import game_on, plug_in, shrunk, wander

from proofsweeper import BadInput, Cell, Game, Rules, analyze, generate, parse_position, positions
from proofsweeper.formats.known import Content, holds, parse_board, read_position
from proofsweeper.formats.position import Context
from proofsweeper.game.cells import names
from proofsweeper.game.presets import PRESETS
from proofsweeper.game.view import Side
from proofsweeper.play.setup import Setup
from proofsweeper.terminal.board import ASCII, UNICODE, draw_board
from proofsweeper.terminal.record import draw_heading
from proofsweeper.web.api.entry import Api

TESTS = Path(__file__).parents[1]
RULE_SETS = {name: shrunk(preset.rules, 6, 5, 5) for name, preset in PRESETS.items()} | {
    "drifting from a placement": Rules(6, 6, 12, placement="no-triples", mine_behavior="drifting"),
    "a first click that only its player knows": Rules(5, 5, 5, "opening", "single", "liar"),
    "ranks, one at a time": Rules(5, 5, 5, reveal="single", clue="ranked"),
}
NOISY = "0 0 1 # # #\n0 0 1 # # #\n0 0 0 0 # #\n0 0 0 1 # #\n0 0 0 1 # #\n0 0 0 1 # #"


def readings(view):
    """The position, from each way in which it is printed. Only `str` does not name its rules."""
    rules = view.rules
    position = read_position(str(view), Context(rules.mines, rules=rules))
    yield position.view
    yield parse_position(position.as_file())
    heading = draw_heading("you", Setup(rules)).plain
    for glyphs in UNICODE, ASCII:
        yield parse_position(f"{heading}\n\n{draw_board(view, glyphs).plain}")
    rows = (" ".join(row).replace("#", "U").replace("✖", "X") for row in position.rows())
    settings = f"mines: {rules.mines}\nrules: {json.dumps(rules.settings())}"
    yield parse_position("\n".join([settings, "[view]", *rows]))


def shown(view):
    return dict(view.labels), view.flags, view.exploded, view.warnings - view.flags


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.full
def test_a_printed_board_is_read_back_and_nothing_false_is_said_of_it(name):
    checked = 0
    for seed in range(3):
        game = Game(RULE_SETS[name], seed)
        for _ in islice(wander(game, seed, flag_chance=0.3, hit_chance=0.3), 1, 12, 4):
            if game.outcome or not (view := game.view()).labels:
                continue
            position, *others = readings(view)
            for other in position, *others:
                assert (shown(other), other.rules.mechanics) == (shown(view), view.rules.mechanics)
            typed, mines = analyze(others[seed]), game.board.mines()
            assert typed.mines <= mines
            assert typed.safe.isdisjoint(mines)
            if typed.exact:
                assert (played := analyze(view)).exact
                assert typed.chances == pytest.approx(played.chances)
            checked += 1
    assert checked


@pytest.mark.parametrize("name", ["classic", "parity", "liar", "knight", "extra-life", "quad"])
def test_a_board_that_shows_all_that_its_player_knew_is_exact(name):
    game = Game(RULE_SETS[name], 1)
    list(islice(wander(game, 1, flag_chance=0), 2))
    assert all(analyze(view).exact for view in readings(game.view()))


@pytest.mark.parametrize("name", ["classic", "extra-life"])
def test_the_board_of_a_training_position_gives_its_answers(name):
    for line in positions(4, RULE_SETS[name]):
        typed = analyze(parse_position(line["board"]))
        assert (typed.exact, names(typed.safe)) == (line["exact"], line["safe"])
        assert {str(c): risk for c, risk in typed.chances.items()} == pytest.approx(line["risk"])


def test_the_rim_of_a_cascade_weighs_on_the_risks():
    analysis = analyze(parse_position(NOISY, 5, rules=PRESETS["noisy"].rules))
    assert (analysis.exact, analysis.risk("D2") > 0.9) == (False, True)


def test_but_it_proves_nothing_since_a_flag_may_have_stopped_the_cascade():
    game = game_on("...*", moves="f b1, a1, u b1", clue="noisy-count")
    assert analyze(next(readings(game.view()))).proved("B1") is not True


def test_a_warning_is_a_mine():
    view = parse_position("3x2/2, mine behavior telegraphed\n1 # #\n# # !")
    assert analyze(view).mines == {Cell.of("C2")}


def test_a_placement_says_nothing_once_mines_have_moved():
    def safe(behavior):
        rules = Rules(placement="no-triples", mine_behavior=behavior)
        return analyze(parse_position("# # # # #\n2 ◌ # # #", 4, rules=rules)).safe

    assert (Cell.of("C1") in safe("static"), Cell.of("C1") in safe("drifting")) == (True, False)


def test_a_printed_puzzle_is_exact_whatever_its_reveal(cli):
    printed = cli("generate", "--puzzle", "--clue", "liar", "--size", "4x4", "--mines", 4).out
    puzzle = generate(Rules(4, 4, 4, clue="liar"), 0, puzzle=True).game().view()
    assert (typed := analyze(parse_position(printed))).exact
    assert typed.chances == pytest.approx(analyze(puzzle).chances)


def test_what_generate_prints_keeps_its_rules(cli):
    printed = cli("generate", "--clue", "parity", "--size", "5x5", "--seed", 3).out
    assert parse_board(printed)[1:] == ({"clue": "parity"}, 3)
    assert "clue parity" in cli("play", "--board", "-", stdin=printed).out.splitlines()[0]


def test_a_row_of_negative_labels_is_no_date():
    view = parse_position("0 -1 -1\n# # #", 1, rules=Rules(clue="above-less-below"))
    assert list(view.labels.values()) == ["0", "-1", "-1"]


@pytest.mark.parametrize("options", ["--rules liar --mines 2", "--rules liar", "--cropped"])
def test_what_analyze_prints_is_read_back_with_no_options(cli, options):
    def run(*words, text="2 # #\n# # #"):
        return cli("analyze", "-", *words, stdin=text)

    printed = run(*options.split()).out
    assert run("--json", text=printed).json() == run("--json", *options.split()).json()


def test_rules_that_contradict_the_file_are_refused():
    text = 'rules: {"clue": "liar"}\nmines: 1\n[view]\n0UU\nUUU'
    assert Cell.of("B1") not in analyze(parse_position(text)).safe
    with pytest.raises(BadInput, match="the clue liar, not parity"):
        parse_position(text, rules=Rules(clue="parity"))


def test_the_page_reads_a_text_under_the_rules_that_it_names():
    def ask(**request):
        return json.loads(Api()(json.dumps({"op": "analyze"} | request)))

    text = ask(rows=[["0", "#"], ["#", "#"]], mines="1", rules="liar")["text"]
    assert ask(text=text) == ask(text=text, rules="liar")
    assert ask(text=text)["text"] == text


@pytest.mark.parametrize(
    ("query", "rows", "total", "cropped"),
    [
        ("position=H._1-H.H&mines=1&rules=sides-less-corners", [["#", "-1"], ["#", "#"]], 1, ""),
        ("position=123-HHH&cropped=top-left", [list("123"), list("###")], None, "top left"),
        ("mines=unknown&position=" + "-".join(["H" * 9] * 9), [["#"] * 9] * 9, None, ""),
    ],
)
def test_a_link_and_its_text_open_as_the_same_position(query, rows, total, cropped):
    linked = read_position(f"http://localhost/#/analyze?{query}", Context())
    for position in linked, read_position(linked.as_file(), Context()):
        view = position.view
        assert (position.rows(), view.cropped) == (rows, set(cropped.split()))
        assert (view.rules.mines if view.total_known else None) == total


@pytest.mark.parametrize(
    "context", [Context(cropped=frozenset(Side)), Context(3, rules=Rules(clue="liar"))]
)
def test_an_edge_that_can_count_up_is_cells_unless_it_is_set_apart(context):
    def rows(text):
        return " ".join(map("".join, read_position(text, context).rows()))

    assert rows("3 2 3 1\n2 # # 1\n1 3 # 3") == "3231 2##1 13#3"
    assert rows("1 2 3\n# # #") == "123 ###"
    for text in "1: 2 #\n2: # #\n3: 1 #", "  A B\n1 2 #\n2 # #\n3 1 #", "1  2 #\n2  # #\n3  1 #":
        assert rows(text) == "2# ## 1#"
    with pytest.raises(BadInput, match="labels or cells"):
        rows("\n".join(f"{n} # #" for n in range(1, 7)))


@pytest.mark.parametrize("name", ["memo", "numpy_noise"])
def test_a_plug_in_that_fails_its_trial_proves_nothing_and_is_never_exact(name):
    rules = Rules(clue=plug_in((TESTS / "cases" / "plugins" / f"{name}.txt").read_text()))
    typed = analyze(parse_position("# # #\n# 0 #\n# # #", 3, rules=rules))
    assert (typed.exact, typed.safe, typed.mines) == (False, set(), set())
    assert not analyze(game_on("..*", moves="a1", clue=rules.clue, reveal="single").view()).exact


def test_a_plug_in_that_passes_is_believed():
    clue = plug_in("""
        class Double(InfoStrategy):
            def encode(self, board, r, c):
                return 2 * board.grid[r][c].adjacent_mines
    """)
    typed = analyze(parse_position("2 # #", 1, rules=Rules(clue=clue)))
    assert (typed.exact, typed.mines) == (True, {Cell.of("B1")})


def test_the_total_proves_nothing_under_a_plug_in_that_adds_mines():
    behavior = plug_in("""
        class Spawn(MineBehavior):
            def on_post_action(self, board, game, action):
                board.grid[-1][-1].is_mine |= not board.grid[-1][-1].is_revealed
                board.recompute_adjacency()
    """)
    assert not analyze(parse_position("1 # #", 1, rules=Rules(mine_behavior=behavior))).safe


@pytest.mark.parametrize(
    "option", ["--clue liar --clue parity", "--win standard --win reveal-quota"]
)
def test_two_mechanics_of_one_family_are_refused(cli, option):
    run = cli("play", *option.split())
    assert (run.code, "cannot be combined" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("pattern", "content"),
    [
        ("game-*", Content.GAME),
        ("games-*", Content.RESULTS),
        ("layout.mbf", Content.LAYOUT),
        ("rules-*", Content.RULES),
        ("../pictures/kmines.webp", Content.PICTURE),
    ],
)
def test_a_file_that_is_no_position_is_called_what_it_is(cli, pattern, content):
    paths = list((TESTS / "fixtures").glob(pattern))
    assert {tuple(holds(path.read_bytes())) for path in paths} == {(content,)}
    with pytest.raises(BadInput, match=f"this is a {content}, not a position"):
        read_position(paths[0].read_bytes(), Context())


def test_a_replay_is_sent_to_review(cli, public):
    paths = [path for path in (public / "replays").iterdir() if path.suffix[-2:] in ("vf", "mv")]
    assert {tuple(holds(path.read_bytes())) for path in paths} == {(Content.REPLAY,)}
    assert "this is a replay, not a position; review it" in cli("analyze", paths[0]).err

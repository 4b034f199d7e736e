from decimal import Decimal
from fractions import Fraction
from math import comb

import pytest
from oracles import cases

FLAGGED = "6x4x5\n001HHH\n001HHH\n112FHH\nHFHHHH\n"
CAUSES = {
    "names --closed": "--closed",
    "names line 4": "line 4",
    "names line 4, column 5": "line 4, column 5",
    "names both heights": "5 rows, but the grid has 4",
    "names the totals that fit": "2 to 11",
    "says that the file is empty": "empty",
}


def named(case):
    return case["name"]


@pytest.mark.parametrize("case", cases("inputs"), ids=named)
def test_positions_as_people_save_them(cli, tmp_path, case):
    (path := tmp_path / "position").write_bytes(case["text"].encode())
    run = cli("analyze", path, "--json", *case["args"])
    if "error" in case:
        assert (run.code, run.out, CAUSES[case["error"]] in run.err) == (2, "", True)
    else:
        assert (run.json()["layouts"], run.json()["safe"]) == (
            case["layouts"],
            case["safe"].split(),
        )


@pytest.mark.parametrize("case", cases("positions"), ids=named)
def test_positions_with_known_answers(cli, case, each_backend):
    run = cli("analyze", "-", "--json", stdin=case["position"])
    if int(case["layouts"]) == 0:
        assert (run.code, "no layout" in run.err) == (2, True)
        return
    report = run.json()
    assert report["layouts"] == case["layouts"]
    assert (report["safe"], report["mines"]) == (case["safe"].split(), case["mines"].split())
    assert case["risk"].items() <= report["risk"].items()
    assert Fraction(report["risk"][report["best"]]) == min(map(Fraction, report["risk"].values()))


@pytest.mark.full
def test_public_positions(cli, public, each_backend):
    def run(name):
        return cli("analyze", public / "positions" / f"{name}.mine", "--json")

    assert len(run("expert").json()["safe"]) == 21
    for name, digits in ("large-60x35", 492), ("wide-frontier", 40):
        report = run(name).json()
        assert (len(report["layouts"]), report["safe"]) == (digits, [])
    assert run("impossible").code == 2


def one_clue(side, mines):
    return f"{side}x{side}x{mines}\n" + "\n".join(["H" * side] * side).replace("H", "1", 1)


@pytest.mark.full
def test_a_count_of_thousands_of_digits_is_whole_in_json(cli, each_backend):
    report = cli("analyze", "-", "--json", stdin=one_clue(200, 8000)).json()
    assert int(Decimal(report["layouts"])) == 3 * comb(39996, 7999) > 10**4300
    assert (report["risk"]["B2"], report["risk"]["GR200"]) == ("1/3", "7999/39996")


def test_a_count_of_thousands_of_digits_is_short_in_text(cli):
    count = Decimal(3 * comb(123 * 123 - 4, 7499))
    run = cli("analyze", "-", stdin=one_clue(123, 7500))
    assert f"({count.adjusted() + 1:,} digits)" in run.out.splitlines()[0]
    assert count.adjusted() > 4300


def test_only_provably_wrong_flags_are_pointed_out(cli):
    assert cli("analyze", "-", "--json", stdin=FLAGGED).json()["wrong_flags"] == ["D3"]
    assert "Wrong flags, on cells proved safe: D3\n" in cli("analyze", "-", stdin=FLAGGED).out
    assert "Wrong" not in cli("analyze", "-", stdin=FLAGGED.replace("2F", "2H")).out


def test_closed_settles_a_dot(cli):
    def risks(symbol):
        run = cli("analyze", "-", "--mines", 1, "--closed", symbol, "--json", stdin="0.1#")
        return run.json()["risk"]

    assert (risks("."), risks("#")) == ({"B1": "0", "D1": "1"}, {"D1": "1"})


def test_notes_stay_out_of_the_json(cli):
    run = cli("analyze", "-", "--json", stdin="\n".join(["1########", *["#" * 9] * 8]))
    assert (run.json()["risk"]["I1"], "assuming 10 mines" in run.err) == ("9/77", True)


def test_it_reads_its_own_output(cli):
    text = cli("analyze", "-", stdin=FLAGGED).out
    assert cli("analyze", "-", "--json", stdin=text).json()["layouts"] == "112"


def test_it_reads_what_play_prints(cli):
    text = cli("play", "--agents", "random", "--size", "28x10", "--mines", 33, "--seed", 3).out
    report = cli("analyze", "-", "--json", stdin=text).json()
    assert (report["width"], report["height"], report["mine_total"]) == (28, 10, 33)


def test_past_the_budget_it_is_exit_3_or_an_estimate_on_request(cli, each_backend):
    lattice = "12x8x30\n" + "HHHHHHHHHHHH\nH3H3H3H3H3H3\n" * 4
    run = cli("analyze", "-", "--budget", 300, stdin=lattice)
    assert (run.code, run.out, "budget" in run.err) == (3, "", True)
    report = cli("analyze", "-", "--budget", 300, "--estimate", "--json", stdin=lattice).json()
    assert (report["exact"], report["layouts"], report["risk"]["C3"][0]) == (False, None, "~")


def test_a_missing_file_is_exit_2(cli, tmp_path):
    run = cli("analyze", tmp_path / "absent.mine")
    assert (run.code, "cannot read" in run.err) == (2, True)


def test_with_no_total_there_are_proofs_but_no_risks(cli):
    fragment = "# # # # # #\n# 1 2 1 # #"
    run = cli("analyze", "-", "--json", stdin=fragment)
    report = run.json()
    assert (report["mine_total"], report["layouts"], report["lookahead"]) == (None, None, None)
    assert (report["mines"], report["safe"]) == (["B1", "D1"], ["A1", "C1", "E1", "A2", "E2"])
    assert (set(report["risk"].values()), "--mines" in run.err) == ({"0", "1"}, True)
    assert "%" not in cli("analyze", "-", stdin=fragment).out
    assert cli("analyze", "-", "--try", "F1", stdin=fragment).code == 2


def test_a_number_on_a_cropped_edge_proves_less(cli):
    def mines(*options):
        return cli("analyze", "-", "--json", *options, stdin="3#\n##").json()["mines"]

    assert (mines(), mines("--cropped"), mines("--cropped", "--mines", 3)) == (
        ["B1", "A2", "B2"],
        [],
        [],
    )


def test_too_many_flags_are_named(cli):
    crowded = "6x4x5\n001FHH\n001FHH\n112HHH\nHHHHHH"
    assert cli("analyze", "-", "--json", stdin=crowded).json()["overflagged"] == ["C1", "C2"]
    text = cli("analyze", "-", stdin=crowded).out
    assert "C2 shows 1 and touches 2 flags, on D1 and D2" in text
    assert "More flags than mines" not in text
    assert "6 flags for 5 mines" in cli("analyze", "-", stdin=crowded.replace("FHH", "FFF")).out


@pytest.mark.parametrize(
    "rules",
    [
        ["--clue", "parity"],
        ["--clue", "direction"],
        ["--clue", "noisy-count"],
        ["--neighborhood", "knight"],
        ["--neighborhood", "radius-2", "--mines", 30],
    ],
)
def test_what_a_variant_printed_is_read_under_its_rules(cli, rules):
    game = ["--agents", "solver", "--seed", 5, "--move-limit", 4, "--start", "E5", *rules]
    printed = cli("play", *game).out
    assert "this game has the clue" in cli("analyze", "-", "--clue", "liar", stdin=printed).err
    report = cli("analyze", "-", "--json", *rules, stdin=printed).json()
    assert cli("analyze", "-", "--json", stdin=printed).json() == report
    assert len(report["risk"]) == "".join(report["board"]).count("#") > 0


def test_a_variant_is_counted_by_its_own_labels(cli):
    def run(text):
        return cli("analyze", "-", "--clue", "parity", "--mines", 1, "--json", stdin=text)

    assert run(". O #\n. O #\n. O #").json()["mines"] == ["C2"]
    assert "line 1, column 3: unknown symbol '2'" in run(". 2 #\n. O #").err


def test_a_placement_counts_only_with_the_whole_board_and_its_total(cli):
    def run(*options):
        return cli("analyze", "-", "--placement", "balanced", *options, stdin="####\n" * 4)

    assert run("--mines", 8, "--json").json()["layouts"] == "90"
    for partial in run(), run("--mines", 8, "--cropped"):
        assert (partial.code, "needs the whole board" in partial.err) == (2, True)


def test_a_cell_with_no_clue_is_open_and_says_nothing(cli):
    run = cli("analyze", "-", "--no-clue", "?", "--mines", 1, "--json", stdin="1 ? #\n# # #")
    assert run.json()["risk"] == {"C1": "0", "A2": "1/2", "B2": "1/2", "C2": "0"}


def test_a_link_stands_in_place_of_a_file(cli):
    link = "https://davidnhill.github.io/JSMinesweeper/index.html?analysis=agaeaaafclUclUms0"
    assert cli("analyze", link, "--json").json()["layouts"] == "112"


def test_explain_prints_an_argument_and_gives_it_as_data(cli):
    wall = "5x2x2\nHHHHH\n11211"
    shown = cli("analyze", "-", "--explain", "b1", stdin=wall).out
    assert "B1 is a mine (level 2" in shown and "  1. The " in shown and "1-2-1" in shown
    argument = cli("analyze", "-", "--explain", "B1", "--json", stdin=wall).json()["argument"]
    assert [step["kind"] for step in argument] == ["clue", "clue", "derive"]
    assert (argument[-1]["cells"], argument[-1]["mines"], argument[-1]["from"]) == (
        ["B1"],
        [1],
        [0, 1],
    )


@pytest.mark.parametrize(("cell", "said"), [("B1", "B1 is not proved"), ("A2", "A2 is open")])
def test_explain_says_when_there_is_no_argument(cli, cell, said):
    toss = "2x2x1\nHH\n11"
    assert said in cli("analyze", "-", "--explain", cell, stdin=toss).out
    assert cli("analyze", "-", "--explain", cell, "--json", stdin=toss).json()["argument"] is None
    assert "outside" in cli("analyze", "-", "--explain", "Z9", stdin=toss).err

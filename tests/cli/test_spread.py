import sys

import pytest

QUICK = ("--size", "8x8", "--seeds", 4, "--jobs", 1)


def test_one_rule_set_has_its_figures_at_the_top(cli):
    found = cli("spread", "--rules", "ripple", *QUICK, "--json").json()
    progress = found["progress"]
    assert list(progress) == ["random", "pafg", "pafg-llm", "solver"]
    assert found["spread"] == pytest.approx(progress[found["best"]] - progress["random"])
    assert found["interval"][0] <= found["spread"] <= found["interval"][1]
    assert found.pop("results") == [found]


def test_several_rule_sets_are_listed(cli):
    found = cli("spread", "--rules", "knight,parity", "--agents", "pafg", *QUICK, "--json").json()
    assert list(found) == ["results"]
    assert [row["name"] for row in found["results"]] == ["knight", "parity"]
    assert list(found["results"][1]["progress"]) == ["random", "pafg"]


def test_with_no_adapter_the_default_leaves_pafg_llm_out_but_a_request_fails(cli):
    run = cli("spread", "--clue", "distance", *QUICK)
    assert (run.code, "pafg-llm" in run.out, "skill spread" in run.out) == (0, False, True)
    assert "no adapter for clue distance" in run.err
    asked = cli("spread", "--clue", "distance", "--agents", "pafg-llm", *QUICK)
    assert (asked.code, asked.out) == (2, "")


@pytest.mark.parametrize("command", ["spread", "compare"])
def test_a_plot_shows_each_agent(cli, tmp_path, command):
    picture = tmp_path / "out.svg"
    assert cli(command, "--agents", "pafg,rules", *QUICK, "--plot", picture).code == 0
    assert all(f"<!-- {agent} -->" in picture.read_text() for agent in ("pafg", "rules"))


def test_a_rule_files_name_is_no_formula(cli, tmp_path):
    rules, picture = tmp_path / r"$\oops$.toml", tmp_path / "out.png"
    rules.write_text("health = 2")
    assert cli("spread", "--rules", rules, *QUICK, "--plot", picture).code == 0
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.txt", "must end in"), ("no/out.png", "no folder"), ("out.png", "'plot' extra")],
)
def test_a_plot_that_cannot_be_made_stops_the_run_first(cli, tmp_path, monkeypatch, name, message):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    run = cli("spread", *QUICK, "--plot", tmp_path / name)
    assert (run.code, run.out) == (2, "")
    assert message in run.err

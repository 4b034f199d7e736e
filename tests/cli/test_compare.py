import pytest

from proofsweeper.lab.workers import in_process


def test_results_do_not_depend_on_the_number_of_workers(cli, tmp_path):
    plugin = tmp_path / "cross.py"
    plugin.write_text("class Cross(Neighborhood):\n def offsets(self): return [(0, 1), (1, 0)]")
    run = ("compare", "--plugin", plugin, "--neighborhood", "Cross", "--seeds", 25, "--json")
    assert cli(*run, "--jobs", 3).json() == cli(*run, "--jobs", 1).json()


def test_several_worlds_and_an_unmet_assumption(cli):
    run = (
        "compare",
        "--agents",
        "solver,gated",
        "--world",
        "random,kind",
        "--seeds",
        20,
        "--jobs",
        1,
    )
    rows = cli(*run, "--json").json()["results"]
    assert [(row["agent"], row["world"], row["assumption_met"]) for row in rows] == [
        ("solver", "random", True),
        ("gated", "random", True),
        ("solver", "kind", False),
        ("gated", "kind", True),
    ]
    assert (rows[3]["won"], rows[3]["lost"], rows[3]["cut"], rows[3]["score"]) == (20, 0, 0, 1)
    assert rows[3]["interval"] == pytest.approx([0.025 ** (1 / 20), 1])
    assert rows[0]["overrides"] == 0 < rows[1]["overrides"]
    assert cli(*run).out.count("assumption not met") == 1


def test_an_agent_out_of_budget_is_reported_not_dropped(cli):
    run = ("compare", "--agents", "solver,random", "--budget", 2, "--seeds", 20, "--jobs", 1)
    solver, random = cli(*run, "--json").json()["results"]
    assert solver["games"] == 20
    assert solver["cut"] == solver["over_budget"] > 0
    assert (random["lost"], random["over_budget"]) == (20, 0)
    assert f"{solver['cut']} cut for lack of budget" in cli(*run).out


def test_the_regime_table_and_its_differences(cli):
    report = cli("regimes", "--seeds", 40, "--jobs", 1, "--json").json()
    clairvoyant, solver, gated, _, attacked = (row["won"] for row in report["results"])
    assert clairvoyant == 40 > solver == gated > attacked
    differences = [cost["difference"] * 40 for cost in report["costs"]]
    assert differences == pytest.approx([clairvoyant - solver, 0, gated - attacked])
    shown = cli("regimes", "--seeds", 5, "--jobs", 1).out
    assert ("seeds 0 to 4" in shown, "an adversary" in shown) == (True, True)


def test_the_example_shows_each_kind_of_decision_and_five_players(cli):
    run = cli("example")
    assert run.code == 0
    for shown in ("ACT reveal", "ACT flag", "OVERRIDE reveal", "(guess)", "refused=", "layouts="):
        assert shown in run.out
    rows = [line.split() for line in run.out.splitlines() if line.split()[1:3] == ["random", "200"]]
    assert [row[0] for row in rows] == ["random", "rules", "solver", "gated", "clairvoyant"]


def test_jobs_beside_a_cluster_get_a_note(cli, monkeypatch):
    monkeypatch.setattr("proofsweeper.lab.cluster.on_cluster", lambda _: in_process)
    run = cli("compare", "--agents", "random", "--seeds", 1, "--cluster", "stand-in", "--jobs", 2)
    assert (run.code, "--jobs changes nothing" in run.err) == (0, True)


def test_a_repeated_option_adds_to_its_list(cli):
    quick = ("compare", "--seeds", 2, "--jobs", 1, "--json")
    repeated = ("--agents", "rules", "--agent", "solver", "--world", "kind", "--world", "random")
    listed = ("--agents", "rules,solver", "--world", "kind,random")
    assert cli(*quick, *repeated).json() == cli(*quick, *listed).json()


@pytest.mark.parametrize(
    "options",
    ["--agents rules --agents solver", "--world kind --world random", "--rules ripple --rules a"],
)
@pytest.mark.parametrize("command", ["play", "audit"])
def test_a_command_that_takes_one_value_drops_none_in_silence(cli, command, options):
    run = cli(command, *options.split())
    assert (run.code, "takes several" in run.err) == (2, True)


def test_absurd_numbers_are_refused(cli):
    assert "from 1 to 1,024" in cli("compare", "--jobs", 99999999999).err
    assert "at most 2^62" in cli("compare", "--seeds", 2**63).err

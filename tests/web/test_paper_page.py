"""Paper puzzles and packs, as a solver uses them."""

import json

import hosting
import pytest

from proofsweeper import Cell

MADE = ("generate", "--paper", "--size", "4x4", "--mines", 5, "--count", 2, "--links", "--json")
READY = ".paper .table:not(.busy) .cell"


def mines_of(board):
    rows = enumerate(board["layout"])
    return [str(Cell(r, c)) for r, row in rows for c, sign in enumerate(row) if sign == "*"]


def test_a_file_that_is_no_pack_is_refused_by_name(cli, tmp_path):
    (path := tmp_path / "plain.json").write_text(cli("generate", "--json").out)
    assert "plain.json: this is no paper puzzle" in cli("web", "--pack", path).err


@pytest.mark.full
def test_marks_reveal_nothing_and_outlast_a_reload(phone, cli):
    board = cli(*MADE, "--shape", "hex", "--seed", 7).json()["boards"][0]
    phone.visit(board["link"].partition("#/")[2], READY)
    clues, mine = phone.cells("[data-state=open]"), mines_of(board)[0]
    phone.cell(mine).tap()
    assert (phone.cells("[data-state=pencilled]"), phone.tone) == ([mine], "")
    phone.page.reload()
    phone.press("Hint")
    assert phone.texts(".why .steps li")[0] == f"The mark on {mine} is wrong."
    phone.press("Close")
    phone.press("Flags")
    for cell in mines_of(board):
        phone.cell(cell).tap()
    assert (phone.tone, phone.cells("[data-state=open]")) == ("won", clues)
    phone.press("Undo")
    assert phone.tone == ""


@pytest.mark.full
def test_an_exported_pack_remembers_what_is_solved(new_tab, cli, tmp_path):
    (path := tmp_path / "<i>Spring.json").write_text(cli(*MADE).out)
    with hosting.exported("--pack", path) as site:
        tab = new_tab(site)
        tab.visit("pack", ".empty")
        tab.page.get_by_role("link", name="<i>Spring").click()
        for cell in mines_of(json.loads(path.read_text())["boards"][0]):
            tab.cell(cell).click(button="right")
        tab.press("Next puzzle")
        tab.page.reload()
        tab.page.locator(READY).first.wait_for()
        assert tab.texts(".game-title") == ["<i>Spring 1 of 2 solved"]
        assert (tab.texts(".solved"), tab.texts(".numbers [aria-current]")) == (["1"], ["2"])


@pytest.mark.full
def test_puzzles_deals_a_shape_in_play_and_on_paper(tab):
    tab.visit("puzzles?level=1")
    tab.page.get_by_label("Shape").select_option("hex")
    tab.page.get_by_role("grid", name="hex").wait_for()
    tab.page.get_by_role("link", name="On paper").click()
    tab.page.locator(".paper").get_by_role("grid", name="hex").wait_for()
    assert "board=" in tab.page.url

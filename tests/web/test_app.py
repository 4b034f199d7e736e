"""An exported site as an app: it starts at once, works offline, updates whole and is shared to."""

import json
import shutil
import subprocess

import drawn_boards
import hosting
import pytest

from proofsweeper.web.wasm_build import has_toolchain

pytestmark = pytest.mark.full

ROWS = ["001###", "001###", "112F##", "######"]
KEPT = "navigator.serviceWorker.controller !== null"
LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const next = registration.installing;
    while (next?.state === "installing") await new Promise((on) => (next.onstatechange = on));
    return next?.state;
}"""
SHARE = """({ action, method, enctype, params }) => {
    const form = Object.assign(document.createElement("form"), { action, method, enctype });
    const [{ name }] = params.files;
    form.append(Object.assign(document.createElement("input"), { type: "file", name }));
    document.body.append(form);
}"""


def export(folder, *options):
    command = [*hosting.WEB, "--export", folder, "--pyodide", hosting.PYODIDE, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def first_export(tmp_path_factory):
    export(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture
def folder(first_export, tmp_path):
    return shutil.copytree(first_export, tmp_path / "site")


def installed(new_tab, site, route="", ready=".why"):
    tab = new_tab(site, service_workers="allow")
    tab.visit(route, ready)
    tab.page.wait_for_function(f"() => {KEPT}")
    return tab


def test_the_board_comes_before_python_and_keeps_the_first_taps(new_tab, folder):
    with hosting.static(folder) as site:
        tab, held = new_tab(site), []
        tab.page.context.route("**/proofsweeper.zip", lambda route: held.append(route))
        for moves in (["reveal E5", "flag A1"], ["reveal E5", "flag A1", "flag B5"]):
            if len(moves) == 2:
                tab.page.goto(f"{site}#/play?seed=6")
                tab.cell("E5").click()
            else:
                tab.page.reload()
                assert tab.cell("A1").get_attribute("data-state") == "flag"
            tab.cell(moves[-1].split()[1]).click(button="right")
            assert tab.page.locator(".waiting-move").count() > 0
            while not held:
                tab.page.wait_for_timeout(50)
            held.pop().continue_()
            assert (tab.moves, tab.cells(".waiting-move")) == (moves, [])
        assert tab.errors == []


def test_with_its_server_gone_it_plays_and_takes_a_shared_screenshot(new_tab, folder, tmp_path):
    drawn_boards.draw_board(ROWS, "classic").save(picture := tmp_path / "shot.png")
    with hosting.static(folder) as site:
        tab = installed(new_tab, site)
        session = tab.page.context.new_cdp_session(tab.page)
        faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    tab.page.context.set_offline(True)
    tab.page.reload()
    tab.visit("puzzles?rules=liar&level=2&seed=1")
    tab.visit("review", ".review-drop")
    tab.press("Example")
    tab.page.locator(".review .cell").first.wait_for()
    tab.visit("play?seed=6&moves=E5")
    tab.page.reload()
    tab.hand_over("lookahead" if has_toolchain() else "solver")
    tab.page.get_by_role("button", name="Review this game").wait_for()

    # A gallery posts from outside the page, so from one that has no policy against forms.
    tab.page.goto(f"{site}icon-192.png")
    target = json.loads((folder / "manifest.webmanifest").read_text())["share_target"]
    tab.page.evaluate(SHARE, target)
    tab.page.locator("input").set_input_files(picture)
    tab.page.locator("form").evaluate("form => form.submit()")
    tab.page.locator(".analyser .original img").wait_for()
    assert tab.page.locator("textarea").input_value().split()[-len(ROWS) :] == ROWS


def test_an_update_comes_whole_or_not_at_all_and_keeps_what_was_stored(new_tab, folder, extras):
    with hosting.static(folder) as site:
        tab = installed(new_tab, site, "play?seed=6&moves=E5", ".side .claim")
        tab.press("Switch between light and dark")
        old = (folder / "catalog.json").read_bytes()
        export(folder, *extras)
        new = (folder / "catalog.json").read_bytes()
        has_new_rules = (
            "async () => (await (await fetch('runtime.json')).text()).includes('my rules')"
        )

        (folder / "catalog.json").write_bytes(old)
        assert tab.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
        (folder / "catalog.json").write_bytes(new)
        assert tab.page.evaluate(LOOK_FOR_UPDATE) == "installed"
        assert not tab.page.evaluate(has_new_rules)
        with tab.page.expect_navigation():
            tab.page.get_by_role("button", name="Update").click()
    tab.page.locator(".side .claim").wait_for()
    assert tab.page.evaluate(has_new_rules) and tab.moves == ["reveal E5"]
    assert tab.page.evaluate("document.documentElement.dataset.theme") == "dark"
    assert sum(" site " in name for name in tab.page.evaluate("caches.keys()")) == 1
    tab.visit("rules/my rules")

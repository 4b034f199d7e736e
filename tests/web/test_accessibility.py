"""Each screen passes axe-core's checks of WCAG 2.1 A and AA, and of its own best practices."""

import hosting
import pytest

pytestmark = pytest.mark.full

AXE = hosting.PYODIDE.parent / "axe-core" / "axe.min.js"
RUN = """async () => (await axe.run()).violations.flatMap(
    ({ nodes }) => nodes.slice(0, 3).map((node) => `${node.target}: ${node.failureSummary}`))"""


def screens(tab):
    tab.visit("", ".recording .claim")
    tab.press("Pause")
    yield "start"
    tab.visit("play?seed=6&world=kind&moves=E5,f.A1,-I9,!B5,I9")
    tab.press("Risks")
    tab.press("Hint")
    yield "play"
    tab.press("Why?")
    yield "an argument"
    tab.press("Close")
    tab.press("Settings")
    yield "settings"
    tab.visit("play?seed=6&moves=E5,A5,B5")
    yield "lost"
    tab.press("Review this game")
    tab.page.locator(".review .cell").first.wait_for()
    yield "review"
    tab.press("Why?")
    tab.page.locator(".why").wait_for()
    yield "an argument in a review"
    tab.visit("puzzles?rules=negation")
    yield "puzzles"
    tab.visit(
        "analyze?position=1HH-HHH&mines=2&shape=hex&markings=red region holds 1: B1 C1", ".cell"
    )
    yield "a shape with a region"
    tab.visit("practice", ".cell")
    yield "practice"
    tab.visit("pack?size=4x1&mines=1&puzzles=0.Bg", ".cell")
    tab.cell("C1").click()
    yield "a pack"
    tab.visit("gallery", ".card")
    yield "gallery"
    tab.visit("rules/noisy?seed=1&moves=H8")
    yield "rule set"
    tab.visit("analyze", "textarea")
    tab.press("Example")
    yield "analyser"
    tab.page.keyboard.press("w")
    tab.page.locator(".why").wait_for()
    yield "an argument in the analyser"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 360)])
def test_no_screen_has_a_violation(new_tab, scheme, width):
    with hosting.served() as site:
        window = {"width": width, "height": 740}
        tab = new_tab(site, viewport=window, color_scheme=scheme, reduced_motion="reduce")
        tab.page.add_init_script(path=AXE)
        found = [f"{name}: {fault}" for name in screens(tab) for fault in tab.page.evaluate(RUN)]
    assert not found, "\n".join(found)

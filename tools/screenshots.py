"""Takes the pictures of the page that the docs show. Run it as `python -m tools.screenshots`."""

from pathlib import Path

from tests import hosting

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WINDOW = {"width": 1280, "height": 720}
EXPERT = "play?size=expert&first-click=opening&seed=4&moves=H8,gated*60"


def start(page, site):
    page.goto(site)
    page.get_by_role("button", name="Next").first.click()


def play(page, site):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{site}#/{EXPERT}")
    page.get_by_role("button", name="Risks").click()
    page.locator("[data-risk=guess]").first.wait_for()
    page.get_by_role("button", name="Hint").click()
    page.locator(".message[data-tone=advice]").wait_for()


def puzzle(page, site):
    page.goto(f"{site}#/puzzles?rules=negation&level=2&seed=1&moves=solver*9")
    for step in ("Hint", "Which clues?"):
        page.get_by_role("button", name=step).click()
    page.get_by_role("button", name="Answer").wait_for()


def gallery(page, site):
    page.goto(f"{site}#/gallery")
    page.locator(".card").first.wait_for()


def main():
    IMAGES.mkdir(exist_ok=True)
    with hosting.chromium() as browser, hosting.served() as site:
        for pose in (start, play, puzzle, gallery):
            page = browser.new_page(viewport=WINDOW, reduced_motion="reduce")
            page.set_default_timeout(120_000)
            pose(page, site)
            page.screenshot(path=IMAGES / f"{pose.__name__}.png")
            page.close()


if __name__ == "__main__":
    main()

"""How many screenshots are read with every cell right, as they are and as they get passed round.

Run it as `python -m tools.screenshot_accuracy [FOLDER...]`. Each picture in a folder needs a text
file of the same name with its rows, as in tests/pictures, which is the default.
"""

import io
import sys
from collections import Counter
from pathlib import Path

from PIL import Image

from proofsweeper import BadInput, Cell, read_screenshot

PICTURES = Path(__file__).parents[1] / "tests" / "pictures"
COPIES = {
    "as it is": (1, "PNG", 100),
    "JPEG 75": (1, "JPEG", 75),
    "WebP 80": (1, "WEBP", 80),
    "at 80%": (0.8, "PNG", 100),
    "at 137%, JPEG 85": (1.37, "JPEG", 85),
}


def copy_of(image, scale, kind, quality):
    size = round(image.width * scale), round(image.height * scale)
    image.resize(size).save(file := io.BytesIO(), kind, quality=quality, compress_level=1)
    return file.getvalue()


def verdict(data, truth):
    try:
        position = read_screenshot(data)
    except BadInput:
        return "refused"
    rows = position.text().split()
    if (len(rows), len(rows[0])) != (len(truth), len(truth[0])):
        return "wrong size"
    wrong = {
        Cell(r, c) for r, row in enumerate(truth) for c, own in enumerate(row) if rows[r][c] != own
    }
    if not wrong:
        return "right"
    return "wrong, but listed as unsure" if wrong <= position.unsure else "wrong, and not listed"


def main(folders):
    verdicts = {name: Counter() for name in COPIES}
    for path in sorted(path for folder in folders for path in folder.iterdir()):
        if path.suffix not in (".txt", ".md") and path.with_suffix(".txt").exists():
            image, truth = Image.open(path).convert("RGB"), path.with_suffix(".txt").read_text()
            for name, wear in COPIES.items():
                verdicts[name][found := verdict(copy_of(image, *wear), truth.split())] += 1
                if found != "right":
                    print(f"{path.name}, {name}: {found}", file=sys.stderr)
    for name, counts in (verdicts | {"all": sum(verdicts.values(), Counter())}).items():
        print(f"{name:<18}{', '.join(f'{count} {found}' for found, count in counts.most_common())}")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or [PICTURES])

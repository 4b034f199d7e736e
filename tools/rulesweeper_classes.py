"""Count the classes in archives of RuleSweeper's whose risks `rules check` finds to be exact.

python tools/rulesweeper_classes.py ARCHIVE.json ...
"""

import sys
from collections import Counter
from pathlib import Path

from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.check.child import check_plugin
from proofsweeper.evolve.check.exploring import Level

if __name__ == "__main__":
    entries = [entry for name in sys.argv[1:] for entry in Archive(Path(name)).candidates.values()]
    classes = {
        part.source: (family, part)
        for entry in entries
        for family, part in entry.genome.parts.items()
        if part.model_written
    }
    tried, exact = Counter[str](), Counter[str]()
    for family, part in classes.values():
        faults = [r.text for r in check_plugin(part.plugin, timeout=60) if r.level is not Level.OK]
        print(f"{family} {part.name}: {'; '.join(faults) or 'exact'}", flush=True)
        tried[family] += 1
        exact[family] += not faults
    for family in tried:
        print(f"{family}: {exact[family]} of {tried[family]}")
    print(f"in all: {exact.total()} of {tried.total()}")

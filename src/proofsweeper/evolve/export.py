"""An archive's entry as files: a rule file, and plug-ins that keep any model's mark."""

from collections.abc import Collection
from pathlib import Path

from proofsweeper.errors import BadInput
from proofsweeper.evolve.candidate import Candidate
from proofsweeper.evolve.genome import Part
from proofsweeper.formats.files import make_folder, read_text, write_atomically
from proofsweeper.formats.rule_file import format_rules
from proofsweeper.game.plugins.source import MARK

_WARNING = f"{MARK}\n# While that line is here, Proofsweeper screens this file and confines it.\n"


def plugin_text(parts: Collection[Part]) -> str:
    if any(part.model_written for part in parts):
        return "\n\n".join([_WARNING, *(part.screenable for part in parts)])
    return "\n\n".join(part.source for part in parts)


def export_entry(candidate: Candidate, folder: Path) -> list[Path]:
    """Write the files, and return them: the rule file first. None that differs is replaced."""
    genome, stem = candidate.genome, f"entry-{candidate.id}"
    texts = {folder / f"{stem}.toml": format_rules(genome.rules())}
    if genome.parts:
        texts[folder / f"{stem}.py"] = plugin_text(genome.parts.values())
    if genome.adapter:
        texts[folder / f"{stem}-adapter.py"] = plugin_text([genome.adapter])
    make_folder(folder)
    for path, text in texts.items():
        if path.exists() and read_text(path) != text:
            raise BadInput(f"{path} exists and is different; move it, or name another folder")
    for path, text in texts.items():
        write_atomically(path, text)
    return list(texts)

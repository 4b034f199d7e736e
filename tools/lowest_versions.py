"""Prints each lower bound of pyproject.toml as an exact version, for `pip install --constraint`."""

import re
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
project = settings["project"]
groups = [
    settings["build-system"]["requires"],
    project["dependencies"],
    *project["optional-dependencies"].values(),
]
for requirement in (requirement for group in groups for requirement in group):
    if bound := re.match(r"([\w.-]+).*>=\s*([\w.]+)", requirement):
        print(f"{bound[1]}=={bound[2]}")

"""Runs pytest on a kernel built elsewhere, and leaves the installed one alone.

Usage: pytest_with_kernel.py KERNEL [PYTEST ARGUMENTS]
"""

import sys
from importlib.util import module_from_spec, spec_from_file_location

import pytest

NAME = "proofsweeper._kernel"


def main(path: str, *arguments: str) -> int:
    spec = spec_from_file_location(NAME, path)
    if not spec:
        sys.exit(f"{path} is not an extension module")
    sys.modules[NAME] = module_from_spec(spec)
    assert spec.loader
    spec.loader.exec_module(sys.modules[NAME])
    return pytest.main(list(arguments))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

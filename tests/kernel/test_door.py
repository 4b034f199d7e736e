"""The layer check cannot see the compiled kernel, which has no source file, so this does."""

import ast
from pathlib import Path

import proofsweeper

PACKAGE = Path(proofsweeper.__file__).parent


def imports_kernel(node):
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return False
    names = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
    return any("_kernel" in name.split(".") for name in names)


def test_one_module_imports_the_kernel():
    sources = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    importers = [
        path.relative_to(PACKAGE).as_posix()
        for path, source in sources.items()
        if "_kernel" in source and any(map(imports_kernel, ast.walk(ast.parse(source))))
    ]
    assert importers == ["reasoning/backend.py"]

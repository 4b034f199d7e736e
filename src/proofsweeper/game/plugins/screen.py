"""The screen for model-written source: no imports, no introspection, few builtins.

It keeps such code to the game and tells a model what to mend. The wall is the sandbox.
"""

import ast
import builtins
import random
from collections.abc import Iterator, Set
from types import SimpleNamespace
from typing import Any

from proofsweeper.errors import PluginError

LONGEST_SOURCE = 60_000

BUILTINS = (
    *("abs", "all", "any", "bool", "chr", "dict", "divmod", "enumerate", "filter", "float"),
    *("frozenset", "int", "isinstance", "iter", "len", "list", "map", "max", "min", "next", "ord"),
    *("pow", "range", "reversed", "round", "set", "sorted", "staticmethod", "str", "sum", "super"),
    *("tuple", "zip", "Exception", "IndexError", "KeyError", "TypeError", "ValueError"),
)
_DRAWS = ("choice", "choices", "gauss", "randint", "random", "randrange", "sample", "shuffle")

_FRAMES = ("ag_", "co_", "cr_", "f_", "gi_", "tb_")
_INTROSPECTION = ("format", "format_map", "mro", "obj")
_CLAIMS = ("built_in", "declares", "constraints", "chord_constraints", "is_count", "is_idle")
"""With these, code could pass for checked, or have a wrong move called proved."""
_ENGINE = ("mechanics", "mechanic", "library", "members", "adapter")
"""These lead to the classes that are handed the board."""


def screen(filename: str, source: str, given: Set[str]) -> None:
    """Raise `PluginError` at the first thing that is not allowed. `given` names are in scope."""
    if objection := min(_objections(parse(filename, source), given), default=None):
        raise PluginError("{}, line {}: {}".format(filename, *objection))


def parse(filename: str, source: str) -> ast.Module:
    if len(source) > LONGEST_SOURCE:
        raise PluginError(f"{filename} is longer than {LONGEST_SOURCE:,} characters")
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise PluginError(f"{filename}, line {error.lineno or 1}: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise PluginError(f"{filename} cannot be parsed") from error


def few_names() -> dict[str, Any]:
    """What stands in for the builtins and for `random`, a module that leads on to others."""
    kept = {name: getattr(builtins, name) for name in (*BUILTINS, "__build_class__")}
    shared = random.Random(0)
    draws = {name: getattr(shared, name) for name in (*_DRAWS, "uniform")}
    return {"__builtins__": kept, "random": SimpleNamespace(Random=random.Random, **draws)}


def _objections(tree: ast.Module, given: Set[str]) -> Iterator[tuple[int, str]]:
    nodes = list(ast.walk(tree))
    own = {name for node in nodes if (name := _bound(node))}
    unread = _in_annotations(nodes)
    for node in nodes:
        match node:
            case ast.Import() | ast.ImportFrom():
                yield node.lineno, "imports are not allowed"
            case ast.AsyncFunctionDef() | ast.Global() | ast.MatchClass():
                yield node.lineno, "async, global and class patterns are not allowed"
            case ast.ClassDef(keywords=[_, *_]):
                yield node.lineno, "a class may take no keywords"
            case ast.FunctionDef(name="__init__"):
                pass
            case ast.Attribute(attr=name) if not _may_touch(node, own):
                yield node.lineno, f"the attribute {name} is not allowed"
            case ast.Name(id=name) | ast.FunctionDef(name=name) | ast.ClassDef(name=name) if (
                name.startswith("__") or name in _CLAIMS
            ):
                yield node.lineno, f"the name {name} is not allowed"
            case ast.Name(id=name) if not (
                name in own or name in given or name in BUILTINS or node in unread
            ):
                yield node.lineno, f"the name {name} is not available"


def _bound(node: ast.AST) -> str | None:
    """The name, or the `.attribute`, that a node defines."""
    match node:
        case ast.Attribute(attr=name, ctx=ast.Store()):
            return f".{name}"
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.FunctionDef() | ast.ClassDef() | ast.ExceptHandler() | ast.MatchAs():
            return node.name
    return None


def _in_annotations(nodes: list[ast.AST]) -> set[ast.AST]:
    """Annotations are never evaluated, so they may name what is not there."""
    notes = (getattr(node, field, None) for node in nodes for field in ("annotation", "returns"))
    return {part for note in notes if note for part in ast.walk(note)}


def _may_touch(node: ast.Attribute, own: Set[str]) -> bool:
    name = node.attr
    match node.value:
        case ast.Call(func=ast.Name(id="super"), args=[]) if name == "__init__":
            return isinstance(node.ctx, ast.Load)
        case ast.Constant(value=str(template)) if name == "format":
            return not ("." in template or "[" in template)  # With these, it can look inside.
        case ast.Name(id="self") if name.startswith("_") and not name.startswith("__"):
            return name in ("_rng", "_seed") or name in own or f".{name}" in own
    return not (name.startswith(("_", *_FRAMES)) or name in (*_INTROSPECTION, *_CLAIMS, *_ENGINE))

"""A digest of the code of a user's agent, so that results from before an edit can be told apart."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FunctionType

_OURS = __name__.partition(".")[0]
_NOT_THE_USERS = {_OURS, *sys.stdlib_module_names}


def code_digest(agent: object) -> str:
    """Of the agent's module and the user's modules that it imports, less comments and layout."""
    parts: list[str] = []
    while isinstance(agent, partial):
        parts += map(_plain, [*agent.args, *agent.keywords.values()])
        agent = agent.func
    name = getattr(agent, "__module__", None) or type(agent).__module__
    module = sys.modules.get(name)
    if name.partition(".")[0] == _OURS:
        parts.append(str(getattr(agent, "__name__", "")))
    elif (file := getattr(module, "__file__", None)) and Path(file).is_file():
        parts += _sources(name, Path(file), name.partition(".")[0], set())
    else:
        parts += _typed_in(agent, set())
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _sources(name: str, file: Path, package: str, seen: set[Path]) -> Iterator[str]:
    """Installed libraries are left out, but for the `package` that the agent itself is in."""
    seen.add(file)
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        yield hashlib.sha256(file.read_bytes()).hexdigest()  # Compiled, say.
        return
    yield ast.unparse(tree)
    within = name if file.stem == "__init__" else name.rpartition(".")[0]
    for imported in sorted(set(_imports(tree, within))):
        for other, path in _files_of(imported):
            top = other.partition(".")[0]
            is_installed = {"site-packages", "dist-packages"} & set(path.parts)
            is_own = top == package or not (is_installed or top in _NOT_THE_USERS)
            if is_own and path not in seen and path.is_file():
                yield from _sources(other, path, package, seen)


def _imports(tree: ast.AST, within: str) -> Iterator[str]:
    """Even those inside a function, which have not run yet."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                base = resolve_name("." * node.level + (node.module or ""), within)
                yield from (f"{base}.{alias.name}" for alias in node.names)


def _files_of(dotted: str) -> Iterator[tuple[str, Path]]:
    """Each module along a dotted name, found without running any."""
    folders, names = sys.path, dotted.split(".")
    for depth, last in enumerate(names, 1):
        name = ".".join(names[:depth])
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if not (spec := spec or PathFinder.find_spec(last, folders)):
            return
        if spec.origin:
            yield name, Path(spec.origin)
        folders = list(spec.submodule_search_locations or ())


def _typed_in(thing: object, seen: set[int]) -> Iterator[str]:
    """Code that has no file, as in a notebook: a function, and what it uses there by name."""
    thing = getattr(thing, "__func__", thing)
    if id(thing) in seen:
        return
    seen.add(id(thing))
    if isinstance(thing, FunctionType):
        yield from map(_plain, thing.__defaults__ or ())
        for code in _nested(thing.__code__):
            yield repr([code.co_code, code.co_names, *map(_plain, code.co_consts)])
            for used in map(thing.__globals__.get, code.co_names):
                is_beside = getattr(used, "__module__", None) == thing.__module__
                yield from _typed_in(used, seen) if is_beside else [_plain(used)]
    else:
        for _, method in inspect.getmembers_static(_class_of(thing), inspect.isfunction):
            yield from _typed_in(method, seen)


def _class_of(thing: object) -> type:
    return thing if isinstance(thing, type) else type(thing)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _plain(value: object) -> str:
    """Other values may print their address, which differs from run to run."""
    if isinstance(value, tuple):
        return repr(list(map(_plain, value)))
    return repr(value) if isinstance(value, int | float | str) else ""

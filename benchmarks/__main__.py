"""Finds the benchmarks, runs them, and prints each figure beside its peer."""

import pkgutil
import platform
import sys
from collections.abc import Callable, Iterable
from importlib import import_module

import benchmarks


def discover() -> dict[str, Callable[[], Iterable[object]]]:
    names = (found.name for found in pkgutil.iter_modules(benchmarks.__path__))
    modules = {name: import_module(f"benchmarks.{name}") for name in names if name != "__main__"}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def main(wanted: list[str]) -> None:
    known = discover()
    if strays := set(wanted) - known.keys():
        sys.exit(f"no benchmark is named {', '.join(strays)}; choose from {', '.join(known)}")
    print(f"CPU time on {platform.machine()}, Python {platform.python_version()}")
    for name in wanted or known:
        print(name)
        for figure in known[name]():
            print(f"  {figure}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

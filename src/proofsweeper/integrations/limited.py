"""A child's first step: `limited SECONDS MEGABYTES MODULE ...` sets limits and runs the module."""

import runpy
import sys
from contextlib import suppress

LARGEST_FILE = 1 << 30


def _limit(seconds: int, megabytes: int) -> None:
    import resource  # noqa: PLC0415

    # A limit is refused if a tighter one is in force already.
    for kind, soft, hard in (
        (resource.RLIMIT_CPU, seconds, seconds + 1),
        (resource.RLIMIT_AS, megabytes << 20, megabytes << 20),
        (resource.RLIMIT_FSIZE, LARGEST_FILE, LARGEST_FILE),
        (resource.RLIMIT_CORE, 0, 0),
    ):
        with suppress(ValueError):
            resource.setrlimit(kind, (soft, hard))


if __name__ == "__main__":
    if sys.platform != "win32":
        _limit(int(sys.argv[1]), int(sys.argv[2]))
    del sys.argv[:3]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

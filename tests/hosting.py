"""The page's two hosts and a browser, for its tests, its benchmark and its screenshots."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

PYODIDE = Path(__file__).parents[1] / "node_modules" / "pyodide"
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
WEB = [sys.executable, "-m", "proofsweeper", "web"]
SUB_FOLDER = "some/sub folder"


def missing():
    """What must still be installed, if anything."""
    if not CHROMIUM:
        return "Chromium is not on the PATH; install it, or name it in CHROMIUM"
    if not find_spec("playwright"):
        return "Playwright is not installed; run make test-all"
    return None if PYODIDE.is_dir() else "Pyodide is not installed; run npm ci"


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright  # noqa: PLC0415

    # No name resolves, so nothing that the page asks for can leave this machine.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[offline, "--disable-gpu"])


@contextmanager
def served(*options):
    """The address of a running `proofsweeper web`."""
    command = [*WEB, "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static(folder):
    """The address of a plain static server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def exported(*options, bundled=True):
    """The address of an exported site, in a sub-folder of a plain static server."""
    with TemporaryDirectory() as root:
        bundle = ["--pyodide", PYODIDE] if bundled else []
        command = [*WEB, "--export", Path(root, SUB_FOLDER), *bundle, *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with static(root) as site:
            yield f"{site}{SUB_FOLDER.replace(' ', '%20')}/"


HOSTS = {"server": served, "pyodide": exported}

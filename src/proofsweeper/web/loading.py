"""An exported site's first board, in as few round trips as it can take."""

import posixpath
import re
from collections.abc import Mapping

from proofsweeper.web.offline import INDEX

MAIN, STYLES = "js/main.js", "css/styles.css"
_IMPORT = re.compile(r'^import [^;]+ from "(.+)";', re.MULTILINE)
_SHEET = re.compile(r'\s*<link rel="stylesheet" href="(.+)" />')


def quick_to_load(site: Mapping[str, bytes]) -> dict[str, bytes]:
    """With one style sheet, and an index that names each file which `MAIN` waits for.

    A browser would otherwise learn of them one import at a time.
    """
    files, index = dict(site), site[INDEX].decode()
    files[STYLES] = b"".join([files.pop(sheet) for sheet in _SHEET.findall(index)])
    links = [f'<link rel="stylesheet" href="{STYLES}" />']
    links += (f'<link rel="modulepreload" href="{name}" />' for name in _imports(site, MAIN))
    links.append('<link rel="preload" href="catalog.json" as="fetch" crossorigin />')
    head = "".join(f"  {link}\n  " for link in links) + "</head>"
    return files | {INDEX: _SHEET.sub("", index).replace("</head>", head).encode()}


def _imports(site: Mapping[str, bytes], first: str) -> list[str]:
    modules = [first]
    for name in modules:
        paths = _IMPORT.findall(site[name].decode())
        named = (posixpath.normpath(posixpath.join(posixpath.dirname(name), p)) for p in paths)
        modules += [module for module in named if module not in modules]
    return modules[1:]

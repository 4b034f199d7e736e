"""The examples in the README and the docs run as they are written.

In each page, in one empty folder: a block that starts with `# file: NAME` is saved, `python` blocks
run in one namespace, and each `$ proofsweeper` line of a `console` block must succeed and print the
lines that follow it, where `...` stands for anything.
"""

import doctest
import re
import shlex
import sys
from pathlib import Path

import pytest

import proofsweeper

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_python(code, namespace, page):
    if not code.startswith(">>>"):
        exec(compile(code, page.name, "exec"), namespace)
        return
    example = doctest.DocTestParser().get_doctest(code, namespace, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example, clear_globs=False)[
        0
    ]
    namespace.update(example.globs)


def run_console(block, cli):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "proofsweeper"
        run = cli(*arguments)
        assert run.code == 0, f"{command}\n{run.err}"
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        matches = doctest.OutputChecker().check_output(f"...{shown.strip()}...", run.out, flags)
        assert matches, f"{command}\n{run.out}"


@each_page
def test_the_examples_run(page, cli, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    namespace = {"__name__": "example"}
    for language, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file := re.match(r"# file: (\S+)\n", body):
            Path(file[1]).write_text(body[file.end() :], encoding="utf-8")
        elif language == "python":
            run_python(body, namespace, page)
        elif language == "console":
            capsys.readouterr()
            run_console(body, cli)


def anchors(page):
    headings = re.findall(
        r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE
    )
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_whole_public_api_is_documented():
    text = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in proofsweeper.__all__ if not re.search(rf"`{name}\b", text)] == []

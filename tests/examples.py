"""Running the examples of a page of the manual.

A block that starts with `# file: NAME` is saved, `python` blocks run in one namespace, and each
`$ proofsweeper` line of a `console` block must succeed and print the lines that follow it, where
`...` stands for anything.
"""

import doctest
import re
import shlex
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
REASON = re.compile(r"^(\w+ is (?:safe|a mine)): .*", re.MULTILINE)


def run_python(code, namespace, page):
    if not code.startswith(">>>"):
        exec(compile(code, page.name, "exec"), namespace)
        return
    example = doctest.DocTestParser().get_doctest(code, namespace, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example, clear_globs=False)[
        0
    ]
    namespace.update(example.globs)


def run_console(block, cli, wording):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "proofsweeper"
        run = cli(*arguments)
        assert run.code == 0, f"{command}\n{run.err}"
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        matches = doctest.OutputChecker().check_output(f"...{shown.strip()}...", run.out, flags)
        assert matches or not wording, f"{command}\n{run.out}"


def run_examples(page, cli, capsys, wording=True):
    """In the current folder. Without `wording`, what a command or a proof says may differ."""
    namespace = {"__name__": "example"}
    for language, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file := re.match(r"# file: (\S+)\n", body):
            Path(file[1]).write_text(body[file.end() :], encoding="utf-8")
        elif language == "python":
            run_python(body if wording else REASON.sub(r"\1: ...", body), namespace, page)
        elif language == "console":
            capsys.readouterr()
            run_console(body, cli, wording)

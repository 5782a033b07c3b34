"""Runs the shell commands of the README and the manual, each page in an empty folder.

- In a `console` block, a command follows `$ ` and its output is compared. Spacing is free, and
  `...` matches anything. A command that fails says so, with the comment `# exits with N`.
- In an `sh` block each line is a command, which must succeed.
- A block after the words "as `NAME.ext`:" is saved under that name.

The guides' Python examples read and write files too, so they run here, in their turn. Those of
other pages are plain doctests.
"""

import doctest
import os
import random
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

import ecsm

ROOT = Path(__file__).parents[1]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(
    r"(?:\bas\s`(?P<file>[\w-]+\.\w+)`:\n\n)?^```(?P<language>\w*)\n(?P<text>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"(?:.*\\\n)*.+")
COMPARISON = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

# The only commands that are not run start with these. `make test-install` tries the installation.
SET_UP = ("make tables", "make test", "pip install")
BENCHMARKS = ("ecsm bench", "python scripts/performance_tables.py")


def blocks(page):
    return list(BLOCK.finditer(page.read_text(encoding="utf-8")))


def commands(block):
    """Each command of a block, with the output that it must give."""
    if block["language"] == "sh":
        return [(command, "...") for command in COMMAND.findall(block["text"])]
    if block["language"] != "console":
        return []
    before, *examples = re.split(r"^\$ ", block["text"], flags=re.MULTILINE)
    assert not before, f"a console block starts with a command, not with {before!r}"
    matches = [COMMAND.match(example) for example in examples]
    return [(match[0], match.string[match.end() + 1 :]) for match in matches]


def run_command(command, expected):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        env={**os.environ, "PATH": path, "COLUMNS": "80", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    stated = re.search(r"# exits with (\d+)$", command)
    status = int(stated[1]) if stated else 0
    assert result.returncode == status, f"$ {command}\n{result.stdout}{result.stderr}"
    # Standard error has the reason for a failure, and otherwise only progress.
    output = result.stdout + result.stderr if status else result.stdout
    matches = doctest.OutputChecker().check_output(expected, output, COMPARISON)
    assert matches, f"$ {command}\n{output}"


def run_python(text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    result = runner.run(examples, out=report.append, clear_globs=False)
    assert result.attempted, f"a pycon block has no example: {text!r}"
    assert not result.failed, "".join(report)
    names.update(examples.globs)


def run_page(page, with_python):
    names = {"__name__": "__main__"}
    for block in blocks(page):
        if block["file"]:
            Path(block["file"]).write_text(block["text"], encoding="utf-8")
        if with_python and block["language"] == "pycon":
            run_python(block["text"], names)
        for command, expected in commands(block):
            if not command.startswith(SET_UP + BENCHMARKS):
                run_command(command, expected)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(map(commands, blocks(page)))], ids=name_of
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(page, with_python=page in GUIDES)


@pytest.mark.parametrize("page", [ROOT / "README.md", *GUIDES], ids=name_of)
def test_no_example_is_left_out(page):
    assert any(map(commands, blocks(page)))
    for block in blocks(page):
        assert block["file"] or block["language"] in ("console", "sh", "pycon"), block["text"]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_block_is_seen_and_has_a_known_language(page):
    assert page.read_text(encoding="utf-8").count("```") == 2 * len(blocks(page))
    known = {"console", "sh", "pycon", "python", "c", "jinja", "text"}
    assert {block["language"] for block in blocks(page)} <= known


def test_the_targets_that_the_manual_names_exist():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = re.findall(r"`make ([\w-]+)", manual)
    for page in PAGES:
        for block in blocks(page):
            named += [line.split()[1] for line, _ in commands(block) if line.startswith("make ")]
    assert {"tables", "test"} <= set(named) <= set(targets)


@pytest.mark.parametrize(
    "wrong",
    [
        "```console\n$ echo 1\n2\n```",
        "```console\n$ echo 1\n```",
        "```console\necho 1\n```",
        "```console\n$ true  # exits with 1\n```",
        "```sh\ntrue\nfalse | cat\n```",
        "```sh\nmake no-such-target\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        "Save it as `a.txt`:\n\n```text\n1\n```\n```console\n$ grep -c 1 a.txt\n2\n```",
    ],
)
def test_a_wrong_example_fails(wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = tmp_path / "page.md"
    page.write_text(wrong)
    with pytest.raises(AssertionError):
        run_page(page, with_python=True)


def test_the_table_of_the_methods_of_libraries_is_what_its_recipe_gives():
    text = (ROOT / "docs/methods.md").read_text(encoding="utf-8")
    row = r'^\| ([\w-]+) \| `(.*?)`.*? \| `([\w-]+)`(?:, `table="(.*)"`)? \| (\d+).* \| (\d+) \|$'
    rows = re.findall(row, text, re.MULTILINE)
    assert len(rows) == 8
    for name, call, system, table, cost, registers in rows:
        E, rng = ecsm.curve(name), random.Random(1)
        method = eval(call, vars(ecsm.recodings) | {"E": E})
        job = {"coordinates": E.coordinates(system, table=table or None), "S": 0.8, "D": 1}
        job |= {"method": method, "fixed": call.startswith("Comb")}
        counts = [ecsm.count(rng.randrange(E.order), E, **job) for _ in range(200)]
        assert round(sum((ops.table + ops.steps).cost() for ops in counts) / 200) == int(cost), call
        assert max(ops.registers for ops in counts) == int(registers), call

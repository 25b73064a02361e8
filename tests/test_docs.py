"""The manual's examples give what they show."""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner
from support import ROOT

import everyroll
from everyroll.cli.main import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


@pytest.fixture(autouse=True)
def in_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("block", blocks("pycon"), ids=lambda block: block[:40])
def test_python_example(block):
    test = doctest.DocTestParser().get_doctest(block, {"everyroll": everyroll}, "", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    "example",
    [example for block in blocks("console") for example in block.split("$ everyroll ")[1:]],
    ids=lambda example: example[:40],
)
def test_command_example(example):
    line, _, shown = example.partition("\n")
    result = CliRunner().invoke(main, shlex.split(line), env={"COLUMNS": "100"})
    assert [line.rstrip() for line in result.output.splitlines()] == shown.splitlines()


def test_every_option_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name in main.list_commands(None):
        section = manual.partition(f"## {name}\n")[2].partition("\n## ")[0]
        flags = [f for p in main.get_command(None, name).params for f in p.opts if f[0] == "-"]
        assert [flag for flag in flags if flag not in section + " --json"] == [], name


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs" / "library.md").read_text("utf-8")
    for module in (everyroll, everyroll.open_legend, everyroll.world_tree):
        for name in module.__all__:
            assert getattr(module, name)
            assert re.search(rf"`(\w+\.)?{name}\b", manual), name

"""The manual's examples give what they show."""

import doctest
import os
import re
import runpy
import shlex
import subprocess
import sys
from typing import get_args

import pytest
from click.testing import CliRunner
from support import ROOT, RULES, Server

import everyroll
from everyroll.cli.main import main
from everyroll.content.articles import topics
from everyroll.games.open_legend.files import pack
from everyroll.games.open_legend.files.character import (
    AttackSection,
    BoonSection,
    CharacterFile,
    ConditionSection,
)
from everyroll.games.open_legend.files.items import ArmorSection, ItemSection
from everyroll.games.open_legend.rules.character.conditions import STATES
from everyroll.games.open_legend.rules.content.catalog import ACTIONS, Choice
from everyroll.games.open_legend.rules.content.effects import FACTS, RELATIONS, STATS, Moment
from everyroll.games.open_legend.rules.content.items import PROPERTIES
from everyroll.library.rules import standard_rules

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in pages for block in pattern.findall(page.read_text("utf-8"))]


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


def test_api_example(tmp_path):
    # The examples for contributors are followed by tests of their own.
    (script,) = blocks("python", [page for page in PAGES if page.name != "contributing.md"])
    with Server(tmp_path / "demo.everyroll", "--demo") as server:
        command = [sys.executable, "-c", script, server.link]
        shown = subprocess.check_output(command, text=True, env=os.environ | {"no_proxy": "*"})
    assert re.match(r"\d+% to hit\nSennet Vaile attacks Bark Borer", shown)


def test_every_link_in_the_manual_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
                assert anchor in anchors, (page.name, path, anchor)


def test_every_option_is_in_the_manual():
    manual = (ROOT / "docs" / "scripts" / "commands.md").read_text("utf-8")
    for name in main.list_commands(None):
        section = manual.partition(f"## {name}\n")[2].partition("\n## ")[0]
        flags = [f for p in main.get_command(None, name).params for f in p.opts if f[0] == "-"]
        assert [flag for flag in flags if flag not in section + " --json"] == [], name


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs" / "scripts" / "library.md").read_text("utf-8")
    for module in (everyroll, everyroll.open_legend, everyroll.world_tree):
        for name in module.__all__:
            assert getattr(module, name)
            assert re.search(rf"`(\w+\.)?{name}\b", manual), name


@pytest.mark.parametrize("game", RULES.games)
def test_the_manual_has_exactly_our_rulings(game):
    title = RULES.games[game].title
    manual = (ROOT / "docs" / "reference" / "rules.md").read_text("utf-8")
    section = manual.partition(f"\n## {title}\n")[2].partition("\n## ")[0]
    table = section.partition("| Question | Our ruling |\n| --- | --- |\n")[2].partition("\n\n")[0]
    rulings = [topic for topic in topics(game, standard_rules()) if topic.kind == "Ruling"]
    assert table.splitlines() == [f"| {each.name} | {each.summary} |" for each in rulings]


def test_the_table_of_what_is_automated_is_up_to_date():
    tool = runpy.run_path(str(ROOT / "tools" / "automation.py"))
    assert tool["PAGE"].read_text("utf-8") == tool["page"](), "run python tools/automation.py"


def test_everything_is_automated_or_has_a_reminder():
    manual = (ROOT / "docs" / "reference" / "automation.md").read_text("utf-8")
    assert [row for row in manual.splitlines() if row.endswith("| No | None |")] == []


# The files of an adventure's zip are read together, by the tests of importing one.
WHOLE_FILES = blocks("yaml", [page for page in PAGES if page.name != "adventure-zip.md"])


@pytest.mark.parametrize("block", WHOLE_FILES, ids=lambda block: block[:40])
def test_file_example(block, tmp_path):
    (tmp_path / "example.yaml").write_text(block, "utf-8")
    result = CliRunner().invoke(main, ["check", str(tmp_path / "example.yaml")])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("files", CharacterFile.model_fields),
        ("files", {**ItemSection.model_fields, **ArmorSection.model_fields}),
        ("files", {**AttackSection.model_fields, **BoonSection.model_fields}),
        ("files", PROPERTIES),
        ("files", [*ConditionSection.model_fields, *STATES]),
        ("packs", [*STATS[: STATS.index("Agility")], *STATS[STATS.index("armor") :]]),
        ("packs", [*FACTS, *RELATIONS, *ACTIONS, *get_args(Choice), *get_args(Moment)]),
        *(
            ("packs", keys.model_fields)
            for keys in (pack.PackFile, pack.FeatKeys, pack.BaneKeys, pack.BoonKeys, pack.TraitKeys)
        ),
    ],
)
def test_every_word_of_a_file_is_in_the_manual(page, words):
    manual = (ROOT / "docs" / "reference" / f"{page}.md").read_text("utf-8")
    assert [word for word in words if not re.search(rf"`{word}[` ]", manual)] == []

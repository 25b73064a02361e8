"""What any command is expected to do in a shell."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from support import EVERYROLL, ROOT

from everyroll.cli.main import COMMANDS, main

LINES = {
    "roll": "d20",
    "odds": "2d6 d12",
    "new": "hero.yaml",
    "sheet": "tamsin.yaml",
    "check": "broken.yaml",
    "attack": "orrel.yaml brakka.yaml --with Sabre",
    "cast": "orrel.yaml Spark",
    "rules": "stunned",
    "bestiary": "boss",
    "simulate": "ambush.yaml --fights 20 --jobs 1",
    "map": "hall.yaml",
    "print": "blank world-tree --pdf blank.pdf",
    "import": "foes.csv",
    "export": "tamsin.yaml",
    "schema": "world-tree-pack",
    "backup": "test.everyroll",
    "restore": "test.everyroll copy.everyroll",
}
COLOUR = re.compile(r"\x1b\[(\d+;)*(3|4|9|10)\d[;m]")
posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell or pipe")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "tests/cases/files/maps/hall.yaml", tmp_path)
    (tmp_path / "broken.yaml").write_text("{game: open-legend, name: B, attributes: {might: 9}}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


def run(line, **env):
    return CliRunner().invoke(main, line, env=env, prog_name="everyroll", catch_exceptions=False)


def completions(line):
    place = len(line.split(" ")) - 1
    words = {"COMP_WORDS": line, "COMP_CWORD": str(place)}
    return run("", _EVERYROLL_COMPLETE="bash_complete", **words).stdout.split()


def test_version():
    assert run("--version").stdout == f"everyroll, version {version('everyroll')}\n"


def test_help_lists_every_command_without_importing_one():
    code = (
        "import sys; from everyroll.cli.main import main; main(['-h'], standalone_mode=False); "
        "print([name for name in sys.modules if name.startswith('everyroll.cli.')])"
    )
    shown = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert re.findall(r"^  ([a-z]+)  ", shown, re.M) == list(COMMANDS)
    assert shown.splitlines()[-1] == "['everyroll.cli.main']"


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "serve"])
def test_no_colour_in_a_pipe_or_with_no_color(command, table):
    table.campaign.close()
    line = f"{command} {LINES[command]}"
    piped = run(line)
    assert piped.exit_code == (command == "check"), piped.output
    assert piped.stdout
    assert "\x1b" not in piped.output
    Path("hero.yaml").unlink(missing_ok=True)
    assert not COLOUR.search(run(line, TTY_COMPATIBLE="1", NO_COLOR="1").output)


def test_a_terminal_has_colour():
    assert COLOUR.search(run("odds 2d6", TTY_COMPATIBLE="1").stdout)


def test_a_problem_is_one_line_for_grep():
    assert run("check broken.yaml", COLUMNS="20").stdout == run("check broken.yaml").stdout


@posix
@pytest.mark.parametrize("line", ["roll d20", "odds d6", "odds d6 --csv -", "check broken.yaml"])
def test_a_closed_pipe_ends_it_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*EVERYROLL, *line.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["roll d20", "odds d6"])
def test_a_full_disk_is_named(line):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*EVERYROLL, *line.split()], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr == b"The output cannot be written: No space left on device.\n"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("everyroll r", ["plain,roll", "plain,rules", "plain,restore"]),
        ("everyroll --v", ["plain,--version"]),
        ("everyroll odds d6 --at", ["plain,--at-least", "plain,--at-most"]),
        ("everyroll print blank w", ["plain,world-tree"]),
        ("everyroll attack orrel.yaml br", ["file,br"]),
        ("everyroll cast --dice nonsense or", ["file,or"]),
        ("everyroll cast orrel.yaml Sp", []),
    ],
)
def test_completion(line, offered):
    assert completions(line) == offered


def test_whatever_names_a_file_completes_as_one():
    def parameters(command, ctx):
        yield from ((command.name, each) for each in command.params)
        for name in command.list_commands(ctx) if isinstance(command, click.Group) else ():
            yield from parameters(command.get_command(ctx, name), ctx)

    ctx = click.Context(main)
    files = {
        (name, each.name): [item.type for item in each.shell_complete(ctx, "")]
        for name, each in parameters(main, ctx)
        if re.search("FILE|FOLDER|OUT|CAMPAIGN|ENCOUNTER", each.metavar or each.name.upper())
    }
    assert ("sheet", "pdf") in files
    assert [key for key, kinds in files.items() if kinds != ["file"]] == []


@posix
def test_the_manuals_line_sets_up_bash():
    manual = (ROOT / "docs" / "scripts" / "commands.md").read_text(encoding="utf-8")
    command = Path("everyroll")
    command.write_text(f'#!/bin/sh\nexec {shlex.join(EVERYROLL)} "$@"\n')
    command.chmod(0o755)
    script = f"""
        (( BASH_VERSINFO >= 5 )) || exit 77
        PATH="$PWD:$PATH"
        {re.search(r"`(eval .*bash_source.*)`", manual)[1]}
        COMP_WORDS=(everyroll bes) COMP_CWORD=1
        _everyroll_completion everyroll
        echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    if done.returncode == 77:
        pytest.skip("this bash is too old")
    assert (done.stdout, done.stderr) == ("bestiary\n", "")

"""The commands in `cases/`, each with its right answer or the words of its refusal."""

import json
import shutil

import pytest
from click.testing import CliRunner
from support import FILES, ROOT

from everyroll.cli.main import main

DATA = ROOT.parent / "shared" / "data"
CASES = [
    pytest.param(
        case | {"needs": "data"} if path.stem == "map-files" else case,
        id=" ".join(case["args"])[:90],
    )
    for path in sorted(FILES.parent.glob("*.json"))
    for case in json.loads(path.read_text("utf-8"))
]


def holds(expected, found, within):
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key == "problems":
                assert sorted({problem["rule"] for problem in found[key]}) == value
            else:
                holds(value, found[key], within)
    elif isinstance(expected, list):
        for pair in zip(expected, found, strict=True):
            holds(*pair, within)
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, abs=within, rel=0)
    elif isinstance(expected, type(pytest.approx(0))):
        assert found == expected
    else:
        assert (found, type(found)) == (expected, type(expected))


def shortened(case):
    """A tenth of the fights. Their `chance` must be as near as the plain share of them all."""
    if "--fights" not in case["args"] or "expect" not in case:
        return case
    args, fights = list(case["args"]), case["expect"]["fights"] // 10
    args[args.index("--fights") + 1] = str(fights)
    exact = case["expect"]["party_wins"]
    share = pytest.approx(exact, abs=case["within"] * 10**0.5)
    return case | {"args": args, "expect": {"fights": fights, "chance": exact, "party_wins": share}}


@pytest.mark.parametrize("case", CASES)
def test_case(case, monkeypatch, tmp_path):
    monkeypatch.chdir(FILES.parent)
    if "needs" in case:
        if not DATA.is_dir():
            pytest.skip("other people’s map files are not in ../shared/data")
        shutil.copytree(FILES / "maps", tmp_path / "cases" / "files" / "maps")
        (tmp_path / "data").symlink_to(DATA)
        monkeypatch.chdir(tmp_path / "cases")
    case = shortened(case)
    # A simulation's case is long, and its text has tests of its own.
    for flags in [["--json"]] if "--fights" in case["args"] else [[], ["--json"]]:
        result = CliRunner().invoke(main, case["args"] + flags, catch_exceptions=False)
        if "refuse" in case:
            assert (result.exit_code, result.stdout) == (2, "")
            assert result.stderr.strip()
            assert "Usage" not in result.stderr
            assert all(word.lower() in result.stderr.lower() for word in case["refuse"])
        else:
            assert (result.exit_code, result.stderr) == (case.get("exit", 0), "")
            assert result.stdout.strip()
    if "expect" in case:
        holds(case["expect"], json.loads(result.stdout), case.get("within", 1e-12))

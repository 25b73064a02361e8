"""The manual's new action works, in a copy of the source with only its two files added."""

import json
import re
import shutil

import httpx2
from support import ROOT, Server


def test_the_example_is_offered_on_the_page_and_played(tmp_path):
    manual = (ROOT / "docs" / "contributors" / "contributing.md").read_text("utf-8")
    section = manual.partition("## Adding an action")[2].partition("\n## ")[0]
    files = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", section, re.DOTALL))
    assert len(files) == 2
    package = shutil.copytree(ROOT / "src" / "everyroll", tmp_path / "src" / "everyroll")
    for path, text in files.items():
        assert not (package / path).exists()
        (package / path).write_text(text, "utf-8")

    with (
        Server(tmp_path / "new.everyroll", env={"PYTHONPATH": str(package.parent)}) as server,
        httpx2.Client(headers=server.headers, trust_env=False, timeout=60) as gm,
    ):

        def send(command):
            return gm.post(f"{server.api}/commands", json={"command": command})

        entrants = {}
        for name, side in {"Ada": "party", "Bo": "foes"}.items():
            file = f"{{game: world-tree, name: {name}, life: 10}}"
            joined = gm.post(f"{server.api}/files?side={side}", content=file).json()
            entrants[joined["events"][0]["member"]["id"]] = 1
        assert send({"type": "start-fight", "entrants": entrants}).is_success
        assert 'id="do-taunt"' in gm.get(server.home).text
        form = gm.get(f"{server.home}?do=taunt").text
        taunt = json.loads(re.search(r"""id="next" data-command='(.*?)'""", form)[1])
        assert send(taunt).json()["summary"] == f"{taunt['actor']} taunts {taunt['target']}"
        assert send(taunt).status_code == 409

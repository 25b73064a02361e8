"""Installs outside the checkout and uses the result: a wheel, git, and on the newest Python."""

import json
import os
import re
import shutil
import subprocess
import urllib.request
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

ROOT = Path(__file__).resolve().parent.parent
# Compiling every module of every dependency would take longer than installing them.
INSTALL = ("install", "--no-compile", "-c", ROOT / "constraints.txt")


def use(everyroll: Path, folder: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.check_output([everyroll, *arguments], cwd=folder, text=True)

    folder.mkdir()
    assert run("--version").startswith("everyroll")
    run("new", "hero.yaml")
    run("new", "fight.yaml", "--kind", "encounter")
    report = json.loads(run("simulate", "fight.yaml", "--fights", "40", "--jobs", "2", "--json"))
    assert report["fights"] == 40
    run("sheet", "hero.yaml", "--pdf", "hero.pdf")
    assert (folder / "hero.pdf").read_bytes().startswith(b"%PDF")
    serving = [everyroll, "serve", "new.everyroll", "--demo", "--port", "0", "--no-browser"]
    with subprocess.Popen(serving, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stdout if "token=" in line).split()[-1]
            direct = urllib.request.ProxyHandler({})
            browser = urllib.request.build_opener(direct, urllib.request.HTTPCookieProcessor())
            assert b"Roll initiative" in browser.open(link).read()
            assert browser.open(link.partition("/c/")[0] + "/static/table.js").read()
            play(browser, link.partition("/seat")[0])
            read_help(browser, link.partition("/seat")[0])
        finally:
            server.terminate()


def play(browser: urllib.request.OpenerDirector, home: str) -> None:
    api = home.replace("/c/", "/api/campaigns/")

    def send(command: dict[str, object]) -> None:
        body, headers = (
            json.dumps({"command": command}).encode(),
            {"Content-Type": "application/json"},
        )
        browser.open(urllib.request.Request(f"{api}/commands", body, headers))

    everyone = json.load(browser.open(api))["characters"]
    game = everyone[0]["character"]["game"]
    fighting = {each["id"]: 1 for each in everyone if each["character"]["game"] == game}
    send({"type": "make-map", "width": 9, "height": 7})
    send({"type": "start-fight", "entrants": fighting})
    first = json.load(browser.open(api))["fight"]["acting"]
    send({"type": "end-turn"})
    assert json.load(browser.open(api))["fight"]["acting"] != first
    served = json.load(browser.open(f"{api}/map"))["map"]
    assert (served["floor"]["terrain"], len(served["tokens"])) == (["." * 9] * 7, len(fighting))
    assert b'id="map"' in browser.open(home).read()
    for file in ("map.js", "map.css", "icons.svg"):
        assert browser.open(urljoin(home, f"/static/map/{file}")).read()


def read_help(browser: urllib.request.OpenerDirector, home: str) -> None:
    assert b"/help/gm/first-evening" in browser.open(f"{home}/help").read()
    for page in ("gm/first-evening", "players/playing"):
        text = browser.open(f"{home}/help/{page}").read().decode()
        picture = re.findall(r'<img src="(/static/[\w-]+\.png)"', text)[0]
        assert browser.open(urljoin(home, picture)).read().startswith(b"\x89PNG")


def on_the_newest_python(wheel: Path, scratch: Path) -> None:
    if not shutil.which("micromamba"):
        print("There is no micromamba to fetch the newest Python with, so it was not tried.")
        return
    env = scratch / "newest"
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", env, "--override-channels"]
    subprocess.run([*create, "-c", "conda-forge", "python>=3.15", "pip"], check=True)
    pip = [env / "bin" / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *INSTALL, "--root-user-action=ignore", wheel], check=True)
    use(env / "bin" / "everyroll", scratch / "on the newest Python")
    print("So does the newest Python.")


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        venv.create(scratch / "env", with_pip=True)
        scripts = scratch / "env" / ("Scripts" if os.name == "nt" else "bin")

        def pip(*arguments: object) -> None:
            command = [scripts / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
            subprocess.run([*command, *map(str, arguments)], cwd=scratch, check=True)

        pip("wheel", "--no-deps", ROOT)
        pip(*INSTALL, *scratch.glob("*.whl"))
        use(scripts / "everyroll", scratch / "from a wheel")
        print("The wheel serves a map and Help, plays, simulates and prints.")
        on_the_newest_python(next(scratch.glob("*.whl")), scratch)
        if not ((ROOT / ".git").exists() and shutil.which("git")):
            print("This is not a git checkout, so installing from git was not tried.")
            return
        pip(*INSTALL, "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
        use(scripts / "everyroll", scratch / "from git")
        print("So does an install from git.")


if __name__ == "__main__":
    main()

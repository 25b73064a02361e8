"""Installs a wheel, and then the git repository, outside the checkout, and uses each."""

import json
import os
import shutil
import subprocess
import urllib.request
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent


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
        finally:
            server.terminate()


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
        pip("install", "-c", ROOT / "constraints.txt", *scratch.glob("*.whl"))
        use(scripts / "everyroll", scratch / "from a wheel")
        print("The wheel serves, simulates and prints.")
        if not ((ROOT / ".git").exists() and shutil.which("git")):
            print("This is not a git checkout, so installing from git was not tried.")
            return
        pip("install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
        use(scripts / "everyroll", scratch / "from git")
        print("So does an install from git.")


if __name__ == "__main__":
    main()

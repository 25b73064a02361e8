import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Error, sync_playwright

SIZES = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1440, "height": 900}}


def pytest_generate_tests(metafunc):
    """On a phone, unless it is marked with other `sizes`. `ALL_SIZES=1` runs each at both."""
    if "page" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("sizes")
        sizes = SIZES if os.environ.get("ALL_SIZES") else marker.args if marker else ["phone"]
        metafunc.parametrize("size", sizes)


def launch(chromium):
    """The Chromium on PATH, an installed Chrome or Edge, or else Playwright's own download."""
    # Unlike localhost, this name is no secure context, just as on a real network.
    start = partial(chromium.launch, args=["--host-resolver-rules=MAP table.test 127.0.0.1"])
    # The headless shell has no window of its own to draw, which spares a second for each device.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    if path := next(filter(None, map(shutil.which, names)), None):
        return start(executable_path=path)
    for channel in ("chrome", "msedge"):
        try:
            return start(channel=channel)
        except Error:
            continue
    if not Path(chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    return start()


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright.chromium)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("no Chromium, Chrome or Edge could be found or installed")
        yield browser
        browser.close()


@pytest.fixture
def page(browser, size):
    context = browser.new_context(viewport=SIZES[size], reduced_motion="reduce")
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
    page.on("request", lambda r: "//127.0.0.1:" not in r.url and faults.append(r.url))
    yield page
    context.close()
    assert faults == []

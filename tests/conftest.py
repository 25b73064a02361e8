import gc

import pytest
from hypothesis import settings
from support import RULES, Table
from support.gathering import Gathering

from everyroll.table.campaign import Campaign
from everyroll.web.http import rates

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is loaded here lasts to the end, so searching it for garbage is waste."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "test.everyroll")
    yield table
    table.campaign.close()


@pytest.fixture
def unhurried(monkeypatch):
    """For tests that ask faster than any person could."""
    for kind in rates.LIMITS:
        monkeypatch.setitem(rates.LIMITS, kind, (10**6, 10**6))


@pytest.fixture
def group(tmp_path):
    """The demo's campaign, being served."""
    with Gathering(Campaign(tmp_path / "demo.everyroll", RULES, demo=True)) as gathering:
        yield gathering

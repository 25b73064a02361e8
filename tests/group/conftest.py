import pytest
from gathering import Gathering

from everyroll.table.campaign import Campaign
from everyroll.web import rates


@pytest.fixture
def unhurried(monkeypatch):
    """For tests that ask faster than any person could."""
    for kind in rates.LIMITS:
        monkeypatch.setitem(rates.LIMITS, kind, (10**6, 10**6))


@pytest.fixture
def group(tmp_path):
    """The demo's campaign, being served."""
    with Gathering(Campaign(tmp_path / "demo.everyroll", demo=True)) as gathering:
        yield gathering

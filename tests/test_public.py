"""A script that works with one release works with the next."""

import runpy

import pytest
from support import ROOT


@pytest.fixture(scope="module")
def lists():
    tool = runpy.run_path(str(ROOT / "tools" / "public.py"))
    return tool["promised"](), tool["offered"]()


def test_all_that_was_promised_is_still_offered(lists):
    promised, offered = lists
    assert sorted(promised - offered) == []


def test_nothing_is_public_by_accident(lists):
    promised, offered = lists
    assert sorted(offered - promised) == [], "if these are meant, run python tools/public.py"

import pytest
from hypothesis import settings
from support import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "test.everyroll")
    yield table
    table.campaign.close()

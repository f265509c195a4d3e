import os

import pytest
from hypothesis import HealthCheck, settings

from tests.driver import open_game
from tests.postgres import Postgres, find_programs

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        (pytest.fail if os.environ.get("STRAYFIRE_REQUIRE_POSTGRES") else pytest.skip)(
            "PostgreSQL is not installed, so its tests did not run"
        )
    server = Postgres(programs)
    yield server
    server.remove()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, sqlite_url):
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def game(sqlite_url):
    async with open_game(sqlite_url) as opened:
        yield opened


@pytest.fixture
async def game_on_each_database(database_url):
    async with open_game(database_url) as opened:
        yield opened

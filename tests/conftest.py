import gc
import multiprocessing
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.app import Strayfire
from tests.driver import open_game
from tests.postgres import Postgres, find_pgbouncer, find_programs
from tests.steady import SteadyProcess

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests only wait for a timeout."""
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """What is loaded by now stays, so the collector need not sweep it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def forked_workers():
    """Each game still has its own worker process, with the imports done already. tests/process spawns them."""
    with pytest.MonkeyPatch.context() as patch:
        if "forkserver" in multiprocessing.get_all_start_methods():
            forking, get_context = multiprocessing.get_context("forkserver"), multiprocessing.get_context
            forking.set_forkserver_preload(["tests.preloaded"])
            patch.setattr(
                multiprocessing,
                "get_context",
                lambda method=None: forking if method == "spawn" else get_context(method),
            )
        else:
            patch.setattr(multiprocessing.get_context("spawn"), "Process", SteadyProcess)
        yield


@pytest.fixture(scope="session", autouse=True)
def commands_translated_once():
    """Every game sends the same commands, and translating them is a third of opening one."""
    translate, payload = Strayfire.command_payload, []

    async def remembered(bot):
        payload[:] = payload or await translate(bot)
        return payload

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Strayfire, "command_payload", remembered)
        yield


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


@pytest.fixture(scope="session")
def pooler(postgres):
    if find_pgbouncer() is None:
        (pytest.fail if os.environ.get("STRAYFIRE_REQUIRE_POSTGRES") else pytest.skip)(
            "PgBouncer is not installed, so its tests did not run"
        )
    with postgres.pooler() as running:
        yield running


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

import pytest

from bot.store.address import read_address
from tests.driver import lay_empty_database
from tests.process.forked import CAN_FORK, ForkedProcess
from tests.process.running import Process
from tests.process.standin import TOKEN, StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
async def strayfire(tmp_path):
    """Starts the program with some arguments and settings. Nothing that it prints may be a traceback or a secret.

    `afresh` starts a new interpreter, for a test of what it imports or of what its hash seed might change.
    """
    started = []

    async def start(*arguments, afresh=False, **settings):
        kind = ForkedProcess if CAN_FORK and not afresh else Process
        started.append(await kind.start(tmp_path, *arguments, **settings))
        return started[-1]

    yield start
    for process in started:
        await process.kill()
        assert not any(leak in process.output for leak in ("Traceback", TOKEN, "s3cret")), process.output


@pytest.fixture
def connect(discord, strayfire, sqlite_url):
    """Starts the bot, and waits until it is on the gateway."""

    async def start(**settings):
        await lay_empty_database(read_address(sqlite_url))
        before = len(discord.sockets)
        process = await strayfire("run", **discord.settings | settings)
        await discord.until(lambda: len(discord.sockets) > before)
        return process

    return start

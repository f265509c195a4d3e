import pytest

from tests.process.running import Process
from tests.process.standin import TOKEN, StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
async def strayfire(tmp_path):
    """Starts the program with some arguments and settings. Nothing that it prints may be a traceback or a secret."""
    started = []

    async def start(*arguments, **settings):
        started.append(await Process.start(tmp_path, *arguments, **settings))
        return started[-1]

    yield start
    for process in started:
        await process.kill()
        assert not any(leak in process.output for leak in ("Traceback", TOKEN, "s3cret")), process.output


@pytest.fixture
def connect(discord, strayfire):
    """Starts the bot, and waits until it is on the gateway."""

    async def start(**settings):
        before = len(discord.sockets)
        process = await strayfire("run", **discord.settings | settings)
        await discord.until(lambda: len(discord.sockets) > before)
        return process

    return start

import pytest

from bot.practice.chat import Chat
from bot.practice.server import serve


@pytest.fixture
async def url(game):
    async with serve(Chat(game.table)) as address:
        yield address

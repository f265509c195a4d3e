import os

import pytest

from bot.practice.chat import Chat
from bot.practice.server import serve
from tests.browser import find_chromium, open_browser


@pytest.fixture
async def url(game):
    async with serve(Chat(game.table)) as address:
        yield address


@pytest.fixture
async def browser():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("STRAYFIRE_REQUIRE_CHROMIUM") else pytest.skip)(
            "Chromium is not installed, so the practice page's browser tests did not run"
        )
    async with open_browser() as opened:
        yield opened

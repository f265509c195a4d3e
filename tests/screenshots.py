"""`make pictures`: retakes the README's pictures from the practice page."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.practice.chat import Chat
from bot.practice.server import serve
from bot.practice.table import open_table
from tests.browser import PHONE, open_browser, visit

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_SEED = 1


def _fire(first, second, tick):
    return [
        ("gm", "/fire start scene:inn people:true"),
        ("gm", "/fire tick rounds:9"),
        ("1", f"/character join name:{first} hp:24 fortitude:9 at:landing"),
        ("2", f"/character join name:{second} hp:12 at:outside"),
        ("gm", tick),
        ("1", "/character move to:dormitory open_doors:true"),
    ]


_PICTURES = {
    "shot.png": ("en", [("1", "/groupshot group:4 orcs ac6, Boris ac2 ally distance:30 damage:1d6 roll:11")]),
    "fire.png": ("en", _fire("Boris", "Mira", "/fire tick")),
    "fire.ru.png": ("ru", _fire("Борис", "Мира", "/пожар раунд")),
}


async def _take(browser, name, language, steps):
    async with open_table(language, _SEED) as table:
        chat = Chat(table)
        for seat, command in steps:
            await chat.command(seat, command, None)
        tall = PHONE | {"viewport": {"width": 390, "height": 1300}}
        async with serve(chat) as url, visit(browser, url, tall, device_scale_factor=2) as visitor:
            card = visitor.messages.filter(has=visitor.page.locator(".picture")).last
            await card.scroll_into_view_if_needed()
            await card.locator(".picture img").evaluate("(picture) => picture.decode()")
            Image.open(BytesIO(await card.screenshot())).save(IMAGES / name, optimize=True)


async def _take_all():
    async with open_browser() as browser:
        for name, (language, steps) in _PICTURES.items():
            await _take(browser, name, language, steps)


if __name__ == "__main__":
    asyncio.run(_take_all())

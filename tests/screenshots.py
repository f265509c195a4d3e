"""`make pictures`: retakes the manuals' pictures from the practice page, at a phone's width.

To add one, add a row to `PICTURES`. `python -m tests.screenshots panel` takes that one alone.
"""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from bot.practice.chat import Chat
from bot.practice.script import Script, addressed
from bot.practice.server import serve
from bot.practice.table import open_table
from tests.browser import PHONE, open_browser, visit
from tests.driver import Shown

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_SUFFIXES = {"en": ".png", "ru": ".ru.png"}
_LONG_PHONE = PHONE | {"viewport": {"width": 390, "height": 1400}}  # so that the page shrinks no picture
_MOST_BYTES = 150_000
_COLOURS = 256, 192, 128  # tried in turn, until a file is small enough


class Picture(NamedTuple):
    """The newest message that a seat sees after some steps, in the place of the last step.

    A step is as `strayfire try` takes it; or a pair of them, for English and for Russian.
    """

    steps: list[str | tuple[str, str]]
    seat: str = "gm"
    seed: int = 1


def _join(player, english, russian, figures):
    return tuple(f"@{player} /character join name:{name} {figures}" for name in (english, russian))


def _attack(player, bandit):
    command = f"@{player} /character attack target:"
    return f"{command}Bandit {bandit}", f"{command}Разбойник {bandit}"


_RAID = [
    "/fire start scene:raid",
    _join(1, "Boris", "Борис", "hp:24 ac:16 attack:+5 1d8+2"),
    _join(2, "Mira", "Мира", "hp:14 ac:13 attack:+3 1d6"),
    _join(3, "Odo", "Одо", "hp:20 ac:15 attack:+4 1d8+1"),
    _join(4, "Tilda", "Тильда", "hp:16 ac:14 attack:+3 1d6"),
    _attack(1, bandit=1),
    _attack(3, bandit=2),
    "/fire tick",
    "@2 /character move to:common room open_doors:true",
    "/fire tick",
    _attack(1, bandit=1),
    _attack(3, bandit=3),
    "@4 /character move to:hall",
    "/fire tick",
    "/fire tick",
    ("/fire tick", "/пожар раунд"),
]
_SKIRMISH = [
    (
        "/group save name:melee members:4 orcs ac6 hp5, Boris ac2 hp14 ally",
        "/group save name:схватка members:4 орка КЗ 6 хиты 5, Борис КЗ 2 хиты 14 союзник",
    ),
    (
        "@2 /groupshot group:melee distance:30 bonus:4 damage:1d6",
        "@2 /выстрел группа:схватка дальность:30 бонус:4 урон:1к6",
    ),
]
PICTURES = {
    "fire": Picture(_RAID, seat="spectator"),
    "panel": Picture([*_RAID, ("@1 click Attack", "@1 click Атака")], seat="1"),
    "shot": Picture(_SKIRMISH),
}


async def _play(table, steps):
    """Take the steps, and give the chat in which the last was taken. A refusal would spoil the picture unnoticed."""
    script = Script(table)
    for step in steps:
        if not isinstance(step, str):
            step = dict(zip(_SUFFIXES, step, strict=True))[table.language]
        result = await script.take(step)
        answer = Shown(table, table.messages.effects_of(result).answer)
        if answer.refused:
            sys.exit(f"{step}\n{answer.text}")
    last = addressed(step)
    chat = Chat(table, last.place)
    if last.text.startswith("/"):
        chat.note_typed(result, last.text)
    return chat


async def _take(browser, picture, language):
    async with open_table(language, picture.seed) as table:
        chat = await _play(table, picture.steps)
        async with serve(chat) as url, visit(browser, url, _LONG_PHONE, device_scale_factor=2) as visitor:
            await visitor.sit(picture.seat)
            await visitor.go(chat.place)
            await visitor.last.locator("img").evaluate_all(
                "(all) => Promise.all(all.map((it) => it.decode()))"
            )
            return Image.open(BytesIO(await visitor.last.screenshot())).convert("RGB")


def _small_png(image):
    """The image with a palette, which takes under half the bytes."""
    for colours in _COLOURS:
        file = BytesIO()
        image.quantize(colours, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
        if file.tell() <= _MOST_BYTES:
            break
    return file.getvalue()


async def _take_all(names):
    async with open_browser() as browser:
        for name in names:
            for language, suffix in _SUFFIXES.items():
                size = (IMAGES / f"{name}{suffix}").write_bytes(
                    _small_png(await _take(browser, PICTURES[name], language))
                )
                print(f"{name}{suffix}: {size // 1000} KB")


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PICTURES.keys():
        sys.exit(f"There is no picture {', '.join(unknown)}: choose from {', '.join(PICTURES)}.")
    asyncio.run(_take_all(sys.argv[1:] or PICTURES))

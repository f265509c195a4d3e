"""The parts of a card, and how text is fitted to Discord's limits."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from PIL import Image

from bot.custom_ids import CustomId
from bot.pictures.drawing import encoded
from bot.wording import Words
from bot.wording.text import clipped, unmarked

FIELD = 1024
MOST_OPTIONS = 25  # in a menu, or among suggestions
_ALT_TEXT = 1024
_CONTINUED = "\u200b"

Style = Literal["primary", "secondary", "danger"]


class File(Struct, frozen=True):
    """`make` is called off the event loop. A file with `alt` text is a picture, shown in the card."""

    name: str
    make: Callable[[], bytes]
    alt: str = ""


class Button(Struct, frozen=True):
    label: str
    id: CustomId
    style: Style = "secondary"
    emoji: str | None = None


class Menu(Struct, frozen=True):
    """`options` are (value, label)."""

    prompt: str
    id: CustomId
    options: Sequence[tuple[str, str]]


class Card(Struct, frozen=True):
    """`content` is the verdict, in the one line that a notification shows. `rows` hold buttons, or a menu."""

    content: str
    title: str = ""
    description: str = ""
    fields: Sequence[tuple[str, str]] = ()
    footer: str = ""
    colour: int = 0x5A6270
    files: Sequence[File] = ()
    rows: Sequence[Sequence[Button] | Menu] = ()
    pings: Sequence[int] = ()


def picture(name: str, alt: str, draw: Callable[[], Image.Image]) -> File:
    """A JPEG attachment, drawn only when the card is sent."""
    return File(f"{name}.jpg", lambda: encoded(draw()), clipped(alt, _ALT_TEXT))


def text_file(name: str, write: Callable[[], str]) -> File:
    """Card text as a plain file, with the byte order mark by which phones and Notepad know UTF-8."""
    return File(name, lambda: unmarked(write()).encode("utf-8-sig"))


def length(text: str) -> int:
    """As Discord counts at its strictest, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def room_for(lines: Sequence[str]) -> int:
    """The length that Discord counts for these lines, with their line ends."""
    return sum(length(line) + 1 for line in lines)


def fitting(lines: Sequence[str], room: int) -> int:
    """How many of the lines fit whole, with room left to say that there are more."""
    if room_for(lines) <= room:
        return len(lines)
    room -= 70
    for count, line in enumerate(lines):
        room -= length(line) + 1
        if room < 0:
            return count
    return len(lines)


def fitted(lines: Sequence[str], room: int, say: Words, more: str = "more-lines") -> list[str]:
    """The lines that fit in `room`, then the message `more` with the count of those left out."""
    count = fitting(lines, room)
    return [*lines] if count == len(lines) else [*lines[:count], say(more, count=len(lines) - count)]


def fields_of(name: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    """As many fields as the lines need, under one heading."""
    values: list[str] = []
    for line in lines:
        if values and length(values[-1]) + length(line) < FIELD:
            values[-1] += "\n" + line
        else:
            values.append(line)
    return [(_CONTINUED if index else name, value) for index, value in enumerate(values)]


def some(items: Sequence[str], most: int | None, say: Words) -> str:
    """A list, with the rest counted if there are more than `most`."""
    if most is None or len(items) <= most:
        return ", ".join(items)
    return say("and-more", some=", ".join(items[:most]), count=len(items) - most)

"""The parts of a card, and how text is fitted to Discord's limits."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from PIL import Image

from bot.custom_ids import CustomId
from bot.pictures.drawing import encoded
from bot.wording import Words
from bot.wording.text import clipped, unmarked

FIELD = 1024  # the most text in one field
LONGEST_LINE = 700  # so that any line fits in a field
MOST_OPTIONS = 25  # in a menu, or among suggestions
LONGEST_LABEL = 100  # of a menu's option, and its description
BUTTONS_IN_A_ROW = 5
_ALT_TEXT = 1024
_ROOM_TO_SAY_MORE = 70  # for a last line that counts those left out
_BLANK_HEADING = "\u200b"  # Discord refuses an empty one

Style = Literal["primary", "secondary", "danger"]


class Attachment(Struct, frozen=True):
    """A file sent with a card. `make` is called off the event loop. One with `alt` text is shown as a picture."""

    name: str
    make: Callable[[], bytes]
    alt: str = ""


class Button(Struct, frozen=True):
    """A button, whose `id` says what pressing it does."""

    label: str
    id: CustomId
    style: Style = "secondary"
    emoji: str | None = None


class Option(Struct, frozen=True):
    """One line of a menu. Discord shows its `label` and `description` as they are, with no markdown."""

    value: str
    label: str
    description: str = ""


class Menu(Struct, frozen=True):
    """A drop-down menu."""

    prompt: str
    id: CustomId
    options: Sequence[Option]


class Card(Struct, frozen=True):
    """A message, with no Discord in it.

    `content` is the verdict, in the one line that a notification shows. `fields` are (heading, text). Each of the
    `rows` holds buttons, or a menu. `pings` are the ids of the users to notify.
    """

    content: str
    title: str = ""
    description: str = ""
    fields: Sequence[tuple[str, str]] = ()
    footer: str = ""
    colour: int = 0x5A6270
    files: Sequence[Attachment] = ()
    rows: Sequence[Sequence[Button] | Menu] = ()
    pings: Sequence[int] = ()


def picture(name: str, alt: str, draw: Callable[[], Image.Image]) -> Attachment:
    """A JPEG attachment, drawn only when the card is sent."""
    return Attachment(f"{name}.jpg", lambda: encoded(draw()), clipped(alt, _ALT_TEXT))


def text_file(name: str, write: Callable[[], str]) -> Attachment:
    """Card text as a plain file, with the byte order mark by which phones and Notepad know UTF-8."""
    return Attachment(name, lambda: unmarked(write()).encode("utf-8-sig"))


def length(text: str) -> int:
    """A text's length as Discord counts it at its strictest: in UTF-16 units, so that an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def room_for(lines: Sequence[str]) -> int:
    """The length that Discord counts for these lines, with their line ends."""
    return sum(length(line) + 1 for line in lines)


def fitting(lines: Sequence[str], room: int) -> int:
    """How many of the lines fit whole, with room left to say that there are more."""
    if room_for(lines) <= room:
        return len(lines)
    room -= _ROOM_TO_SAY_MORE
    for count, line in enumerate(lines):
        room -= length(line) + 1
        if room < 0:
            return count
    return len(lines)


def fitted(lines: Sequence[str], room: int, say: Words, more: str = "more-lines") -> list[str]:
    """The lines that fit in `room`, then the message `more` with the count of those left out."""
    count = fitting(lines, room)
    if count == len(lines):
        return list(lines)
    return [*lines[:count], say(more, count=len(lines) - count)]


def fields_of(name: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    """As many fields as the lines need, under one heading."""
    values: list[str] = []
    for line in lines:
        if values and length(values[-1]) + length(line) < FIELD:
            values[-1] += "\n" + line
        else:
            values.append(line)
    return [(name if index == 0 else _BLANK_HEADING, value) for index, value in enumerate(values)]


def some(items: Sequence[str], most: int | None, say: Words) -> str:
    """A list, with the rest counted if there are more than `most`."""
    if most is None or len(items) <= most:
        return ", ".join(items)
    return say("and-more", some=", ".join(items[:most]), count=len(items) - most)


def without_middle(items: Sequence[str], *, most: int | None, first: int, last: int) -> list[str]:
    """The items; or, if there are more than `most`, the `first` few and the `last` few with `…` between."""
    if most is None or len(items) <= most:
        return list(items)
    return [*items[:first], "…", *items[-last:]]

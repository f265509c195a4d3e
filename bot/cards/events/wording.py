"""The shapes that an event's entry can take, and the table of all entries.

An event is worded twice: in full, with its dice, for the log and the Dice button; and in brief, for its character's
line. A round's card has room only for what `is_news`.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, Literal, TypeVar, get_args

from msgspec import Struct

from bot.wording import Words
from rules.fire.model.events import OpenEvent

E = TypeVar("E", bound=OpenEvent)

# What parts an event's brief wording from the one before it.
Joint = Literal["; ", ", "]
NEW_PHRASE: Joint = "; "  # opens the door; moves 10 ft
CONSEQUENCE: Joint = ", "  # throws 3 gal of water, puts out C4

_ENTRIES: dict[type, type["Wording[Any]"]] = {}


class Limits(Struct, frozen=True, kw_only=True):
    """How long the lists in a full wording may be. None is no limit."""

    places: int | None = None
    dice: int | None = None
    gear: int | None = None
    route: int | None = None


NO_LIMITS = Limits()
ON_A_CARD = Limits(places=12, dice=30, gear=5, route=7)


class Wording(ABC, Generic[E]):
    """All there is to say of one kind of event. An entry extends one of the shapes below, as `Line[ev.Lit]`."""

    def __init_subclass__(cls) -> None:
        """Register an entry under the kind of event that it names in square brackets."""
        super().__init_subclass__()
        (shape,) = vars(cls)["__orig_bases__"]
        (kind,) = get_args(shape)
        if isinstance(kind, TypeVar):  # a shape, which is of no one kind
            return
        if kind in _ENTRIES:
            raise TypeError(f"{kind.__name__} has two entries")
        _ENTRIES[kind] = cls

    @abstractmethod
    def in_full(self, event: E, say: Words, limits: Limits) -> str:
        """The event with all its dice."""

    @abstractmethod
    def in_brief(self, event: E, say: Words) -> str:
        """A few words to follow a character's name. Empty for what is left to the Dice button."""

    def joint(self, event: E) -> Joint:
        """How the brief wording is joined to the one before it."""
        return NEW_PHRASE

    def is_news(self, event: E) -> bool:
        """Whether the whole table wants it on the round's card, where neither the map nor a line's marks show it."""
        return False


class Line(Wording[E]):
    """An event that is no character's. In full it has a line to itself, and it has no brief wording."""

    def in_brief(self, event: E, say: Words) -> str:
        return ""


class Deed(Wording[E]):
    """What a character or the GM did to the scene. In full it has a line to itself."""


class Listed(Line[E]):
    """An event that shares a line with the next ones of its kind. In full it is one item of their list."""

    @abstractmethod
    def line(self, items: str, count: int, say: Words) -> str:
        """The line for `count` such events, whose `items` have been joined already."""


class Phrase(Wording[E]):
    """What a character did or suffered. In full it follows their name, on a line shared with their next events."""

    def begins_line(self, event: E) -> bool:
        """Whether the full wording starts a new line, as each hazard does, with all that follows from it."""
        return False


class ShortPhrase(Phrase[E]):
    """A phrase that is so short that its brief wording is its full one."""

    def in_brief(self, event: E, say: Words) -> str:
        return self.in_full(event, say, ON_A_CARD)


def wording_of(event: E) -> Wording[E]:
    """The entry for an event's kind. Raises `KeyError` if it has none, as `Unseen` must not."""
    return _ENTRIES[type(event)]()

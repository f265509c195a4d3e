"""Events sorted by their kind, or by whose they are."""

from collections.abc import Sequence
from typing import TypeVar

from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY
from rules.fire.model.events import OpenEvent

E = TypeVar("E", bound=OpenEvent)


def of_kind(kind: type[E], events: Sequence[OpenEvent]) -> list[E]:
    """The events of one kind, in order."""
    return [event for event in events if isinstance(event, kind)]


def character_of(event: OpenEvent) -> int:
    """The id of the character whom an event is about. The GM's events and the fire's are `NOBODY`'s."""
    return getattr(event, "who_id", NOBODY)


def by_character(events: Sequence[OpenEvent]) -> dict[int, list[OpenEvent]]:
    """Group events by `character_of`, in order. Whatever was put out goes with whoever threw the water."""
    grouped: dict[int, list[OpenEvent]] = {}
    thrower = NOBODY
    for event in events:
        who = character_of(event)
        if isinstance(event, ev.Doused):
            thrower = who
        elif isinstance(event, ev.PutOut | ev.ObjectPutOut):
            who = thrower
        grouped.setdefault(who, []).append(event)
    return grouped


def name_in(own_events: Sequence[OpenEvent]) -> str:
    """The last name that a character bears in their events, as `by_character` gives them."""
    return next(event.who for event in reversed(own_events) if hasattr(event, "who"))

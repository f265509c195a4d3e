"""Events sorted by their kind, or by whose they are."""

from collections.abc import Sequence
from typing import TypeVar

from rules.fire import Event
from rules.fire import events as ev

E = TypeVar("E", bound=Event)

NOBODY = ""


def of_kind(kind: type[E], events: Sequence[Event]) -> list[E]:
    """The events of one kind, in order."""
    return [event for event in events if isinstance(event, kind)]


def character_of(event: Event) -> str:
    """The name of the character whom an event is about. The GM's events and the fire's are `NOBODY`'s."""
    return getattr(event, "who", NOBODY)


def by_character(events: Sequence[Event]) -> dict[str, list[Event]]:
    """Group events by `character_of`, in order. Whatever was put out goes with whoever threw the water."""
    grouped: dict[str, list[Event]] = {}
    thrower = NOBODY
    for event in events:
        who = character_of(event)
        if isinstance(event, ev.Doused):
            thrower = who
        elif isinstance(event, ev.PutOut | ev.ObjectPutOut):
            who = thrower
        grouped.setdefault(who, []).append(event)
    return grouped

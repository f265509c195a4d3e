"""Who is hidden and which rooms are secret, while a rule is played; and how each event is told because of it.

Only the rules for finding and fleeing ask who is hidden. The rest tell their events through here, and roll `dice_of`.
"""

from collections.abc import Collection
from itertools import filterfalse
from typing import Any

from msgspec.structs import replace

from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.events import Event, OpenEvent
from rules.fire.model.grid import Edge, Square, sides_of
from rules.names import LONGEST_NAME, name_key, name_parts

# What the hidden do to the building is told as if by the GM's own hand.
_ANONYMOUS = ev.DoorMoved | ev.Doused | ev.Blasted | ev.Loosed
# Whoever does one of these is seen doing it.
_GIVES_AWAY = ev.Helped | ev.Struck | ev.Searched | ev.Tended | ev.Drenched | ev.Swung | ev.Ordered


class Secrets:
    """`hidden` are the ids of those not yet found, and `areas` the rooms that the players take for rock.

    It shares `characters` with the working state, and changes their names and marks as they are found.
    """

    def __init__(self, characters: dict[int, Character], areas: tuple[frozenset[Square], ...]) -> None:
        self._characters = characters
        self.hidden = [who for who, character in characters.items() if character.hidden]
        self.areas = areas

    def admit(self, newcomer: Character) -> None:
        """Take note of someone who has joined."""
        if newcomer.hidden:
            self.hidden.append(newcomer.id)

    def forget(self, who: int) -> None:
        """Take note that someone has left."""
        if who in self.hidden:
            self.hidden.remove(who)

    def as_told(self, event: OpenEvent) -> list[Event]:
        """The events that stand for this one in the record.

        What befalls a hidden one, or is done in a secret room, is wrapped as `Unseen`. Any other event
        that names a hidden one finds them first. So no open event ever holds a hidden name.
        """
        if isinstance(event, ev.Edited | ev.Marked):
            return self._edit_as_told(event)
        if isinstance(event, ev.DoorMoved) and self._is_secret(event.at):
            return [ev.Unseen(event.round, event)]
        if (
            isinstance(event, ev.Personal)
            and event.who_id in self.hidden
            and not isinstance(event, _GIVES_AWAY)
        ):
            return [ev.Unseen(event.round, event)]
        findings: list[Event] = []
        changes: dict[str, Any] = {}
        for name_field, id_field in ev.PEOPLE_FIELDS.items():
            who = getattr(event, id_field, NOBODY)
            if who not in self.hidden:
                continue
            if isinstance(event, _ANONYMOUS):
                changes |= {name_field: "", id_field: NOBODY}
            else:
                findings += self.find(event.round, who)
                changes[name_field] = self._characters[who].name
        return [*findings, replace(event, **changes) if changes else event]

    def find(self, round: int, who: int, finder: Character | None = None) -> list[Event]:
        """Make a hidden one known, and give the events that tell of it. With no `finder`, they gave themself away.

        One of a numbered set takes the first number that the players do not know, so `Guest 7` does not count the rest.
        """
        events: list[Event] = []
        stem, number = name_parts(self._characters[who].name)
        if number:
            known = [other for other in self._characters.values() if not other.hidden]
            events += self._rename(round, who, _first_free_name(stem, known))
        self.hidden.remove(who)
        # They go last, so that their place in the order does not count the others either.
        found = replace(self._characters.pop(who), hidden=False)
        self._characters[who] = found
        event = ev.Found(round, found.name, "", found, who_id=who)
        return [*events, replace(event, by=finder.name, by_id=finder.id) if finder else event]

    def make_way_for(self, round: int, name: str) -> list[Event]:
        """Number any hidden one who has this name, so that a newcomer can take it without learning of them."""
        holder = self._hidden_called(name)
        if holder is None:
            return []
        stem, _ = name_parts(holder.name)
        return self._rename(round, holder.id, _first_free_name(stem, self._characters.values()))

    def _rename(self, round: int, who: int, name: str) -> list[Event]:
        """Rename a hidden one. If another hidden one has that name, the two swap."""
        character = self._characters[who]
        holder = self._hidden_called(name)
        swapped = NOBODY
        if holder and holder.id != who:
            name = holder.name
            swapped = holder.id
            self._characters[swapped] = replace(holder, name=character.name)
        if name == character.name:
            return []
        self._characters[who] = replace(character, name=name)
        return [ev.Unseen(round, ev.Renamed(round, character.name, name, swapped, who_id=who))]

    def _hidden_called(self, name: str) -> Character | None:
        hidden = (self._characters[who] for who in self.hidden)
        return next((character for character in hidden if name_key(character.name) == name_key(name)), None)

    def _edit_as_told(self, edit: ev.Edited | ev.Marked) -> list[Event]:
        """An edit in two parts: what was changed in secret rooms, and the rest."""
        events: list[Event] = []
        if in_secret := tuple(filter(self._is_secret, edit.places)):
            events.append(ev.Unseen(edit.round, replace(edit, places=in_secret)))
        if in_the_open := tuple(filterfalse(self._is_secret, edit.places)):
            events.append(replace(edit, places=in_the_open))
        return events

    def _is_secret(self, place: Square | Edge) -> bool:
        """Whether a square is in a secret room, or an edge borders one."""
        return any(not area.isdisjoint(sides_of(place)) for area in self.areas)


def _first_free_name(stem: str, others: Collection[Character]) -> str:
    """The first of `Guest 1`, `Guest 2`, … that none of the others bears. A long stem is cut to make room."""
    taken = {name_key(other.name) for other in others}
    names = (_numbered(stem, number) for number in range(1, len(taken) + 2))
    return next(name for name in names if name_key(name) not in taken)


def _numbered(stem: str, number: int) -> str:
    ending = f" {number}"
    return stem[: LONGEST_NAME - len(ending)].rstrip() + ending

"""The upgrades of snapshots, events and exports from version 1, which knew people only by name.

They work on plain JSON, as that version wrote it. Nothing here should follow later changes to the rules' structs.
"""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

import msgspec
from msgspec import Struct

Json = dict[str, Any]

# Someone whose id cannot be found gets one from their name, in a range above any that play gives out.
_FIRST_MADE_UP_ID = 50_000_000
_NAME_FIELDS = ("who", "whom", "by", "carried_by")
_BY_IS_NO_NAME = "attacked"  # its `by` says whether it was the fire or a beam


class _Person(Struct):
    id: int
    name: str
    at: str
    hp: int
    nonlethal: int = 0
    asleep: bool = False
    carried_by: int = 0
    hidden: bool = False
    bystander: bool = False
    flees: bool = False
    turn: dict[str, Any] = {}


class _State(Struct):
    characters: list[_Person] = []


class _Story(Struct):
    """The parts of a summary that were kept under people's names."""

    harm: dict[str, dict[str, int]] = {}
    nonlethal: dict[str, dict[str, int]] = {}
    fates: dict[str, dict[str, int]] = {}
    rescuers: dict[str, str] = {}


class _StateAndStory(Struct):
    state: _State
    story: _Story


class Cast:
    """Who bore each name, followed backwards through a fire's events from the `characters` at their end.

    It goes backwards because ids are known only later: from a stored state, from being found, or from a newer event.
    """

    def __init__(self, characters: Iterable[Json] = ()) -> None:
        people = msgspec.convert(list(characters), list[_Person], strict=False)
        self._ids = {person.name: person.id for person in people}
        self._people = {person.id: person for person in people}

    def identify(self, events: list[Json]) -> None:
        """Write ids into the events that lack them. They must be the ones just before those that came last time."""
        for event in reversed(events):
            self._identify(event.get("secret", event))  # what is unseen is wrapped

    def identify_undone(self, events: list[Json]) -> None:
        """The same for a step that was taken back, and so changed nobody's name."""
        ids = dict(self._ids)
        self.identify(events)
        self._ids = ids

    def by_id(self, summary: Json) -> Json:
        """A summary with what befell each person under their id."""
        story = msgspec.convert(summary, _Story, strict=False)
        people = {
            str(self._id_of(name)): {
                "name": name,
                "harm": story.harm.get(name, {}),
                "nonlethal": story.nonlethal.get(name, {}),
                "fates": story.fates.get(name, {}),
                "rescuer": story.rescuers.get(name, ""),
            }
            for name in sorted({*story.harm, *story.nonlethal, *story.fates, *story.rescuers})
        }
        rest = {key: value for key, value in summary.items() if key not in _Story.__struct_fields__}
        return {"people": people} | rest

    def _id_of(self, name: str) -> int:
        return self._ids.get(name) or _FIRST_MADE_UP_ID + crc32(name.encode()) % _FIRST_MADE_UP_ID

    def _identify(self, event: Json) -> None:
        kind = event["event"]
        if kind == "renamed":
            self._rename_back(event)
            return
        if kind == "found":
            self._ids[event["who"]] = event["character"]["id"]
        if kind == "resumed" and event.get("summary"):
            event["summary"] = self.by_id(event["summary"])
        for field in _NAME_FIELDS:
            if (name := event.get(field)) and (kind, field) != (_BY_IS_NO_NAME, "by"):
                self._ids[name] = event.setdefault(f"{field}_id", self._id_of(name))
        if kind == "joined":
            del self._ids[event["who"]]  # before this, the name was somebody else's or nobody's
            if person := self._people.get(event["who_id"]):
                event.setdefault("bystander", person.bystander)
                event.setdefault("flees", person.flees)

    def _rename_back(self, event: Json) -> None:
        """Undo a hidden one's change of name. Whoever bore their old name afterwards had swapped with them."""
        old_name = event["who"]
        new_name = event["to"]
        renamed = event.setdefault("who_id", self._id_of(new_name))
        swapped = event.setdefault("swapped_id", self._id_of(old_name))
        self._ids[old_name] = renamed
        self._ids[new_name] = swapped


def upgrade_events(events: list[Json]) -> list[Json]:
    """Upgrade one step's events, with nothing else known of the fire."""
    Cast().identify(events)
    return events


def upgrade_export(export: Json) -> Json:
    """Upgrade the `state` and `story` of an export or a snapshot. Raises msgspec's ValidationError for a bad shape."""
    checked = msgspec.convert(export, _StateAndStory, strict=False)
    # A story never spoke of the hidden, though one of them may bear the name of someone who has left.
    known = [person for person in checked.state.characters if not person.hidden]
    export["story"] = Cast(msgspec.to_builtins(known)).by_id(export["story"])
    people = checked.state.characters
    for person, character in zip(people, export["state"].get("characters", ()), strict=True):
        if person.turn.get("met_smoke"):  # the first release's name for it
            character["turn"]["entered_smoke"] = True
        if person.carried_by and not any(_holds(carrier, person) for carrier in people):
            del character["carried_by"]
    return export


def _holds(carrier: _Person, load: _Person) -> bool:
    """Whether one still carries the other. Version 1 kept `carried_by` after a carrier had dropped or gone."""
    helpless = carrier.asleep or carrier.nonlethal > carrier.hp
    return carrier.id == load.carried_by and carrier.at == load.at and not helpless and not carrier.carried_by


def upgrade_snapshot(snapshot: Json) -> Json:
    """Upgrade a snapshot, with the events that its round's card tells."""
    if round := snapshot.get("round"):
        cast = Cast(snapshot["state"].get("characters", ()))
        for events in reversed(round.get("actions", ())):
            cast.identify(events)
        if round.get("stretch"):
            round["stretch"] = cast.by_id(round["stretch"])
        cast.identify(round.get("events", []))
    return upgrade_export(snapshot)

"""What someone may see of a stored fire, or of a log. Cards and pictures are made from these, and from nothing else.

`rules.fire.queries.views` decides what is secret. This module only applies that to each part of what is stored.
"""

from collections.abc import Container, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from bot.store.formats import EVENTS, identified_entries
from bot.store.records import Entry, Note, Round, StoredFire
from bot.wording import Language
from rules.fire.model.events import OpenEvent, Summary
from rules.fire.model.summary import summary_after
from rules.fire.queries.views import (
    SeenScene,
    SeenSummary,
    Viewer,
    seen_events,
    seen_scene,
    seen_summary,
    wholly_unseen,
)
from rules.fire.rounds import Halt


class SeenRound(Struct, frozen=True):
    """The present round, as far as its viewer may know of it. The fields mean what those of a stored `Round` do."""

    events: tuple[OpenEvent, ...]
    played: int
    asked: int
    halt: Halt | None
    stretch: SeenSummary | None
    notes: tuple[Note, ...]
    actions: tuple[tuple[OpenEvent, ...], ...]


class FireView(Struct, frozen=True, kw_only=True):
    """A fire as one viewer sees it. The fields mean what those of a `StoredFire` do."""

    id: int
    channel_id: int
    gm_id: int | None
    gm_name: str
    name: str
    language: Language
    version: int
    round_version: int
    art: bytes | None
    scene: SeenScene
    summary: SeenSummary
    round: SeenRound
    players: dict[int, int | None]
    can_undo: bool


def view_of(fire: StoredFire, viewer: Viewer) -> FireView:
    """A stored fire as this viewer sees it."""
    scene = seen_scene(fire.scene, viewer)
    round = _seen_round(fire.round, viewer)
    # An Undo button on a card that shows no step would tell of a secret one.
    only_secret_steps = not round.played and not round.actions and bool(fire.round.actions)
    return FireView(
        id=fire.id,
        channel_id=fire.channel_id,
        gm_id=fire.gm_id,
        gm_name=fire.gm_name,
        name=fire.name,
        language=fire.language,
        version=fire.version,
        round_version=fire.round_version,
        art=fire.art,
        scene=scene,
        summary=seen_summary(fire.summary, viewer),
        round=round,
        players={character.id: fire.players.get(character.id) for character in scene.state.characters},
        can_undo=fire.depth > 0 and not only_secret_steps,
    )


def _seen_round(round: Round, viewer: Viewer) -> SeenRound:
    actions = [events for events in round.actions if viewer != "players" or not wholly_unseen(events)]
    return SeenRound(
        events=seen_events(round.events, viewer),
        played=round.played,
        asked=round.asked,
        halt=round.halt,
        stretch=None if round.stretch is None else seen_summary(round.stretch, viewer),
        notes=round.notes,
        actions=tuple(seen_events(events, viewer) for events in actions),
    )


class SeenEntry(Entry, frozen=True, kw_only=True):
    """An entry of the log, for one `viewer` of its fire. `roof` is the storey of that fire to be called the roof."""

    viewer: Viewer
    roof: int | None = None

    def events(self) -> tuple[OpenEvent, ...]:
        """Unpack a fire's entry. A page of the log is too large to keep all its events unpacked at once."""
        return seen_events(EVENTS.unpack(self.record), self.viewer)


def seen_entries(
    entries: Sequence[Entry], open_fires: Container[int], roofs: Mapping[int, int | None]
) -> list[SeenEntry]:
    """A page of the log, for a reader who may know the secrets of only the `open_fires`."""
    return [
        SeenEntry(
            **asdict(entry),
            viewer="gm" if entry.fire_id in open_fires else "players",
            roof=roofs.get(entry.fire_id or 0),
        )
        for entry in identified_entries(entries)
    ]


def story_of(entries: Sequence[SeenEntry]) -> SeenSummary:
    """Sum up some entries of one fire, without those that were undone."""
    events = (event for entry in entries if not entry.undone for event in EVENTS.unpack(entry.record))
    return seen_summary(summary_after(Summary(), events), entries[0].viewer)

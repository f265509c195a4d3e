"""The one place where a scene, its events and its summary become what someone may see of them.

Cards and pictures accept only the types that are made here: `SeenScene`, `SeenSummary` and `OpenEvent`.
"""

from collections.abc import Callable, Iterable, Set
from functools import lru_cache, partial
from typing import Literal

from msgspec.structs import asdict, replace

from rules.fire.model import events as ev
from rules.fire.model.building import ROCK, Building
from rules.fire.model.events import Event, OpenEvent, Summary
from rules.fire.model.grid import Edge, Square, sides_of
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Scene, State
from rules.fire.model.summary import combined

# The GM sees the hidden, marked as such. Once a fire has been ended, everyone sees all, with no marks.
Viewer = Literal["players", "gm", "after_the_end"]

_Areas = tuple[frozenset[Square], ...]


class SeenScene(Scene, frozen=True):
    """A scene with nothing in it that its viewer may not know."""


class SeenSummary(Summary, omit_defaults=True):
    """A summary with nothing in it that its viewer may not know."""


def seen_scene(scene: Scene, viewer: Viewer) -> SeenScene:
    """A scene as this viewer sees it. For the players it has no hidden people, and rock for secret rooms."""
    state = scene.state
    if viewer == "gm" or not state.has_secrets:
        return SeenScene(scene.building, state)
    if viewer == "players":
        return SeenScene(_with_rock(scene.building, state.secret), _as_players_see(state))
    everyone = tuple(replace(character, hidden=False) for character in state.characters)
    return SeenScene(scene.building, replace(state, characters=everyone, secret=()))


def seen_events(events: Iterable[Event], viewer: Viewer) -> tuple[OpenEvent, ...]:
    """The events that this viewer may know of. For all but the players, the unseen are told like any others."""
    seen: list[OpenEvent] = []
    for event in events:
        if isinstance(event, ev.Unseen):
            if viewer != "players":
                seen.append(event.secret)
        elif isinstance(event, ev.Resumed) and event.summary:
            seen.append(replace(event, summary=seen_summary(event.summary, viewer)))
        else:
            seen.append(event)
    return tuple(seen)


def seen_summary(summary: Summary, viewer: Viewer) -> SeenSummary:
    """A summary as this viewer sees it. For all but the players, `people` takes in what befell the hidden."""
    people = dict(summary.people)
    if viewer != "players":
        for who, while_hidden in summary.unseen.items():
            people[who] = combined(while_hidden, people[who]) if who in people else while_hidden
    return SeenSummary(**asdict(replace(summary, people=people, unseen={})))


def kept_from_players(events: Iterable[Event]) -> tuple[OpenEvent, ...]:
    """Only the unseen among these events, to be told to the GM."""
    return tuple(event.secret for event in events if isinstance(event, ev.Unseen))


def wholly_unseen(events: Iterable[Event]) -> bool:
    """Whether an action touched nothing but secrets, so that the players need not know there was one."""
    return set(map(type, events)) - {ev.Measured} == {ev.Unseen}


def is_hidden(scene: Scene, who: int) -> bool:
    """Whether this is the id of someone whom the players have not found."""
    return any(character.hidden and character.id == who for character in scene.state.characters)


def hidden_casualties(before: Scene, after: Scene) -> SeenScene | None:
    """For the GM: the later scene with only those of the hidden who have dropped or died meanwhile, if any have."""
    casualties = []
    for character in after.state.characters:
        if character.hidden:
            was = before.character(character.id)
            if (was.conscious and not character.conscious) or (was.alive and not character.alive):
                casualties.append(character)
    if not casualties:
        return None
    return SeenScene(after.building, replace(after.state, characters=tuple(casualties)))


def seen_earlier(earlier: Scene, end: SeenScene, viewer: Viewer) -> SeenScene:
    """An earlier moment of a fire, for its film. A secret room that has come to light since is shown from the start."""
    still_rock = tuple(
        area for area in earlier.state.secret if all(end.building.tiles[at].solid for at in area)
    )
    return SeenScene(_with_rock(earlier.building, still_rock), seen_scene(earlier, viewer).state)


def with_secret_rooms_as_rock(scene: Scene) -> Scene:
    """The scene in which a player acts. The hidden are still in it, to be harmed and found, but no secret room is."""
    return Scene(_with_rock(scene.building, scene.state.secret), replace(scene.state, secret=()))


def with_secret_rooms_back(after: Scene, before: Scene) -> Scene:
    """Undo `with_secret_rooms_as_rock(before)` in the scene that an action has made of it."""
    state = replace(after.state, secret=before.state.secret)
    if after.building is _with_rock(before.building, before.state.secret):
        return Scene(before.building, state)
    secret = _squares_of(before.state.secret)
    tiles = {
        square: before.building.tiles[square] if square in secret and tile == ROCK else tile
        for square, tile in after.building.tiles.items()
    }
    barriers = {edge: barrier for edge, barrier in before.building.barriers.items() if _touches(edge, secret)}
    return Scene(
        replace(after.building, tiles=tiles, barriers=barriers | dict(after.building.barriers)), state
    )


def _as_players_see(state: State) -> State:
    """The state without its hidden people and their bucket lines, and without anything in its secret rooms."""
    known = {character.id for character in state.known}
    seen = replace(
        state,
        characters=state.known,
        bucket_lines=tuple(line for line in state.bucket_lines if line.by is None or line.by in known),
        secret=(),
    )
    if not state.secret:
        return seen
    secret = _squares_of(state.secret)
    return replace(
        seen,
        objects={square: things for square, things in state.objects.items() if square not in secret},
        damage={place: lost for place, lost in state.damage.items() if not _touches(place, secret)},
        battered={place: lost for place, lost in state.battered.items() if not _touches(place, secret)},
        open=frozenset(edge for edge in state.open if not _touches(edge, secret)),
        gone=frozenset(place for place in state.gone if not _touches(place, secret)),
    )


def _with_rock(building: Building, areas: _Areas) -> Building:
    """The building with rock in these areas. It is the same object each time, and so is compiled and drawn once."""
    return _rock_fillers(building)(areas) if areas else building


@once_per_building
def _rock_fillers(building: Building) -> Callable[[_Areas], Building]:
    return lru_cache(2)(partial(_filled_with_rock, building))


def _filled_with_rock(building: Building, areas: _Areas) -> Building:
    secret = _squares_of(areas)
    return replace(
        building,
        tiles={square: ROCK if square in secret else tile for square, tile in building.tiles.items()},
        barriers={edge: barrier for edge, barrier in building.barriers.items() if not _touches(edge, secret)},
    )


def _squares_of(areas: _Areas) -> frozenset[Square]:
    return frozenset[Square]().union(*areas)


def _touches(place: Square | Edge, squares: Set[Square]) -> bool:
    """Whether a square is one of these, or an edge borders one."""
    return not squares.isdisjoint(sides_of(place))

"""A scene and its events as the players see them, and as the GM does."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from msgspec.structs import replace

from rules.dice import seeded
from rules.fire.engine.finding import uncover_rooms
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import ROCK, Building
from rules.fire.model.grid import Square, sides_of
from rules.fire.model.memo import once_per_building
from rules.fire.model.scene import Scene, State

_Areas = tuple[frozenset[Square], ...]


def seen_scene(scene: Scene) -> Scene:
    """With no hidden bystanders, and rock for secret rooms. A scene that has neither is given back as it is."""
    state = scene.state
    if not state.has_secrets:
        return scene
    return Scene(_seen_building(scene), seen_state(state, state.secret))


def seen_state(state: State, secret: _Areas) -> State:
    """Without its hidden bystanders and their bucket lines, and without anything in those areas."""
    hidden = {it.id for it in state.characters if it.hidden}
    state = replace(
        state,
        characters=tuple(it for it in state.characters if not it.hidden),
        bucket_lines=tuple(line for line in state.bucket_lines if line.by not in hidden),
        secret=(),
    )
    if not secret:
        return state
    clear = frozenset[Square]().union(*secret).isdisjoint
    return replace(
        state,
        objects={square: things for square, things in state.objects.items() if clear([square])},
        damage={place: hp for place, hp in state.damage.items() if clear(sides_of(place))},
        battered={place: hp for place, hp in state.battered.items() if clear(sides_of(place))},
        open=frozenset(edge for edge in state.open if clear(sides_of(edge))),
        gone=frozenset(place for place in state.gone if clear(sides_of(place))),
    )


def seen_events(events: Iterable[ev.Event]) -> tuple[ev.Event, ...]:
    """Those that the players may know of."""
    return tuple(event for event in events if not isinstance(event, ev.Unseen))


def all_events(events: Iterable[ev.Event]) -> tuple[ev.Event, ...]:
    """The unseen among the rest, as if they had been no secret."""
    return tuple(event.secret if isinstance(event, ev.Unseen) else event for event in events)


def wholly_unseen(events: Iterable[ev.Event]) -> bool:
    """Whether an action touched nothing but secrets, so that the players need not know there was one."""
    return set(map(type, events)) - {ev.Measured} == {ev.Unseen}


def revealed(scene: Scene) -> Scene:
    """With nothing hidden any more, as at the end of a game."""
    everyone = tuple(replace(it, hidden=False) for it in scene.state.characters)
    return replace(scene, state=replace(scene.state, characters=everyone, secret=()))


def in_ignorance(scene: Scene, act: Callable[[Scene], Outcome]) -> Outcome:
    """Do something in the scene that the players see. It can harm and find the hidden, but not name or ask of them."""
    state = scene.state
    if not state.has_secrets:
        return act(scene)
    known = tuple(it for it in state.characters if not it.hidden)
    unknown = tuple(it for it in state.characters if it.hidden)
    seen = Scene(_seen_building(scene), replace(state, characters=known, unknown=unknown, secret=()))
    after, events = act(seen)
    building = (
        scene.building if after.building is seen.building else _with_secret_rooms(after.building, scene)
    )
    everyone = (*after.state.characters, *after.state.unknown)
    whole = Scene(building, replace(after.state, characters=everyone, unknown=(), secret=state.secret))
    if not state.secret:
        return whole, events
    work = WorkingState(whole, seeded(""))
    uncover_rooms(work, reshaped=True)
    told = (*events[:-1], *work.events, *events[-1:])  # `Measured` stays last
    return Scene(building, replace(whole.state, secret=work.secret)), told


def _seen_building(scene: Scene) -> Building:
    return _seen_buildings(scene.building)(scene.state.secret) if scene.state.secret else scene.building


@once_per_building
def _seen_buildings(building: Building) -> Callable[[_Areas], Building]:
    """The same building each time, so that it is compiled and drawn only once."""
    return lru_cache(2)(partial(_with_rock, building))


def _with_rock(building: Building, secret: _Areas) -> Building:
    squares = frozenset[Square]().union(*secret)
    return replace(
        building,
        tiles={at: ROCK if at in squares else tile for at, tile in building.tiles.items()},
        barriers={edge: it for edge, it in building.barriers.items() if squares.isdisjoint(sides_of(edge))},
    )


def _with_secret_rooms(building: Building, whole: Scene) -> Building:
    """A seen building that has been changed, with the secret rooms of the whole one put back."""
    squares, was = frozenset[Square]().union(*whole.state.secret), whole.building
    barriers = {edge: it for edge, it in was.barriers.items() if not squares.isdisjoint(sides_of(edge))}
    tiles = {at: was.tiles[at] if at in squares and it == ROCK else it for at, it in building.tiles.items()}
    return replace(building, tiles=tiles, barriers=barriers | dict(building.barriers))

"""Hidden bystanders and secret rooms: what is told of them, and when they come to light."""

from collections.abc import Set
from itertools import count
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.model import events as ev
from rules.fire.model.character import Character, name_key, name_parts
from rules.fire.model.grid import OUTSIDE, Edge, Square, beside, edge_between, reading_order, sides_of

if TYPE_CHECKING:
    from rules.fire.engine.working_state import WorkingState

_NAMING_FIELDS = ("who", "whom", "carried_by")


def as_told(work: "WorkingState", event: ev.Event) -> list[ev.Event]:
    """What befalls a hidden one, or is done in a secret room, is unseen. One who helps or strikes is found."""
    if isinstance(event, ev.Edited):
        within = {place for place in event.places if _is_secret(work, place)}
        inside = replace(event, places=tuple(place for place in event.places if place in within))
        rest = replace(event, places=tuple(place for place in event.places if place not in within))
        unseen: list[ev.Event] = [ev.Unseen(work.round, inside)] if within else []
        return [*unseen, rest] if rest.places else unseen
    if isinstance(event, ev.DoorMoved) and _is_secret(work, event.at):
        return [ev.Unseen(work.round, event)]
    named = {
        field: work.hidden[name]
        for field in _NAMING_FIELDS
        if (name := getattr(event, field, "")) in work.hidden
    }
    if "who" in named and isinstance(event, ev.DoorMoved | ev.Doused):
        return [replace(event, who="")]  # as if by the GM's own hand
    if "who" in named and isinstance(event, ev.Personal) and not isinstance(event, ev.Helped | ev.Struck):
        return [ev.Unseen(work.round, event)]
    names: dict[str, Any] = {field: find(work, who).name for field, who in named.items()}
    return [replace(event, **names) if names else event]


def look_round(work: "WorkingState", finder: Character) -> None:
    """Find whoever a player's character can see from where they stand."""
    if finder.bystander or finder.helpless:
        return
    spend(len(work.hidden))
    for who in list(work.hidden.values()):
        if who in work.characters and _in_sight(work, finder.at, work.characters[who].at):
            find(work, who, finder.name)


def find(work: "WorkingState", who: int, by: str = "") -> Character:
    """Make a hidden one known, and put them last. One of a numbered set takes the first number that is not known."""
    stem, number = name_parts(work.characters[who].name)
    if number:
        known = {name_key(it.name) for it in work.characters.values() if not it.hidden}
        _rename(work, who, _first_free(stem, known))
    found = work.characters[who] = replace(work.characters.pop(who), hidden=False)
    del work.hidden[found.name]
    work.tell(ev.Found(work.round, found.name, by, found))
    return found


def make_way_for(work: "WorkingState", name: str) -> None:
    """A hidden one gives up their name to a newcomer, since a refusal would tell of them."""
    for held, who in list(work.hidden.items()):
        if name_key(held) == name_key(name):
            taken = {name_key(it.name) for it in work.characters.values()}
            _rename(work, who, _first_free(name_parts(held)[0], taken))


def uncover_rooms(work: "WorkingState", *, reshaped: bool) -> None:
    """A secret area comes to light when it burns, someone known is in it, or a way into it is made."""
    stands = [it.at for it in work.characters.values() if not it.hidden]
    for area in work.secret:
        spend(len(area) // (1 if reshaped else 20))
        signs = (work.fires.burning.keys(), work.damage.keys(), work.smouldering, work.gone, set(stands))
        if any(not sign.isdisjoint(area) for sign in signs) or (reshaped and _lies_open(work, area)):
            work.secret = tuple(other for other in work.secret if other is not area)
            work.tell(ev.Uncovered(work.round, min(area, key=reading_order)))


def _in_sight(work: "WorkingState", here: Square, there: Square) -> bool:
    if OUTSIDE in (here, there):
        return here == there
    if work.layout.solid(there):  # in a secret room, which a player's action takes for rock
        return False
    if there == here or there in work.layout.level[here]:
        return True
    room = work.board.room_of.get(here)
    return (
        room is not None and room is work.board.room_of.get(there) and work.smoke().isdisjoint((here, there))
    )


def _first_free(stem: str, taken: Set[str]) -> str:
    return next(name for number in count(1) if name_key(name := f"{stem} {number}") not in taken)


def _rename(work: "WorkingState", who: int, name: str) -> None:
    """Rename a hidden one. If another hidden one has that name, the two swap."""
    old = work.characters[who].name
    for held, other in work.hidden.items():
        if other != who and name_key(held) == name_key(name):
            name = held
            work.update(other, name=old)
    if name != old:
        work.tell(ev.Renamed(work.round, old, name))
        work.update(who, name=name)
        work.hidden = {it.name: it.id for it in work.characters.values() if it.hidden}


def _is_secret(work: "WorkingState", place: Square | Edge) -> bool:
    return any(not area.isdisjoint(sides_of(place)) for area in work.secret)


def _lies_open(work: "WorkingState", area: Set[Square]) -> bool:
    tiles, barriers = work.building.tiles, work.building.barriers
    ways = (
        edge_between(square, other)
        for square in area
        for other in beside(square)
        if other in tiles and other not in area and not work.layout.solid(other)
    )
    holed = not work.layout.holes.isdisjoint(map(work.board.above.get, area))
    return holed or any(not work.layout.blocks(edge) or barriers[edge].kind != "wall" for edge in ways)

"""What comes to lie on a square: spilt oil, a torch, a flaming arrow, a dropped lamp."""

from msgspec.structs import replace

from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Square
from rules.fire.model.materials import ObjectKind
from rules.fire.model.scene import MOST_OBJECTS, MOST_OBJECTS_IN_A_SQUARE, Object, Scene
from rules.refusal import Refusal


def check_room_for(scene: Scene, count: int) -> None:
    """Refuse so many more objects if the map could not hold them."""
    if sum(map(len, scene.state.objects.values())) + count > MOST_OBJECTS:
        raise Refusal("map-full-of-objects", limit=MOST_OBJECTS)


def drop(work: WorkingState, at: Square, kind: ObjectKind, *, alight: bool) -> None:
    """Let an object fall on a square, or through a hole there. It is lost in water, a thick wall or a full square.

    If it is `alight`, or anything burns there already, both it and any oil in the square catch.
    """
    at = work.layout.floor_under(at)
    if at not in work.building.tiles:
        return
    things = list(work.objects.get(at, ()))
    lies = not (
        work.layout.solid(at) or work.building.is_water(at) or len(things) >= MOST_OBJECTS_IN_A_SQUARE
    )
    work.tell(ev.Landed(work.round, at, kind, lies))
    if not lies:
        return
    things.append(Object(kind))
    if alight or at in work.fires.burning or at in work.smouldering:
        for index, thing in enumerate(things):
            just_dropped = index == len(things) - 1
            if not thing.alight and (just_dropped or thing.kind == "spill"):
                things[index] = replace(thing, alight=True)
                work.tell(ev.ObjectCaught(work.round, at, thing.kind))
    work.set_objects(at, things)

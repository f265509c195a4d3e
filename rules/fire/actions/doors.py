"""Opening and shutting doors and windows."""

from rules.dice import Dice
from rules.fire.actions.turns import name_of, note_out_of_reach, take_action
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import (
    FEET_PER_SQUARE,
    OUTSIDE,
    Edge,
    Square,
    feet,
    sides_of,
    steps_between,
    storey_of,
)
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


def doors_of(scene: Scene) -> list[Edge]:
    """The doors and windows that still stand."""
    barriers = scene.building.barriers
    return [edge for edge in barriers if barriers[edge].kind != "wall" and edge not in scene.state.gone]


def swing_door(
    scene: Scene,
    edge: Edge,
    dice: Dice,
    *,
    who: int | None = None,
    by_gm: bool = True,
    opened: bool | None = None,
) -> Outcome:
    """Open a shut door or window, or shut an open one. With `opened`, refuse one that already is as asked."""
    check_door(scene, edge, opened)
    work = WorkingState(scene, dice)
    if who is not None:
        take_action(work, who, by_gm=by_gm)
    swing(work, edge, who)
    if who is not None and not reaches_door(work.characters[who].at, edge):
        note_out_of_reach(work, who, FEET_PER_SQUARE, by_gm=by_gm)
    return work.finish()


def check_door(scene: Scene, edge: Edge, opened: bool | None) -> None:
    """Refuse an edge with no door or window, and one that is already `opened`, or shut, as asked."""
    if edge not in doors_of(scene):
        raise Refusal("no-door", text=edge)
    if opened == (edge in scene.state.open):
        raise Refusal("already-open" if opened else "already-shut", door=edge)


def reaches_door(at: Square, edge: Edge) -> bool:
    """Whether someone who stands here can put a hand to it."""
    sides = [side for side in sides_of(edge) if at != OUTSIDE and storey_of(side) == storey_of(at)]
    return any(feet(steps_between(at, side)) <= FEET_PER_SQUARE for side in sides)


def swing(work: WorkingState, edge: Edge, who: int | None) -> None:
    """Move a door or a window, at no cost in actions."""
    work.open ^= {edge}
    work.reshape(edge)
    kind = work.building.barriers[edge].kind
    work.tell(ev.DoorMoved(work.round, name_of(work, who), edge, kind, opened=edge in work.open))

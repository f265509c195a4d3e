"""Opening and shutting doors and windows."""

from rules.dice import Dice
from rules.fire.actions.turns import name_of, note, take_action
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import (
    OUTSIDE,
    Edge,
    feet,
    sides_of,
    steps_between,
)
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


def doors_of(scene: Scene) -> list[Edge]:
    """The doors and windows that still stand."""
    barriers = scene.building.barriers
    return [edge for edge in barriers if barriers[edge].kind != "wall" and edge not in scene.state.gone]


def swing_door(
    scene: Scene, edge: Edge, dice: Dice, *, who: int | None = None, by_gm: bool = True
) -> Outcome:
    """Open a shut door or window, or shut an open one."""
    if edge not in doors_of(scene):
        raise Refusal("no-door", text=edge)
    work = WorkingState(scene, dice)
    if who is not None:
        take_action(work, who, by_gm=by_gm)
    swing(work, edge, who)
    if who is not None:
        at = work.characters[who].at
        if at == OUTSIDE or min(feet(steps_between(at, side)) for side in sides_of(edge)) > 5:
            note(work, who, "out_of_reach")
    return work.finish()


def swing(work: WorkingState, edge: Edge, who: int | None) -> None:
    """Move a door or a window, at no cost in actions."""
    work.open ^= {edge}
    work.reshape(edge)
    kind = work.building.barriers[edge].kind
    work.tell(ev.DoorMoved(work.round, name_of(work, who), edge, kind, opened=edge in work.open))

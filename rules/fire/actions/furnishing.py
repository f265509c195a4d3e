"""The GM puts objects on the map, and takes them away."""

from collections.abc import Sequence

from rules.fire.actions.actor import Actor
from rules.fire.actions.building import PierceWalls
from rules.fire.actions.editing import NO_FIGURES, EditSquares, Figures, tell_edit
from rules.fire.engine.dropping import check_room_for, drop
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Square
from rules.fire.model.materials import OBJECT_FUELS, ObjectKind
from rules.fire.model.scene import MOST_OBJECTS_IN_A_SQUARE, Object
from rules.refusal import Refusal


class PlaceObjects(EditSquares, frozen=True):
    """Stand one object of a `kind` in each square. In flames, it catches."""

    kind: ObjectKind
    figures: Figures = NO_FIGURES

    def perform(self, work: WorkingState, actor: Actor) -> None:
        check_room_for(work.opening, len(self.squares))
        _stand(work, self.squares, self.kind, self.figures, alight=False)


class DropLamps(EditSquares, frozen=True):
    """Drop a burning lamp on each square, in its own spilt oil."""

    figures: Figures = NO_FIGURES

    def perform(self, work: WorkingState, actor: Actor) -> None:
        check_room_for(work.opening, 2 * len(self.squares))
        _stand(work, self.squares, "lamp", self.figures, alight=True)
        for square in self.squares:
            drop(work, square, "spill", alight=True)


class Clear(EditSquares, frozen=True):
    """Take away all that stands in the squares; or their thick walls, if they are nothing else."""

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if all(map(work.layout.solid, self.squares)):
            PierceWalls(self.squares, None).perform(work, actor)
            return
        cleared = [square for square in dict.fromkeys(self.squares) if work.objects.get(square)]
        if not cleared:
            raise Refusal("nothing-to-remove", text=self.squares[0])
        for square in cleared:
            work.set_objects(square, ())
        tell_edit(work, cleared, "empty")


def _stand(
    work: WorkingState, squares: Sequence[Square], kind: ObjectKind, figures: Figures, *, alight: bool
) -> None:
    """Stand an object in each square. Refuses a thick wall, water, a hole and a full square."""
    tell_edit(work, squares, kind, figures)
    for square in squares:
        if not work.layout.can_stand(square) or work.building.is_water(square):
            raise Refusal("no-room-for-object", text=square)
        things = work.objects.get(square, ())
        if len(things) >= MOST_OBJECTS_IN_A_SQUARE:
            raise Refusal("too-many-objects", text=square, limit=MOST_OBJECTS_IN_A_SQUARE)
        burns = alight or square in work.fires.burning
        work.set_objects(
            square, (*things, Object(kind, alight=burns, figures=figures.over(OBJECT_FUELS[kind])))
        )
        if burns:
            work.tell(ev.ObjectCaught(work.round, square, kind))

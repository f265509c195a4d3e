"""What the GM's edits of the map share."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.fire.actions.action import Ruling
from rules.fire.actions.actor import Actor
from rules.fire.engine.checks import check_squares
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import FUELS, Fuel
from rules.fire.model.scene import Scene


class Figures(Struct, frozen=True):
    """The GM's own figures for something; the ones not given stay as they are."""

    hp: int | None = None
    hardness: int | None = None
    flammable: bool | None = None

    def over(self, usual: Fuel | None) -> Fuel | None:
        """The usual figures with these in their place; None if none was given. What never burns starts from planks."""
        given = {name: figure for name, figure in asdict(self).items() if figure is not None}
        return replace(usual or FUELS["plank"], **given) if given else None


NO_FIGURES = Figures()


class EditSquares(Ruling, frozen=True):
    """An edit of some `squares` of the map."""

    tag = "Edit"

    squares: Sequence[Square]

    def check(self, scene: Scene, actor: Actor) -> None:
        check_squares(scene.building, self.squares)


def tell_edit(
    work: WorkingState, places: Iterable[Square | Edge], to: str, figures: Figures = NO_FIGURES
) -> None:
    """Tell that these places were changed `to` something else."""
    work.tell(ev.Edited(work.round, tuple(places), to, figures.hp, figures.hardness, figures.flammable))

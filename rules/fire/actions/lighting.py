"""The GM lights squares, and puts them out."""

from collections.abc import Sequence

from rules.dice.source import Dice
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM, Actor
from rules.fire.actions.editing import EditSquares
from rules.fire.actions.furnishing import DropLamps
from rules.fire.engine.closing import close_step
from rules.fire.engine.dousing import put_out_objects, put_out_squares
from rules.fire.engine.spread import bring_to_half, light_objects
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class Light(EditSquares, frozen=True):
    """Set fire to squares, and to the objects in them. On bare stone, only the objects catch."""

    def perform(self, work: WorkingState, actor: Actor) -> None:
        newly_lit = []
        for square in dict.fromkeys(self.squares):
            fuel = work.fuel_left(square)
            if fuel is None and not work.objects.get(square):
                reason = "burnt-out" if square in work.gone else "never-burns"
                raise Refusal(reason, text=square, material=work.building.tiles[square].material)
            if fuel and square not in work.fires.burning:
                bring_to_half(work, square, fuel)
                newly_lit.append(square)
            light_objects(work, square)
        if newly_lit:
            work.resize(newly_lit)
            hit_dice = tuple(work.fires.burning[square] for square in newly_lit)
            work.tell(ev.Lit(work.round, tuple(newly_lit), hit_dice))
        elif not work.events:
            raise Refusal("already-burning", text=self.squares[0])


class Snuff(EditSquares, frozen=True):
    """Put out squares, and the objects in them."""

    def perform(self, work: WorkingState, actor: Actor) -> None:
        squares = list(dict.fromkeys(self.squares))
        put_out_squares(work, [square for square in squares if square in work.fires.burning])
        put_out_objects(work, squares)
        if not work.events:
            raise Refusal("nothing-burns-there", text=squares[0])


def light(scene: Scene, squares: Sequence[Square], dice: Dice) -> Outcome:
    """Set fire to `squares`, a list of names such as `["C4"]`, and give the new scene and its events.

    Each starts at half its hit points, and `dice` roll its Hit Die. On bare stone, what stands there is lit.

    Refuses an empty list (`no-places`), a name that is malformed (`not-a-square`) or off the map (`off-map`), a
    square with nothing to burn (`never-burns`, `burnt-out`), and squares that all burn already (`already-burning`).
    """
    return act(scene, THE_GM, Light(squares), dice, secret_dice=dice)


def kindle(scene: Scene, squares: Sequence[Square], lamps: Sequence[Square], dice: Dice) -> Outcome:
    """Begin a fire: light `squares`, and drop a burning lamp on each of `lamps`. Either may be empty, or both."""
    if squares:
        scene, events = light(scene, squares, dice)
    else:
        work = WorkingState(scene, dice, dice)
        close_step(work)
        scene, events = work.outcome()
    if not lamps:
        return scene, events
    scene, lamp_events = act(scene, THE_GM, DropLamps(lamps), dice, secret_dice=dice)
    return scene, events + lamp_events

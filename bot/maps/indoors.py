"""The GM's word on which squares are under a roof, for the formats that do not say."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.maps.plan import GUESSED_FLOOR, OPEN_FLOOR, Plan, filled, four_in_the_middle
from bot.parsing.places import read_squares
from bot.parsing.text import folded
from bot.store.records import Note
from bot.wording.vocabulary import spelling
from rules.fire.model.building import GROUND
from rules.fire.model.grid import Square, square_at, storey_of
from rules.refusal import Refusal

_OPEN_AIR = spelling("maps.open_air")
_NOTES_OF_THE_GUESS = ("outdoors", "indoors", "roofed", "open-air", "no-walls", "floor", "open-floor")


def offer_to_correct(width: int, height: int, *, open_air: bool = False) -> Note:
    """The note that says how to overrule a guess at what is indoors, or that nothing is."""
    return (
        Note("open-air") if open_air else Note("indoors", {"all": f"A1:{square_at(width - 1, height - 1)}"})
    )


def with_indoors_as_typed(plan: Plan, text: str) -> Plan:
    """The same as `with_indoors`, for squares as they were typed, or a word such as `none`."""
    return with_indoors(plan, [] if _OPEN_AIR.fullmatch(folded(text)) else read_squares(text, plan.scene))


def with_indoors(plan: Plan, squares: Collection[Square]) -> Plan:
    """The plan with these squares of the ground as floor under a roof, and the rest as bare ground.

    With no squares it is all open air, and all of it can burn.
    """
    if not plan.indoors_guessed:
        raise Refusal("indoors-needs-map")
    if elsewhere := next(filter(storey_of, squares), None):
        raise Refusal("indoors-on-the-ground", text=elsewhere)
    building = plan.scene.building
    floor = dict.fromkeys(squares, GUESSED_FLOOR)
    ground = filled(building.width, building.height, floor, rest=GROUND if floor else OPEN_FLOOR)
    tiles = {
        square: replace(ground[square], up=True) if tile.up and square in ground else ground.get(square, tile)
        for square, tile in building.tiles.items()
    }
    notes = [note for note in plan.notes if note.key not in _NOTES_OF_THE_GUESS]
    return replace(
        plan,
        scene=replace(plan.scene, building=replace(building, tiles=tiles)),
        lit=four_in_the_middle(floor) if plan.lit_guessed and floor else plan.lit,
        notes=(*notes, Note("floor" if floor else "open-floor")),
    )

"""Why a fire is not spreading. That is the rule working, but a GM should be told."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.smoke import squares_by_size
from rules.fire.engine.sparks import spark_sources
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Scene
from rules.fire.model.size import FIRE_DIE, Size
from rules.fire.model.wind import SPARKS_FROM

STALLED_AT = Fraction(1, 6)


class Stall(Struct, frozen=True):
    """The softest `fuel` in reach, if any; the `most` a round can deal it; its `chance` of being hurt.

    While `objects_only` burn, nothing is in reach but the squares that they stand in.
    """

    fuel: Fuel | None = None
    most: int = 0
    chance: Fraction = Fraction()
    objects_only: bool = False


def stall_of(scene: Scene) -> Stall | None:
    """Why the fire has stalled. None while it is making headway, or is not burning at all."""
    state = scene.state
    if state.out or not state.lit:
        return None
    fires = squares_by_size([state.largest, *(fire.squares for fire in state.lesser_fires)])
    if _throws_sparks(scene, fires) or _oil_will_light_a_square(scene):
        return None
    board = board_of(scene.building)
    prospects = {
        _prospect(kindling.fuel, dice)
        for place, dice in _dice_against_each_place(scene, fires).items()
        if place not in state.burning
        and place not in state.gone
        and (kindling := board.kindling_over(state.burning, place))
    }
    best = max(prospects, key=_promise, default=Stall())
    return replace(best, objects_only=not state.burning) if best.chance <= STALLED_AT else None


def _throws_sparks(scene: Scene, fires: Mapping[Size, list[Square]]) -> bool:
    """Whether there is a wind, and a fire large enough for sparks that is open to it."""
    large = [
        square
        for size, squares in fires.items()
        if size.least_squares >= SPARKS_FROM.least_squares
        for square in squares
    ]
    if not scene.state.wind or not large:
        return False
    layout = current_layout(scene)
    return bool(
        spark_sources(board_of(scene.building), layout, layout.cells.mask_of(large), scene.state.fallen)
    )


def _oil_will_light_a_square(scene: Scene) -> bool:
    state = scene.state
    return any(
        thing.alight and thing.kind == "spill" and square not in state.burning and scene.hp(square)
        for square in state.burning_objects
        for thing in state.objects[square]
    )


def _dice_against_each_place(scene: Scene, fires: Mapping[Size, list[Square]]) -> dict[Square | Edge, int]:
    """The most d6s that each place could take in a round: the largest fire's attacks, and one for a burning object."""
    layout = current_layout(scene)
    dice: dict[Square | Edge, int] = {}
    for size in sorted(fires, key=lambda size: size.attacks):
        dice.update(dict.fromkeys(layout.reach(fires[size]), size.attacks))
    for square in scene.state.burning_objects:
        dice[square] = dice.get(square, 0) + 1
    return dice


def _promise(prospect: Stall) -> tuple[Fraction, int, int]:
    """A key that is highest for the fuel that the fire is likeliest to hurt."""
    return prospect.chance, prospect.most, -prospect.fuel.hardness if prospect.fuel else 0


@lru_cache(maxsize=256)
def _prospect(fuel: Fuel, dice: int) -> Stall:
    """What so many d6s can do to a fuel, by going through every way that they can fall."""
    shares = [fuel.share_of(face) for face in range(1, FIRE_DIE + 1)]
    sums = [sum(throw) for throw in product(shares, repeat=dice)]
    hurting = sum(fuel.past_hardness(total) > 0 for total in sums)
    return Stall(fuel, most=max(sums), chance=Fraction(hurting, len(sums)))

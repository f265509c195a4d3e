"""Why a fire is not spreading. That is the rule working, but a GM should be told."""

from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.sparks import spark_sources
from rules.fire.engine.working_state import by_size
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import Fuel
from rules.fire.model.scene import Scene
from rules.fire.model.size import FIRE_DIE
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
    """None while the fire is making headway, or is not burning at all."""
    state = scene.state
    if state.out or not state.lit:
        return None
    board, layout = board_of(scene.building), current_layout(scene)
    dice: dict[Square | Edge, int] = {}
    fires = by_size([state.largest, *(fire.squares for fire in state.lesser_fires)])
    for size in sorted(fires, key=lambda size: size.attacks):
        sparking = state.wind and size.least_squares >= SPARKS_FROM.least_squares
        if sparking and spark_sources(board, layout, layout.cells.mask_of(fires[size]), state.fallen):
            return None
        dice.update(dict.fromkeys(layout.reach(fires[size]), size.attacks))
    for square in state.burning_objects:
        oiled = any(it.alight and it.kind == "spill" for it in state.objects[square])
        if oiled and square not in state.burning and scene.hp(square):
            return None
        dice[square] = dice.get(square, 0) + 1
    prospects = {
        _prospect(kindling.fuel, count)
        for place, count in dice.items()
        if place not in state.burning
        and place not in state.gone
        and (kindling := board.kindling_over(state.burning, place))
    }
    best = max(prospects, key=_rank, default=Stall())
    return replace(best, objects_only=not state.burning) if best.chance <= STALLED_AT else None


def _rank(stall: Stall) -> tuple[Fraction, int, int]:
    return stall.chance, stall.most, -stall.fuel.hardness if stall.fuel else 0


@lru_cache(maxsize=256)
def _prospect(fuel: Fuel, dice: int) -> Stall:
    sums = [sum(shares) for shares in product(map(fuel.share_of, range(1, FIRE_DIE + 1)), repeat=dice)]
    return Stall(fuel, max(sums), Fraction(sum(fuel.past_hardness(total) > 0 for total in sums), len(sums)))

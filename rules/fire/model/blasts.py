"""The spells and flasks. A new one is a row here, and its name in each language."""

from typing import Literal

from msgspec import Struct

from rules.dice import DiceExpression
from rules.fire.model.materials import ObjectKind

# A "spread" goes round corners, a "burst" needs a clear line from its middle, and a "place" is the GM's own squares.
Shape = Literal["spread", "burst", "cone", "thrown", "place"]
Energy = Literal["fire", "cold"]

USUAL_DC = 14
THROW_FEET = 50  # five range increments


class BlastKind(Struct, frozen=True):
    """`feet` is a radius, or a cone's length. `damage` is the usual, and `most` what a player may go up to.

    `save` is Reflex for half. What is thrown `leaves` an object, which `lights` so many times in a hundred.
    Burning, it deals `splash` to those beside its square, and 1d6 more at the next tick to those in it.
    """

    shape: Shape
    feet: int = 0
    energy: Energy = "fire"
    damage: DiceExpression | None = None
    most: DiceExpression | None = None
    save: bool = False
    bludgeoning: DiceExpression | None = None
    leaves: ObjectKind | None = None
    lights: int = 100
    splash: int = 0


def _d(count: int, sides: int) -> DiceExpression:
    return DiceExpression(((count, sides),))


BLASTS: dict[str, BlastKind] = {
    "fireball": BlastKind("spread", 20, "fire", _d(5, 6), _d(10, 6), save=True),
    "burning_hands": BlastKind("cone", 15, "fire", _d(1, 4), _d(5, 4), save=True),
    "alchemists_fire": BlastKind("thrown", damage=_d(1, 6), leaves="spill", splash=1),
    "oil": BlastKind("thrown", damage=_d(1, 6), leaves="spill", splash=1, lights=50),
    "torch": BlastKind("thrown", leaves="torch"),
    "ice_storm": BlastKind("burst", 20, "cold", _d(2, 6), bludgeoning=_d(3, 6)),
    "cone_of_cold": BlastKind("cone", 60, "cold", _d(9, 6), _d(15, 6), save=True),
    "fire": BlastKind("place", energy="fire"),
    "cold": BlastKind("place", energy="cold"),
}

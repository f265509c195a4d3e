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
    """What one spell or flask does."""

    shape: Shape
    feet: int = 0  # its radius, or a cone's length
    energy: Energy = "fire"
    damage: DiceExpression | None = None  # unless another is given
    most: DiceExpression | None = None  # the damage that a player may go up to
    save: bool = False  # whether Reflex halves the damage
    bludgeoning: DiceExpression | None = None
    leaves: ObjectKind | None = None  # what then lies where it was thrown
    lights: int = 100  # how many times in a hundred that object is alight
    # Dealt to those beside its square if it burns. Those in the square then take 1d6 more at the next tick.
    splash: int = 0


def _dice(count: int, sides: int) -> DiceExpression:
    return DiceExpression(((count, sides),))


BLASTS: dict[str, BlastKind] = {
    "fireball": BlastKind("spread", feet=20, damage=_dice(5, 6), most=_dice(10, 6), save=True),
    "burning_hands": BlastKind("cone", feet=15, damage=_dice(1, 4), most=_dice(5, 4), save=True),
    "alchemists_fire": BlastKind("thrown", damage=_dice(1, 6), leaves="spill", splash=1),
    "oil": BlastKind("thrown", damage=_dice(1, 6), leaves="spill", splash=1, lights=50),
    "torch": BlastKind("thrown", leaves="torch"),
    "ice_storm": BlastKind("burst", feet=20, energy="cold", damage=_dice(2, 6), bludgeoning=_dice(3, 6)),
    "cone_of_cold": BlastKind(
        "cone", feet=60, energy="cold", damage=_dice(9, 6), most=_dice(15, 6), save=True
    ),
    "fire": BlastKind("place", energy="fire"),
    "cold": BlastKind("place", energy="cold"),
}

"""The game systems. Each is one row here and its words in each language; no rule asks for one by name.

A rehearsal also needs its ordinary hero, in `rules.fire.rehearsal.heroes`.

Whatever a table types, the rules keep one kind of figure: in shooting an AC that descends, in a fire one that ascends,
and for a save a bonus. So a roster or a sheet means the same in every system.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

SystemName = Literal["articles", "bx", "basic_fantasy", "3.5", "5e"]
Bow = Literal["short_bow", "long_bow", "crossbow"]
# At 0 hp one is "disabled" and dies at -10; or is "dead"; or falls, and makes "death_saves".
AtZero = Literal["disabled", "dead", "death_saves"]

SUM_OF_BOTH_ACS = 19  # ascending 10 is descending 9


class Reach(Struct, frozen=True):
    """What a range of up to so many `feet` does to the aimed roll."""

    feet: int
    modifier: int = 0
    disadvantage: bool = False


class Criticals(Struct, frozen=True, kw_only=True):
    """What a natural 20 does: the damage is rolled so many `times`, by the bow, or by None for a blow.

    It may first have to be `confirmed` by a second roll to hit, and may multiply `only_dice`.
    """

    times: Mapping[Bow | None, int]
    confirmed: bool = False
    only_dice: bool = False


class System(Struct, frozen=True, kw_only=True):
    """One game's numbers."""

    name: SystemName

    # Which way an AC is typed and shown, in shooting and on a sheet.
    shot_ac_ascends: bool
    sheet_ac_ascends: bool
    unarmoured: int = 9  # descending
    worst_ac: int = SUM_OF_BOTH_ACS  # descending; an arrow in a fire finds nobody's worse
    names_armour: bool = False  # whether `chain` is one AC, whoever wears it
    to_hit: int = SUM_OF_BOTH_ACS  # what the roll and a descending AC must come to

    # With no `reaches`, each 10 ft is -1 without end, and hopeless range has its shortcut.
    reaches: Mapping[Bow, tuple[Reach, ...]] = {}
    criticals: Criticals | None = None
    has_thac0: bool = False  # whether a sheet may give the roll that hits AC 0, in place of a bonus

    save_base: int | None = None  # where a save is typed as a target, the bonus is this less it
    at_zero: AtZero = "disabled"
    starts_with_bleeding: bool = True  # pointless where nobody is ever dying
    first_aid_dc: int = 15
    resistance_halves: bool = False  # whatever its figure, in place of taking that off
    spell_dice: Mapping[str, tuple[int, int]] = {}  # a blast's usual count and sides, where they are its own


def _bands(near: int, far_modifier: int) -> tuple[Reach, ...]:
    """Short, medium and long range, each as long as the first."""
    return Reach(near, +1), Reach(2 * near), Reach(3 * near, far_modifier)


def _increments(feet: int) -> tuple[Reach, ...]:
    """-2 for each full increment, up to ten."""
    return *(Reach((full + 1) * feet - 1, -2 * full) for full in range(10)), Reach(10 * feet, -20)


def _normal_and_long(normal: int, long: int) -> tuple[Reach, ...]:
    return Reach(normal), Reach(long, disadvantage=True)


ARTICLES = System(
    name="articles",
    shot_ac_ascends=False,
    sheet_ac_ascends=True,
    names_armour=True,
    worst_ac=10,
    to_hit=20,
    starts_with_bleeding=False,
)
_ROWS = (
    ARTICLES,
    System(
        name="bx",
        shot_ac_ascends=False,
        sheet_ac_ascends=False,
        names_armour=True,
        reaches={"short_bow": _bands(50, -1), "long_bow": _bands(70, -1), "crossbow": _bands(80, -1)},
        has_thac0=True,
        save_base=15,
        at_zero="dead",
        starts_with_bleeding=False,
    ),
    System(
        name="basic_fantasy",
        shot_ac_ascends=True,
        sheet_ac_ascends=True,
        unarmoured=8,
        names_armour=True,
        reaches={"short_bow": _bands(50, -2), "long_bow": _bands(70, -2), "crossbow": _bands(60, -2)},
        save_base=15,
        at_zero="dead",
        starts_with_bleeding=False,
    ),
    System(
        name="3.5",
        shot_ac_ascends=True,
        sheet_ac_ascends=True,
        reaches={"short_bow": _increments(60), "long_bow": _increments(100), "crossbow": _increments(80)},
        criticals=Criticals(times={"short_bow": 3, "long_bow": 3, "crossbow": 2, None: 2}, confirmed=True),
    ),
    System(
        name="5e",
        shot_ac_ascends=True,
        sheet_ac_ascends=True,
        reaches={
            "short_bow": _normal_and_long(80, 320),
            "long_bow": _normal_and_long(150, 600),
            "crossbow": _normal_and_long(80, 320),
        },
        criticals=Criticals(times={"short_bow": 2, "long_bow": 2, "crossbow": 2, None: 2}, only_dice=True),
        at_zero="death_saves",
        first_aid_dc=10,
        resistance_halves=True,
        spell_dice={"fireball": (8, 6), "burning_hands": (3, 6), "cone_of_cold": (8, 8)},
    ),
)
SYSTEMS: dict[SystemName, System] = {system.name: system for system in _ROWS}

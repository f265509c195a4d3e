"""`/fire blast` and `/fire shoot`."""

from bot.games.aiming import LARGEST_MODIFIER
from bot.games.fire.access import FireAccess, Who
from bot.games.fire.readers.common import character_among, storey_stood_on
from bot.games.fire.requests import Order
from bot.parsing.attack_bonus import attack_bonus
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet
from bot.parsing.names import entries_of
from bot.parsing.places import read_squares
from bot.parsing.text import within
from rules.fire.actions.blasts import Blast
from rules.fire.actions.shooting import Volley
from rules.refusal import Refusal

_WIDEST_FEET = 100
_HIGHEST_DC = 99
_MOST_SHOTS = 100


def read_blast(
    access: FireAccess, *, by: Who, kind: str, at: str, damage: str | None, dc: int | None, radius: str | None
) -> Order:
    """Read a spell or a flask. `kind` is a row of the rules' `BLASTS`."""
    caster = access.character_or_gm(by)
    blast = Blast(
        kind=kind,
        at=read_squares(at, access.scene, storey_stood_on(access, caster)),
        damage=read_dice(damage) if damage else None,
        dc=None if dc is None else within(dc, "dc", 1, _HIGHEST_DC),
        radius=within(read_feet(radius), "radius", 0, _WIDEST_FEET) if radius else None,
    )
    return Order(blast, caster)


def read_volley(
    access: FireAccess,
    *,
    by: Who,
    at: str,
    distance: str | None,
    bonus: int | None,
    damage: str | None,
    shots: int,
    flaming: bool,
) -> Order:
    """Read arrows at one character, or at a place."""
    shooter = access.character_or_gm(by)
    entries = entries_of(at, access.scene)
    target = character_among(entries, access.scene)
    if target and len(entries) > 1:
        raise Refusal("one-target")
    if bonus is not None:
        bonus = attack_bonus(
            within(bonus, "bonus", -LARGEST_MODIFIER, LARGEST_MODIFIER), access.scene.state.game
        )
    volley = Volley(
        at=target.id if target else read_squares(at, access.scene, storey_stood_on(access, shooter)),
        feet=read_feet(distance) if distance else None,
        bonus=bonus,
        damage=read_dice(damage) if damage else None,
        shots=within(shots, "shots", 1, _MOST_SHOTS),
        flaming=flaming,
    )
    return Order(volley, shooter)

"""Falling and jumping down."""

from rules.fire.engine.harm import hurt, soak
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import FEET_PER_STOREY, Square, storey_of

JUMP_DC = 15
_HARMLESS_INTO_WATER = _SOFTENED_BY_WATER = 2  # in tens of feet


def fall(work: WorkingState, who: int, through: Square | None = None, *, check: int | None = None) -> None:
    """Drop a character to the first whole floor under their square, or under the hole or open air `through`.

    A deliberate jump gives the bonus of its Jump or Tumble `check`.
    """
    character = work.characters[who]
    landing = work.layout.landing(through or character.at)
    tens = storey_of(character.at) - storey_of(landing)
    water = work.in_water(landing)
    # Water forgives as much as a good landing would, and more.
    die = work.dice.roll(20) if check is not None and not water else None
    passed = die is not None and die + (check or 0) >= JUMP_DC
    work.update(who, at=landing)
    feet = tens * FEET_PER_STOREY
    work.tell(ev.Fell(work.round, character.name, character.at, landing, feet, check, die, passed, water))
    if water:
        soak(work, who)
    tens -= _HARMLESS_INTO_WATER if water else passed
    soft = min(tens, _SOFTENED_BY_WATER if water else int(check is not None))
    if soft > 0:
        hurt(work, who, "fall", soft, 3 if water else 6, lethal=False)
    if tens > soft:
        hurt(work, who, "fall", tens - soft, 6)

"""`/character break` and `/character jump`."""

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.readers.common import id_of_load, read_check
from bot.games.fire.requests import Order
from bot.parsing.dice import read_dice
from bot.parsing.places import read_barrier, read_place
from rules.fire.actions.breaking import DEFAULT_BLOW, Break
from rules.fire.actions.jumping import Jump
from rules.fire.model.grid import Square, storey_of


def read_break(access: FireAccess, *, who: Who, at: str, damage: str | None) -> Order:
    """Read a blow at a door, a window or a wall."""
    character = access.character(who)
    blow = read_dice(damage) if damage else DEFAULT_BLOW
    return Order(Break(read_barrier(at, access.scene, character.at), blow), character.id)


def read_jump(access: FireAccess, *, who: Who, check: int, carry: Who, at: str | None) -> Order:
    """Read a jump. `at` is a place to jump from, or to."""
    character = access.character(who)
    towards = None
    if at:
        towards = frozenset[Square]().union(*read_place(at, access.scene, storey_of(character.at)))
    jump = Jump(
        check_bonus=read_check(check),
        carry=id_of_load(access, carry),
        towards=towards,
    )
    return Order(jump, character.id)

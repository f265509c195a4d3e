"""`/character edit`, `/character done` and `/character leave`."""

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.requests import Order
from bot.parsing.places import read_place
from bot.parsing.sheet import SheetOptions
from bot.parsing.text import within
from rules.fire.actions.finishing import Done
from rules.fire.actions.joining import Leave
from rules.fire.actions.revising import Revise
from rules.fire.model.grid import storey_of
from rules.fire.queries.places import spot_in

_MOST_DAMAGE = 9999


def read_revision(
    access: FireAccess,
    *,
    who: Who,
    figures: SheetOptions,
    damage: int | None,
    heal: int | None,
    hot_metal: bool | None,
    at: str | None,
    alight: bool | None,
) -> Order:
    """Read new figures, or damage and healing from outside the fire."""
    character = access.character(who)
    scene = access.scene
    revision = Revise(
        sheet=None if figures == SheetOptions() else figures.over(character.sheet),
        touching_metal=hot_metal,
        damage=None if damage is None else within(damage, "damage", 0, _MOST_DAMAGE),
        heal=None if heal is None else within(heal, "heal", 0, _MOST_DAMAGE),
        at=spot_in(scene, read_place(at, scene, storey_of(character.at))) if at else None,
        alight=alight,
    )
    return Order(revision, character.id, sheet_of=character.id)


def read_done(access: FireAccess, *, who: Who) -> Order:
    """Read whose turn is over."""
    return Order(Done(), access.character(who).id)


def read_leave(access: FireAccess, *, who: Who) -> Order:
    """Read who leaves the fire."""
    return Order(Leave(), access.character(who).id)

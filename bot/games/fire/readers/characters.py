"""`/character edit`, `search`, `help`, `drop`, `done` and `leave`; and the Weapons form."""

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.readers.common import read_check
from bot.games.fire.requests import Order
from bot.parsing.dice import read_dice
from bot.parsing.places import read_place
from bot.parsing.sheet import SheetOptions
from bot.parsing.text import within
from rules.fire.actions.finishing import Done, StandBy
from rules.fire.actions.joining import Leave
from rules.fire.actions.revising import Revise
from rules.fire.actions.searching import Search
from rules.fire.actions.setting_down import SetDown
from rules.fire.actions.tending import Tend
from rules.fire.model.grid import storey_of
from rules.fire.queries.places import spot_in
from rules.refusal import Refusal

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
        sheet=None if figures == SheetOptions() else figures.over(character.sheet, access.scene.state.game),
        touching_metal=hot_metal,
        damage=None if damage is None else within(damage, "damage", 0, _MOST_DAMAGE),
        heal=None if heal is None else within(heal, "heal", 0, _MOST_DAMAGE),
        at=spot_in(scene, read_place(at, scene, storey_of(character.at))) if at else None,
        alight=alight,
    )
    return Order(revision, character.id, sheet_of=character.id)


def read_weapons(access: FireAccess, *, who: int, attack: str, bow: str) -> Order:
    """Read the Weapons form, where an empty field is no such weapon."""
    character = access.character(who)
    sheet = SheetOptions(attack=attack, bow=bow).over(character.sheet, access.scene.state.game)
    if not sheet.is_armed:
        raise Refusal("no-weapon-given")
    return Order(Revise(sheet=sheet), character.id, sheet_of=character.id)


def read_search(access: FireAccess, *, who: Who) -> Order:
    """Read who searches their room."""
    return Order(Search(), access.character(who).id)


def read_help(access: FireAccess, *, who: Who, patient: str, check: int | None, heal: str | None) -> Order:
    """Read first aid, with its bonus, or the dice of a spell or a potion."""
    helper = access.character(who)
    if check is not None and heal:
        raise Refusal("check-or-heal")
    tend = Tend(
        access.anyone(patient).id,
        check_bonus=read_check(check or 0),
        healing=read_dice(heal) if heal else None,
    )
    return Order(tend, helper.id)


def read_drop(access: FireAccess, *, who: Who) -> Order:
    """Read who sets their load down."""
    return Order(SetDown(), access.character(who).id)


def read_done(access: FireAccess, *, who: Who, until_danger: bool = False) -> Order:
    """Read whose turn is over: for this round, or until danger comes."""
    return Order(StandBy() if until_danger else Done(), access.character(who).id)


def read_leave(access: FireAccess, *, who: Who) -> Order:
    """Read who leaves the fire."""
    return Order(Leave(), access.character(who).id)

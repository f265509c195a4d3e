"""`/character attack`, and orders for foes."""

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.requests import Order
from bot.parsing.attack_bonus import attack_bonus
from bot.parsing.dice import read_dice
from bot.parsing.names import read_set
from bot.parsing.text import within
from bot.parsing.weapon import LARGEST_BONUS
from rules.fire.actions.fighting import has_range_to
from rules.fire.actions.ordering import GiveOrders
from rules.fire.actions.shooting import Volley
from rules.fire.actions.striking import Strike
from rules.fire.model.character import Orders
from rules.fire.queries.places import is_within_touch
from rules.refusal import Refusal


def read_attack(access: FireAccess, *, who: Who, target: str, bonus: int | None, damage: str | None) -> Order:
    """Read a blow at someone beside the attacker, or else a shot. Whoever has only a blade walks up and strikes."""
    attacker = access.character(who)
    defender = access.anyone(target)
    sheet = attacker.sheet
    if bonus is not None:
        bonus = attack_bonus(within(bonus, "bonus", -LARGEST_BONUS, LARGEST_BONUS), access.scene.state.game)
    dice = read_dice(damage) if damage else None
    if not sheet.is_armed and (bonus is None or dice is None):
        raise Refusal("unarmed", name=attacker.name)

    has_only_a_blade = sheet.attack and not sheet.bow
    has_only_a_bow = sheet.bow and not sheet.attack
    is_beside = is_within_touch(access.scene, attacker, defender)
    if has_only_a_blade or (is_beside and not has_only_a_bow):
        return Order(Strike(defender.id, bonus, dice), attacker.id, walk=True)
    if not is_beside and not has_range_to(attacker, defender):
        raise Refusal("range-unknown")
    return Order(Volley(at=defender.id, bonus=bonus, damage=dice), attacker.id)


def read_orders(access: FireAccess, *, who: str | None, orders: Orders) -> Order:
    """Read orders for one foe, for a numbered set of them or, with no name, for all who are not hidden."""
    access.require_gm()
    scene = access.scene
    if who is None:
        foes = [character for character in scene.state.known if character.role == "foe"]
    else:
        foes = read_set(who, scene)
    living = [foe for foe in foes if foe.alive] or foes
    return Order(GiveOrders(tuple(foe.id for foe in living), orders))

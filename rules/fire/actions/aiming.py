"""An arrow at a character, put as a shot into a group: who stands with the target, and on whose side."""

from msgspec import Struct

from rules.budget import spend
from rules.fire.actions.actor import Actor
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import Character, Weapon
from rules.shooting.group import BEST_AC, SHOOTER, DescendingAC, Fighter, Member, Side
from rules.shooting.shot import Shot
from rules.systems import SUM_OF_BOTH_ACS, System


class Aim(Struct, frozen=True):
    """A `shot`, and the id of each member whom it may hit."""

    shot: Shot
    ids: dict[Member, int]


def company_of(work: WorkingState, target: Character, shooter: int) -> list[int]:
    """The target, and then all who stand with them, square to square. Those off the map stand together."""
    others = [other for other in work.known() if other.conscious and other.id not in (target.id, shooter)]
    company = [target]
    for member in company:  # it grows as it is gone through
        spend(len(others) + 10)
        near = work.layout.within_touch(member.at)
        company += [other for other in others if other.at in near]
        others = [other for other in others if other.at not in near]
    return [member.id for member in company]


def aim_at(work: WorkingState, actor: Actor, company: list[int], bow: Weapon, range_feet: int) -> Aim:
    """Aim at the first of a company, among those of the rest who still stand."""
    spend(20 * len(company))
    shooter = work.characters.get(actor.character)
    target, *others = (work.characters[who] for who in company)
    mark = Member(target.name, 1, _descending_ac(target, work.game), "enemy")
    ids = {mark: target.id}
    for other in others:
        if other.conscious:
            side: Side = "ally" if shooter and _is_friend(other, shooter, target) else "enemy"
            ids[Member(other.name, 1, _descending_ac(other, work.game), side)] = other.id
    shot = Shot(
        tuple(ids),
        range_feet,
        bow.bonus,
        target=Fighter(mark),
        damage=bow.damage,
        smoke=target.at in work.smoke(),
        shortcut=actor.archery.shortcut,
        fumbles=actor.archery.fumbles and shooter is not None,
        round_group=actor.archery.round_group,
        shooter_ac=_descending_ac(shooter, work.game) if shooter else None,
        system=work.game.name,
        weapon=bow.kind,
    )
    return Aim(shot, ids | {SHOOTER: actor.character})


def _is_friend(other: Character, shooter: Character, target: Character) -> bool:
    """Whether someone is on the shooter's side. Against a foe, so is any bystander."""
    if shooter.role == "foe":
        return other.role == "foe"
    if target.role == "foe":
        return other.role != "foe"
    return shooter.role == other.role == "player"


def _descending_ac(character: Character, system: System) -> DescendingAC:
    return DescendingAC(max(BEST_AC, min(system.worst_ac, SUM_OF_BOTH_ACS - character.ac)))

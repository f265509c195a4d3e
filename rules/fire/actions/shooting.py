"""Arrows in a fire: at characters by the rule for shooting into a group, and at the building."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.budget import spend
from rules.dice import Dice, DiceExpression, pick, throws_in
from rules.fire.actions.blasts import MOST_DICE_IN_A_STEP
from rules.fire.actions.dropping import check_room_for, drop
from rules.fire.actions.turns import public_name, take_action
from rules.fire.engine.checks import check_squares
from rules.fire.engine.harm import hurt
from rules.fire.engine.sight import in_sight
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, Square, feet, middle, steps_between
from rules.fire.model.scene import Scene
from rules.fire.model.size import FIRE_DIE
from rules.refusal import Refusal
from rules.shooting.group import BEST_AC, SHOOTER, WORST_AC, DescendingAC, Fighter, Member
from rules.shooting.shot import Shortcut, Shot, shoot

ARROW = DiceExpression(((1, 6),))
_SUM_OF_BOTH_ACS = 19


class Volley(Struct, frozen=True):
    """Arrows `at` a character's id, or at squares. `feet` is the range where the map does not give it.

    The last three are the table's options for any shot.
    """

    at: int | Sequence[Square]
    by: int | None = None
    feet: int | None = None
    bonus: int = 0
    damage: DiceExpression = ARROW
    shots: int = 1
    flaming: bool = False
    shortcut: Shortcut = "auto"
    fumbles: bool = False
    round_group: bool = False


def loose_volley(scene: Scene, volley: Volley, dice: Dice, *, by_gm: bool = True) -> Outcome:
    """Shoot, and apply the damage. However many arrows, it is one action of whoever it is `by`."""
    if volley.shots * throws_in(volley.damage) > MOST_DICE_IN_A_STEP:
        raise Refusal("blast-dice", limit=MOST_DICE_IN_A_STEP)
    check_room_for(scene, volley.shots if volley.flaming else 0)
    work = WorkingState(scene, dice)
    if volley.by is not None:
        take_action(work, volley.by, by_gm=by_gm)
    if isinstance(volley.at, int):
        _at_character(work, volley, work.characters[volley.at])
    else:
        check_squares(scene.building, volley.at)
        _at_squares(work, volley, volley.at)
    return work.finish()


def _at_squares(work: WorkingState, volley: Volley, squares: Sequence[Square]) -> None:
    """No arrow misses so large a mark."""
    seen = _seen(work, volley, [at for at in squares if at not in work.layout.holes] or squares)
    _tell(work, volley, middle(seen), None)
    for _ in range(volley.shots if volley.flaming else 0):
        drop(work, pick(work.dice, seen), "arrow", alight=True)


def _at_character(work: WorkingState, volley: Volley, target: Character) -> None:
    """Shot by shot, until the target drops."""
    if target.id == volley.by or target.hidden or not target.alive:
        raise Refusal("not-to-be-shot")
    _seen(work, volley, [target.at])
    shooter = None if volley.by is None else work.characters[volley.by]
    range_feet, company = volley.feet or 0, _company(work, target, volley.by)
    if shooter and OUTSIDE not in (shooter.at, target.at):
        if volley.feet is not None:
            raise Refusal("range-is-known", name=shooter.name)
        range_feet = feet(steps_between(shooter.at, target.at))
    _tell(work, volley, target.at, range_feet)
    for _ in range(volley.shots):
        spend(20 * len(company) + throws_in(volley.damage))
        if not _arrow(work, volley, target.id, company, range_feet) and volley.flaming:
            _land_beside(work, target.at)
        now = work.characters[target.id]
        if not now.alive or (target.conscious and not now.conscious):
            break


def _arrow(work: WorkingState, volley: Volley, target: int, company: list[int], range_feet: int) -> bool:
    """One shot at the group as it now stands. True if it hits anyone."""
    shooter = None if volley.by is None else work.characters[volley.by]
    members = {}
    for character in (work.characters[who] for who in company):
        if character.id == target or character.conscious:
            ally = shooter and not shooter.bystander and not character.bystander and character.id != target
            members[character.id] = Member(character.name, 1, _ac(character), "ally" if ally else "enemy")
    shot = Shot(
        tuple(members.values()),
        range_feet,
        volley.bonus,
        target=Fighter(members[target]),
        damage=volley.damage,
        smoke=work.characters[target].at in work.smoke(),
        shortcut=volley.shortcut,
        fumbles=volley.fumbles and shooter is not None,
        round_group=volley.round_group,
        shooter_ac=_ac(shooter) if shooter else None,
    )
    result = shoot(shot, work.dice)
    check, ids = result.check, {member: who for who, member in members.items()}
    if shooter:
        ids[SHOOTER] = shooter.id
    victim = ids[check.fighter.member] if check else target
    aimed = result.course, result.die, shot.aim, len(shot.band)
    told = (check.die, check.ac, check.smoke_die, check.damage, check.verdict == "hit") if check else ()
    shot_at = ev.ShotAt(work.round, work.characters[victim].name, *aimed, *told)
    work.tell(replace(shot_at, ascending_ac=work.characters[victim].ac) if check else shot_at)
    if check is None or check.verdict != "hit":
        return False
    hurt(work, victim, "arrow", given=check.harm)
    if volley.flaming:
        hurt(work, victim, "arrow_flame", 1, FIRE_DIE)
    return True


def _company(work: WorkingState, target: Character, shooter: int | None) -> list[int]:
    """The target, and all who stand with them, square to square. Those off the map stand together."""
    others = [it for it in work.characters.values() if it.id not in (target.id, shooter) and not it.hidden]
    others = [it for it in others if it.conscious]
    group = [target]
    for member in group:
        spend(len(others) + 10)
        near = work.layout.within_touch(member.at)
        group += [it for it in others if it.at in near]
        others = [it for it in others if it.at not in near]
    return [it.id for it in group]


def _ac(character: Character) -> DescendingAC:
    return DescendingAC(max(BEST_AC, min(WORST_AC, _SUM_OF_BOTH_ACS - character.ac)))


def _seen(work: WorkingState, volley: Volley, squares: Sequence[Square]) -> Sequence[Square]:
    """With no shooter on the board, the GM's word is taken that there is a line."""
    if volley.by is None:
        return squares
    if seen := in_sight(work.layout, work.characters[volley.by].at, squares):
        return seen
    raise Refusal("no-clear-line", text=squares[0] if len(squares) == 1 else middle(squares))


def _land_beside(work: WorkingState, square: Square) -> None:
    if square != OUTSIDE:
        beside = [at for at in work.layout.touching(square) if not work.layout.solid(at)]
        drop(work, pick(work.dice, beside or [square]), "arrow", alight=True)


def _tell(work: WorkingState, volley: Volley, at: Square, range_feet: int | None) -> None:
    by = public_name(work, volley.by)
    work.tell(ev.Loosed(work.round, by, at, volley.shots, volley.flaming, range_feet, volley.bonus))

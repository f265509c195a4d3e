"""Arrows in a fire: at characters by the rule for shooting into a group, and at the building."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.budget import spend
from rules.dice.expression import DiceExpression, highest_total, throws_in
from rules.dice.source import pick
from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.blasts import MOST_DICE_IN_A_STEP
from rules.fire.engine.checks import check_squares
from rules.fire.engine.dropping import check_room_for, drop
from rules.fire.engine.harm import hurt
from rules.fire.engine.sight import in_sight
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import OUTSIDE, Square, feet, middle, steps_between
from rules.fire.model.scene import Scene
from rules.fire.model.size import FIRE_DIE
from rules.refusal import Refusal
from rules.shooting.group import BEST_AC, SHOOTER, WORST_AC, DescendingAC, Fighter, Member
from rules.shooting.shot import Shortcut, Shot, ShotResult, shoot

DEFAULT_ARROW = DiceExpression(((1, 6),))
_SUM_OF_BOTH_ACS = 19  # ascending 10 is descending 9
_MOST_A_PLAYER_SHOOTS = 5
_MOST_A_PLAYER_DEALS = 100


class Volley(Action, frozen=True, kw_only=True):
    """Shoot arrows `at` a character's id, or at squares, and apply the damage. However many, it is one action.

    `feet` is the range where the map does not give it. The last three are the table's options for any shot.
    """

    tag = "Shoot"
    doer = "character_or_gm"

    at: int | Sequence[Square]
    feet: int | None = None
    bonus: int = 0
    damage: DiceExpression = DEFAULT_ARROW
    shots: int = 1
    flaming: bool = False
    shortcut: Shortcut = "auto"
    fumbles: bool = False
    round_group: bool = False

    def check(self, scene: Scene, actor: Actor) -> None:
        too_much = self.shots > _MOST_A_PLAYER_SHOOTS or highest_total(self.damage) > _MOST_A_PLAYER_DEALS
        if too_much and not actor.is_gm:
            raise Refusal("gm-shoots", shots=_MOST_A_PLAYER_SHOOTS, limit=_MOST_A_PLAYER_DEALS)
        if self.shots * throws_in(self.damage) > MOST_DICE_IN_A_STEP:
            raise Refusal("blast-dice", limit=MOST_DICE_IN_A_STEP)
        check_room_for(scene, self.shots if self.flaming else 0)
        if not isinstance(self.at, int):
            check_squares(scene.building, self.at)
            return
        target = scene.character(self.at)
        if target.id == actor.character or not target.alive or target not in scene.state.known:
            raise Refusal("not-to-be-shot")

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if isinstance(self.at, int):
            self._shoot_at_character(work, actor.character, work.characters[self.at])
        else:
            self._shoot_at_squares(work, actor.character, self.at)

    def _shoot_at_squares(self, work: WorkingState, shooter: int, squares: Sequence[Square]) -> None:
        """Land each flaming arrow on a random square of those in sight. No roll is needed to hit a room."""
        floors = [square for square in squares if square not in work.layout.holes]
        seen = _in_sight_of(work, shooter, floors or squares)
        self._tell(work, shooter, middle(seen), range_feet=None)
        if self.flaming:
            for _ in range(self.shots):
                drop(work, pick(work.dice, seen), "arrow", alight=True)

    def _shoot_at_character(self, work: WorkingState, shooter: int, target: Character) -> None:
        """Shoot arrow by arrow into the group round the target, until the target drops."""
        _in_sight_of(work, shooter, [target.at])
        range_feet = self._range(work, shooter, target)
        company = _company(work, target, shooter)
        self._tell(work, shooter, target.at, range_feet)
        for _ in range(self.shots):
            spend(20 * len(company) + throws_in(self.damage))
            hit = self._loose_arrow(work, shooter, target.id, company, range_feet)
            if self.flaming and not hit:
                _land_beside(work, target.at)
            now = work.characters[target.id]
            if not now.alive or (target.conscious and not now.conscious):
                break

    def _range(self, work: WorkingState, shooter: int, target: Character) -> int:
        """The range in feet: by the map if both are on it, and else as given."""
        stands = OUTSIDE if shooter == NOBODY else work.characters[shooter].at
        if OUTSIDE in (stands, target.at):
            return self.feet or 0
        if self.feet is not None:
            raise Refusal("range-is-known", name=work.name_of(shooter))
        return feet(steps_between(stands, target.at))

    def _loose_arrow(
        self, work: WorkingState, who: int, target: int, company: list[int], range_feet: int
    ) -> bool:
        """Shoot one arrow at those of the company who still stand. True if it hits anyone."""
        shooter = work.characters.get(who)
        standing = [
            work.characters[other] for other in company if other == target or work.characters[other].conscious
        ]
        members = {character.id: _as_member(character, shooter, target) for character in standing}
        shot = Shot(
            tuple(members.values()),
            range_feet,
            self.bonus,
            target=Fighter(members[target]),
            damage=self.damage,
            smoke=work.characters[target].at in work.smoke(),
            shortcut=self.shortcut,
            fumbles=self.fumbles and shooter is not None,
            round_group=self.round_group,
            shooter_ac=_descending_ac(shooter) if shooter else None,
        )
        result = shoot(shot, work.dice)
        check = result.check
        ids = {member: other for other, member in members.items()} | {SHOOTER: who}
        victim = work.characters[ids[check.fighter.member] if check else target]
        work.tell(_shot_event(work.round, victim, shot, result))
        if check is None or check.verdict != "hit":
            return False
        hurt(work, victim.id, "arrow", given=check.harm)
        if self.flaming:
            hurt(work, victim.id, "arrow_flame", 1, FIRE_DIE)
        return True

    def _tell(self, work: WorkingState, shooter: int, at: Square, range_feet: int | None) -> None:
        name = work.name_of(shooter)
        work.tell(
            ev.Loosed(work.round, name, at, self.shots, self.flaming, range_feet, self.bonus, by_id=shooter)
        )


def _shot_event(round: int, victim: Character, shot: Shot, result: ShotResult) -> ev.ShotAt:
    """The event of one arrow, with the check against armour if it came to one."""
    event = ev.ShotAt(
        round, victim.name, result.course, result.die, shot.aim, len(shot.band), who_id=victim.id
    )
    check = result.check
    if check is None:
        return event
    return replace(
        event,
        check_die=check.die,
        ac=check.ac,
        smoke_die=check.smoke_die,
        damage=check.damage,
        hit=check.verdict == "hit",
        ascending_ac=victim.ac,
    )


def _company(work: WorkingState, target: Character, shooter: int) -> list[int]:
    """The target, and all who stand with them, square to square. Those off the map stand together."""
    others = [other for other in work.known() if other.conscious and other.id not in (target.id, shooter)]
    company = [target]
    for member in company:  # it grows as it is gone through
        spend(len(others) + 10)
        near = work.layout.within_touch(member.at)
        company += [other for other in others if other.at in near]
        others = [other for other in others if other.at not in near]
    return [member.id for member in company]


def _as_member(character: Character, shooter: Character | None, target: int) -> Member:
    """A character as one of a group that is shot at. Players' characters are a player's allies, unless aimed at."""
    both_are_players = shooter is not None and not shooter.bystander and not character.bystander
    is_ally = both_are_players and character.id != target
    return Member(character.name, 1, _descending_ac(character), "ally" if is_ally else "enemy")


def _descending_ac(character: Character) -> DescendingAC:
    return DescendingAC(max(BEST_AC, min(WORST_AC, _SUM_OF_BOTH_ACS - character.ac)))


def _in_sight_of(work: WorkingState, shooter: int, squares: Sequence[Square]) -> Sequence[Square]:
    """Those of the squares to which the shooter has a clear line. Refuses if there is none. The GM's hand sees all."""
    if shooter == NOBODY:
        return squares
    if seen := in_sight(work.layout, work.characters[shooter].at, squares):
        return seen
    raise Refusal("no-clear-line", text=squares[0] if len(squares) == 1 else middle(squares))


def _land_beside(work: WorkingState, square: Square) -> None:
    """Drop a flaming arrow that hit nobody on a random square next to its target."""
    if square != OUTSIDE:
        floors = [other for other in work.layout.touching(square) if not work.layout.solid(other)]
        drop(work, pick(work.dice, floors or [square]), "arrow", alight=True)

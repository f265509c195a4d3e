"""Arrows in a fire: at characters by the rule for shooting into a group, and at the building."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.budget import spend
from rules.criticals import critical_damage
from rules.dice.expression import DiceExpression, highest_total, throws_in
from rules.dice.source import pick
from rules.fire.actions.action import Action, Chances
from rules.fire.actions.actor import Actor
from rules.fire.actions.aiming import Aim, aim_at, company_of
from rules.fire.actions.blasts import MOST_DICE_IN_A_STEP
from rules.fire.actions.striking import check_target
from rules.fire.engine.board import current_layout
from rules.fire.engine.checks import check_squares
from rules.fire.engine.closing import call_back
from rules.fire.engine.dropping import check_room_for, drop
from rules.fire.engine.harm import hurt
from rules.fire.engine.layout import Layout
from rules.fire.engine.sight import in_sight
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import MOST_A_PLAYER_DEALS, NOBODY, PLAIN_WEAPON, Character, Weapon
from rules.fire.model.grid import OUTSIDE, Square, feet, middle, steps_between
from rules.fire.model.scene import Scene
from rules.fire.model.size import FIRE_DIE
from rules.refusal import Refusal
from rules.shooting.odds import odds
from rules.shooting.shot import Shot, ShotResult, reach_at, shoot

_MOST_A_PLAYER_SHOOTS = 5


class Volley(Action, frozen=True, kw_only=True):
    """Shoot arrows `at` a character's id, or at squares, and apply the damage. However many, it is one action.

    `feet` is the range where the map does not give it. A `bonus` or `damage` that is not given is the sheet's `bow`'s.
    """

    tag = "Shoot"
    doer = "character_or_gm"

    at: int | Sequence[Square]
    feet: int | None = None
    bonus: int | None = None
    damage: DiceExpression | None = None
    shots: int = 1
    flaming: bool = False

    def check(self, scene: Scene, actor: Actor) -> None:
        shooter = _shooter_in(scene, actor)
        bow = self._bow_of(shooter)
        damage = bow.damage
        too_much = self.shots > _MOST_A_PLAYER_SHOOTS or highest_total(damage) > MOST_A_PLAYER_DEALS
        if too_much and actor.is_player:
            raise Refusal("gm-shoots", shots=_MOST_A_PLAYER_SHOOTS, limit=MOST_A_PLAYER_DEALS)
        if self.shots * throws_in(damage) > MOST_DICE_IN_A_STEP:
            raise Refusal("blast-dice", limit=MOST_DICE_IN_A_STEP)
        if self.flaming:
            check_room_for(scene, self.shots)
        if isinstance(self.at, int):
            check_target(scene, actor, self.at)
            target = scene.character(self.at)
            _marks_among(current_layout(scene), shooter, [target.at])
            reach_at(self._range(shooter, target), bow.kind, scene.state.game)
            critical_damage(damage, scene.state.game, bow.kind).check()
        else:
            check_squares(scene.building, self.at)
            _marks_among(current_layout(scene), shooter, self.at)

    def chances(self, work: WorkingState, actor: Actor) -> Chances | None:
        """The chances of the first arrow."""
        if not isinstance(self.at, int):
            return None
        aim = self._aim(work, actor, company_of(work, work.characters[self.at], actor.character))
        spend(200 + 30 * len(aim.ids))
        shot_odds = odds(aim.shot)
        (target,) = aim.shot.targets
        return Chances(shot_odds.struck.get(target, Fraction()), shot_odds.ally_hit)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if isinstance(self.at, int):
            self._shoot_at_character(work, actor, work.characters[self.at])
        else:
            self._shoot_at_squares(work, actor, self.at)

    def _shoot_at_squares(self, work: WorkingState, actor: Actor, squares: Sequence[Square]) -> None:
        """Land each flaming arrow on a random square of those in sight. No roll is needed to hit a room."""
        seen = _marks_among(work.layout, work.characters.get(actor.character), squares)
        work.tell(self._loosed(work, actor, middle(seen)))
        if self.flaming:
            for _ in range(self.shots):
                drop(work, pick(work.dice, seen), "arrow", alight=True)

    def _shoot_at_character(self, work: WorkingState, actor: Actor, target: Character) -> None:
        """Shoot arrow by arrow into the group round the target, until the target drops."""
        range_feet = self._range(work.characters.get(actor.character), target)
        company = company_of(work, target, actor.character)
        loosed = self._loosed(work, actor, target.at)
        work.tell(replace(loosed, feet=range_feet, whom=target.name, whom_id=target.id))
        for _ in range(self.shots):
            hit = self._loose_arrow(work, self._aim(work, actor, company), target.id)
            if self.flaming and not hit:
                _land_beside(work, target.at)
            now = work.characters[target.id]
            if not now.alive or (target.conscious and not now.conscious):
                break
        call_back(work, target.id)

    def _bow_of(self, shooter: Character | None) -> Weapon:
        own = shooter.sheet.bow if shooter else None
        return (own or PLAIN_WEAPON).but_for(self.bonus, self.damage)

    def _aim(self, work: WorkingState, actor: Actor, company: list[int]) -> Aim:
        """Aim at the first of the company, as they all now stand."""
        shooter = work.characters.get(actor.character)
        bow = self._bow_of(shooter)
        spend(throws_in(bow.damage))
        return aim_at(work, actor, company, bow, self._range(shooter, work.characters[company[0]]))

    def _range(self, shooter: Character | None, target: Character) -> int:
        """The range in feet: by the map if both are on it, and else as given."""
        if shooter is None or OUTSIDE in (shooter.at, target.at):
            return self.feet or 0
        if self.feet is not None:
            raise Refusal("range-is-known", name=shooter.name)
        return feet(steps_between(shooter.at, target.at))

    def _loose_arrow(self, work: WorkingState, aim: Aim, target: int) -> bool:
        """Shoot one arrow. True if it hits anyone."""
        result = shoot(aim.shot, work.dice)
        check = result.check
        victim = work.characters[aim.ids[check.fighter.member] if check else target]
        work.tell(_shot_event(work.round, victim, aim.shot, result))
        if check is None or check.verdict != "hit":
            return False
        hurt(work, victim.id, "arrow", given=check.harm)
        if self.flaming:
            hurt(work, victim.id, "arrow_flame", 1, FIRE_DIE)
        return True

    def _loosed(self, work: WorkingState, actor: Actor, at: Square) -> ev.Loosed:
        """The event of this volley, as if it were at the squares round one."""
        who = actor.character
        bonus = self._bow_of(work.characters.get(who)).bonus
        return ev.Loosed(work.round, work.name_of(who), at, self.shots, self.flaming, None, bonus, by_id=who)


def _shooter_in(scene: Scene, actor: Actor) -> Character | None:
    """The character who shoots. The GM's own hand has none."""
    return None if actor.character == NOBODY else scene.character(actor.character)


def _shot_event(round: int, victim: Character, shot: Shot, result: ShotResult) -> ev.ShotAt:
    """The event of one arrow, with the check against armour if it came to one."""
    event = ev.ShotAt(
        round,
        victim.name,
        result.course,
        result.die,
        shot.aim,
        len(shot.band),
        who_id=victim.id,
        other_die=result.other_die,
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
        critical=check.critical,
    )


def _marks_among(layout: Layout, shooter: Character | None, squares: Sequence[Square]) -> Sequence[Square]:
    """Those of the squares to which the shooter has a clear line. Refuses if there is none. The GM's hand sees all.

    Holes count only if there is nothing else.
    """
    floors = [square for square in squares if square not in layout.holes] or squares
    if shooter is None:
        return floors
    if seen := in_sight(layout, shooter.at, floors):
        return seen
    raise Refusal("no-clear-line", text=floors[0] if len(floors) == 1 else middle(floors))


def _land_beside(work: WorkingState, square: Square) -> None:
    """Drop a flaming arrow that hit nobody on a random square next to its target."""
    if square != OUTSIDE:
        floors = [other for other in work.layout.touching(square) if not work.layout.solid(other)]
        drop(work, pick(work.dice, floors or [square]), "arrow", alight=True)

"""A blow at someone who is within touch."""

from fractions import Fraction

from rules.budget import spend
from rules.criticals import critical_damage, roll_critical
from rules.dice import DiceExpression, succeeds
from rules.dice.expression import highest_total, throws_in
from rules.fire.actions.action import Action, Chances
from rules.fire.actions.actor import Actor
from rules.fire.engine.board import current_layout
from rules.fire.engine.closing import call_back
from rules.fire.engine.harm import hurt
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import MOST_A_PLAYER_DEALS, PLAIN_WEAPON, Character, Weapon
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal
from rules.shooting.odds import D20
from rules.shooting.shot import LEAST_DAMAGE
from rules.smoke import SMOKE_MISS_PERCENT, lost_in_smoke


class Strike(Action, frozen=True):
    """Roll d20 and a `bonus` against the `target`'s AC. A figure that is not given is that of the sheet's `attack`."""

    tag = "Strike"
    doer = "character"
    works_from_afar = False

    target: int
    bonus: int | None = None
    damage: DiceExpression | None = None

    def check(self, scene: Scene, actor: Actor) -> None:
        check_target(scene, actor, self.target)
        attacker = scene.character(actor.character)
        damage = self._weapon_of(attacker).damage
        critical_damage(damage, scene.state.game, None).check()
        if actor.is_player and highest_total(damage) > MOST_A_PLAYER_DEALS:
            raise Refusal("gm-strikes", limit=MOST_A_PLAYER_DEALS)
        if not self.where_from(scene, attacker.at):
            raise Refusal("surrounded", name=scene.character(self.target).name)

    def where_from(self, scene: Scene, stands: Square) -> set[Square]:
        """Those squares beside the target on which nobody else stands. The fallen are in nobody's way."""
        beside = current_layout(scene).within_touch(scene.character(self.target).at)
        taken = {other.at for other in scene.state.known if other.conscious or other.id == self.target}
        return beside - (taken - {stands, OUTSIDE})

    def chances(self, work: WorkingState, actor: Actor) -> Chances:
        bonus = self._weapon_of(work.characters[actor.character]).bonus
        target = work.characters[self.target]
        hit = Fraction(sum(succeeds(die, die + bonus, target.ac) for die in D20), len(D20))
        if target.at in work.smoke():
            hit *= 1 - Fraction(SMOKE_MISS_PERCENT, 100)
        return Chances(hit)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        attacker = work.characters[actor.character]
        target = work.characters[self.target]
        weapon = self._weapon_of(attacker)
        spend(20 + throws_in(weapon.damage))

        def beats_ac(face: int) -> bool:
            return succeeds(face, face + weapon.bonus, target.ac)

        die = work.dice.roll(20)
        beats_armour = beats_ac(die)
        smoke_die = work.dice.roll(100) if beats_armour and target.at in work.smoke() else None
        hits = beats_armour and not lost_in_smoke(smoke_die)
        critical = roll_critical(work.game, None, work.dice, hits=beats_ac) if hits and die == 20 else None
        harm = (
            critical_damage(weapon.damage, work.game, None) if critical and critical.stands else weapon.damage
        )
        damage = harm.roll(work.dice) if hits else None
        work.tell(
            ev.Swung(
                work.round,
                attacker.name,
                target.name,
                die,
                weapon.bonus,
                target.ac,
                smoke_die,
                damage,
                who_id=attacker.id,
                whom_id=target.id,
                critical=critical,
            )
        )
        if damage:
            hurt(work, target.id, "blow", given=max(LEAST_DAMAGE, damage.total))
        call_back(work, target.id)

    def _weapon_of(self, attacker: Character) -> Weapon:
        return (attacker.sheet.attack or PLAIN_WEAPON).but_for(self.bonus, self.damage)


def check_target(scene: Scene, actor: Actor, who: int) -> None:
    """Refuse an attack on oneself, on the dead, or on someone whom the players have not found."""
    target = scene.character(who)
    if who == actor.character or not target.alive or target.hidden:
        raise Refusal("not-to-be-shot")

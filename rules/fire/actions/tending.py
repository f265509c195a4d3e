"""Helping someone who is hurt: first aid, or a spell or a potion."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.dice.expression import DiceExpression, highest_total
from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency, foes_last, urgency_of_helping
from rules.fire.actions.situation import Situation
from rules.fire.engine.bleeding import make_stable
from rules.fire.engine.board import current_layout
from rules.fire.engine.harm import heal, note_conditions
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

_MOST_A_PLAYER_HEALS = 200
_MOST_OFFERED = 3


class Tend(Action, frozen=True):
    """Give someone within touch first aid, with a Heal `check_bonus`; or else heal them by the dice of `healing`."""

    tag = "Tend"
    doer = "character"

    patient: int
    check_bonus: int = 0
    healing: DiceExpression | None = None

    def check(self, scene: Scene, actor: Actor) -> None:
        patient = scene.character(self.patient)
        if not patient.alive:
            raise Refusal("past-help", name=patient.name)
        if self.healing is None:
            if not patient.bleeds:
                raise Refusal("stable-already" if patient.stable else "not-dying", name=patient.name)
        elif patient.hp == patient.sheet.hp and not patient.nonlethal:
            raise Refusal("not-hurt", name=patient.name)
        elif not actor.is_gm and highest_total(self.healing) > _MOST_A_PLAYER_HEALS:
            raise Refusal("gm-heals", limit=_MOST_A_PLAYER_HEALS)

    def where_from(self, scene: Scene, stands: Square) -> set[Square]:
        return current_layout(scene).within_touch(scene.character(self.patient).at)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        who = actor.character
        tended = ev.Tended(
            work.round, work.name_of(who), work.name_of(self.patient), who_id=who, whom_id=self.patient
        )
        if self.healing:
            roll = self.healing.roll(work.dice)
            work.tell(replace(tended, roll=roll))
            before = work.characters[self.patient]
            heal(work, self.patient, max(1, roll.total))
            note_conditions(work, before)
        else:
            die = work.dice.roll(20)
            # A skill check knows no natural 1 or 20.
            passed = die + self.check_bonus >= work.game.first_aid_dc
            work.tell(replace(tended, die=die, bonus=self.check_bonus, passed=passed))
            if passed:
                make_stable(work, self.patient)


def offers(situation: Situation) -> Iterator[Offer]:
    """First aid for the nearest few who are dying. Healing needs its dice typed, so it is not offered."""
    urgency = Urgency.STOP_BLEEDING if situation.scene.state.bleeding else Urgency.FIRST_AID
    dying = [other for other in situation.others if other.bleeds and not other.hidden]
    for patient in foes_last(situation.nearest_first(dying))[:_MOST_OFFERED]:
        if situation.can_walk_and_do(Tend(patient.id)):
            yield Offer(
                action=Tend(patient.id),
                walk=True,
                verb="move",
                urgency=urgency_of_helping(patient, urgency),
                label="deed.first_aid",
                facts={"name": patient.name},
                subject=patient.id,
            )

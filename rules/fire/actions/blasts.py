"""Spells and flasks: fire or cold over an area, in one step."""

from collections.abc import Sequence

from rules.dice.expression import DiceExpression, highest_total, throws_in
from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.engine.blast_area import blast_area
from rules.fire.engine.blast_harm import chill, harm_characters, sear, splash
from rules.fire.engine.checks import check_squares
from rules.fire.engine.dropping import check_room_for, drop
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.blasts import BLASTS, THROW_FEET, USUAL_DC, BlastKind
from rules.fire.model.character import NOBODY
from rules.fire.model.grid import OUTSIDE, Square, feet, steps_between
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

MOST_SQUARES_IN_A_BLAST = 1000
MOST_DICE_IN_A_STEP = 20_000


class Blast(Action, frozen=True):
    """Cast a spell or throw a flask. `kind` is a row of `BLASTS`, and `at` the squares of the place aimed at.

    Any figure that is not given is the row's.
    """

    tag = "Cast"
    doer = "character_or_gm"

    kind: str
    at: Sequence[Square]
    damage: DiceExpression | None = None
    dc: int | None = None
    radius: int | None = None

    def check(self, scene: Scene, actor: Actor) -> None:
        check_squares(scene.building, self.at)
        kind = BLASTS[self.kind]
        self._check_figures_apply(kind)
        if not actor.is_gm:
            self._check_within_a_players_power(kind)
        if kind.shape == "place" and self.damage is None:
            raise Refusal("blast-needs-damage")
        check_room_for(scene, 1 if kind.leaves else 0)

    def is_in_reach(self, work: WorkingState, who: int) -> bool:
        """Only what is thrown has a range, and only from the map."""
        stands = work.characters[who].at
        if not BLASTS[self.kind].leaves or stands == OUTSIDE:
            return True
        aim, _ = self._area(work, who)
        return feet(steps_between(stands, aim)) <= THROW_FEET

    def reach_feet(self) -> int:
        return THROW_FEET

    def perform(self, work: WorkingState, actor: Actor) -> None:
        kind = BLASTS[self.kind]
        aim, area = self._area(work, actor.character)
        usual_dice = work.game.spell_dice.get(self.kind)
        damage = self.damage or (DiceExpression((usual_dice,)) if usual_dice else kind.damage)
        rolls = len(area) if kind.energy == "fire" else 1  # against fire, each square rolls for itself
        if damage and throws_in(damage) * rolls > MOST_DICE_IN_A_STEP:
            raise Refusal("blast-dice", limit=MOST_DICE_IN_A_STEP)

        flames_there = aim in work.fires.burning or aim in work.smouldering
        fuse_die = work.dice.roll(100) if kind.lights < 100 and not flames_there else None
        lit = fuse_die is None or fuse_die <= kind.lights
        blasted = ev.Blasted(
            work.round,
            by=work.name_of(actor.character),
            by_id=actor.character,
            kind=self.kind,
            at=aim,
            squares=tuple(area),
            roll=damage.roll(work.dice) if damage and lit else None,
            bludgeoning=kind.bludgeoning.roll(work.dice) if kind.bludgeoning else None,
            fuse_die=fuse_die,
            lit=lit,
        )
        work.tell(blasted)
        if blasted.roll:
            usual_dc = work.game.save_base or USUAL_DC  # where saves are targets, the sheet's own will do
            dc = self.dc or (usual_dc if kind.save else None)
            harm_characters(work, kind, set(area), blasted.roll, blasted.bludgeoning, dc)
            if kind.splash:
                splash(work, aim, kind.splash)
            if kind.energy == "fire":
                sear(work, area, blasted.roll.expression)
            else:
                chill(work, aim, area, blasted.roll)
        if kind.leaves:
            drop(work, aim, kind.leaves, alight=lit)

    def _area(self, work: WorkingState, who: int) -> tuple[Square, list[Square]]:
        """Where it lands, and all that it fills. A cone starts at the caster; a burst centres where they can see."""
        stands = None if who == NOBODY else work.characters[who].at
        aim, area = blast_area(work.layout, BLASTS[self.kind], self.at, self.radius, stands)
        if len(area) > MOST_SQUARES_IN_A_BLAST:
            raise Refusal("blast-too-wide", limit=MOST_SQUARES_IN_A_BLAST)
        return aim, area

    def _check_figures_apply(self, kind: BlastKind) -> None:
        """Refuse a figure that this kind of blast has no use for, such as a flask's radius."""
        gms_own = kind.shape == "place"
        if self.damage is not None and not (gms_own or kind.damage):
            raise Refusal("blast-unused", option="damage")
        if self.dc is not None and not (gms_own or kind.save):
            raise Refusal("blast-unused", option="dc")
        if self.radius is not None and kind.shape == "thrown":
            raise Refusal("blast-unused", option="radius")

    def _check_within_a_players_power(self, kind: BlastKind) -> None:
        """Refuse the GM's own blasts, and one that is wider or harder than the spell can be."""
        if kind.shape == "place" or (self.radius or 0) > kind.feet:
            raise Refusal("gm-blasts")
        most = kind.most or kind.damage
        if not self.damage or not most:
            return
        if highest_total(self.damage) > highest_total(most) or self.damage.mean(0) > most.mean(0):
            count, sides = most.terms[0]
            raise Refusal("gm-blasts-harder", count=count, sides=sides)

"""Correcting a character, and what befalls them from outside the fire."""

from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.engine.arriving import arrive, load_of, tell_arrival
from rules.fire.engine.checks import check_standing
from rules.fire.engine.harm import catch_fire, heal, note_conditions, put_out
from rules.fire.engine.ways import step_length
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Sheet
from rules.fire.model.grid import Square, feet
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class Revise(Action, frozen=True, kw_only=True):
    """Give a character new figures, damage or healing. Their wounds are kept. What is not given stays as it is.

    Only the GM can put them `at` another square, or say that they are `alight` or put out.
    """

    tag = "Revise"
    doer = "character"

    sheet: Sheet | None = None
    touching_metal: bool | None = None
    damage: int | None = None
    heal: int | None = None
    at: Square | None = None
    alight: bool | None = None

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def check(self, scene: Scene, actor: Actor) -> None:
        if self == Revise():
            raise Refusal("nothing-to-change")
        if self.alight is not None and not actor.is_gm:
            raise Refusal("gm-lights")
        if self.at and not actor.is_gm:
            raise Refusal("gm-places")
        check_standing(scene.building, self.at)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if self != Revise(alight=self.alight):
            self._change_figures(work, actor.character)
        if self.alight is not None:
            _set_alight(work, actor.character, self.alight)

    def _change_figures(self, work: WorkingState, who: int) -> None:
        before = work.characters[who]
        sheet = self.sheet or before.sheet
        at = self.at or before.at
        work.characters[who] = before.with_hp(before.hp + sheet.hp - before.sheet.hp)
        after = work.update(
            who,
            sheet=sheet,
            gear=before.gear if sheet.gear == before.sheet.gear else sheet.gear,
            touching_metal=before.touching_metal if self.touching_metal is None else self.touching_metal,
        )
        if after.stable and after.health != "dying":  # new figures have brought them round
            after = work.update(who, stable=False)
        only_damage_or_healing = after == before and at == before.at and (self.damage or self.heal)
        if not only_damage_or_healing:
            only_placed = after == before and at != before.at
            work.tell(ev.Revised(work.round, before.name, at, sheet, only_placed, who_id=who))
        if at != before.at:
            _put_at(work, who, at)
        if self.damage:
            work.characters[who] = work.characters[who].wounded(self.damage)
            work.tell(
                ev.Hurt(
                    work.round,
                    work.name_of(who),
                    cause="gm",
                    dice=(),
                    sides=0,
                    halved=False,
                    resisted=0,
                    damage=self.damage,
                    lethal=True,
                    who_id=who,
                )
            )
        if self.heal:
            heal(work, who, self.heal)
        note_conditions(work, before)


def _put_at(work: WorkingState, who: int, square: Square) -> None:
    """Put a character on a square without a walk. Whoever they hold is told as carried there, as the crow flies."""
    if load := load_of(work, who):
        route = work.characters[who].at, square
        tell_arrival(
            work, ev.Moved(work.round, work.name_of(load), route, feet(step_length(*route)), who_id=load)
        )
    arrive(work, who, square)


def _set_alight(work: WorkingState, who: int, alight: bool) -> None:
    """Have a character catch fire, with all that follows, or be put out."""
    character = work.characters[who]
    if character.alight == alight:
        raise Refusal("alight-already" if alight else "alight-not", name=character.name)
    if not alight:
        put_out(work, who)
    elif not character.alive or work.building.is_water(character.at):
        raise Refusal("alight-cannot", name=character.name)
    else:
        work.lit = True  # so that the rounds in which they burn can be played
        catch_fire(work, who)

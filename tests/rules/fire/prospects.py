"""Checking that what an offer says it costs and risks is what playing it then does."""

from msgspec.structs import replace

from rules.dice import seeded
from rules.fire.actions.act import act
from rules.fire.engine.ways import length_of
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, held_by
from rules.fire.model.grid import feet
from tests.rules.fire.scenes import changed, only, remarks


def unable_to_drop(scene, who):
    """The scene with a character so tough that no wound cuts their walk short, and no breath of smoke their deed."""
    tough = scene.character(who)
    tough = replace(
        tough, hp=tough.hp + 9000, sheet=replace(tough.sheet, hp=tough.sheet.hp + 9000, fortitude=99)
    )
    return changed(
        scene, characters=tuple(tough if other.id == who else other for other in scene.state.characters)
    )


def check_prospect(seen, actor, offer):
    """Play an offer in the scene that its actor sees, and compare each part of its prospect with the outcome."""
    who = actor.character
    if seen.character(who).helpless or seen.state.has_secrets:  # a find may stop a walk
        return
    dice = seeded(offer.label)
    scene, events = act(
        unable_to_drop(seen, who), actor, offer.action, dice, secret_dice=dice, walk=offer.walk
    )
    before, after = seen.character(who), scene.character(who)
    said = offer.prospect
    own = [event for event in events if getattr(event, "who_id", NOBODY) == who]
    walks, falls = only(ev.Moved, own), only(ev.Fell, own)
    has_choked = bool(only(ev.Became, own, condition="choking"))  # on a natural 1

    entered = [square for walk in walks for square in walk.route[1:]]
    assert said.feet == feet(length_of(before.at, entered)), offer
    assert said.feet_in_all == said.feet or said.rounds > 1, offer
    assert said.flames == len(only(ev.Attacked, own, by="provoked")), offer
    assert before.turn.entered_smoke or said.smoke == after.turn.entered_smoke, offer
    assert said.stumbles == ("stumbled" in remarks(own)) or (falls and not walks), offer
    assert said.long_move == ("long_move" in remarks(own)) or falls, offer

    assert said.fall_feet == sum(fall.feet for fall in falls), offer
    assert said.lands_in_flames == any(fall.at in seen.state.burning for fall in falls), offer
    good_landings = sum(fall.passed for fall in falls)
    assert (
        said.fall_dice == sum(len(hurt.dice) for hurt in only(ev.Hurt, own, cause="fall")) + good_landings
    ), offer

    carried = {event.who_id for event in only(ev.Moved | ev.Fell, events, carried_by_id=who)}
    load = held_by(after, scene.state.characters)
    assert carried <= {said.takes}, offer
    assert not said.takes or carried or load.id == said.takes, offer
    if said.leaves:
        assert said.leaves == held_by(before, seen.state.characters).id, offer
        assert scene.character(said.leaves).at == before.at and not scene.character(said.leaves).carried_by, (
            offer
        )

    if offer.label == "douse-by.dive":
        assert (said.rounds > 1) == after.alight, offer
    elif not offer.walk and said.cost == "move":
        assert (said.rounds > 1) == (after.journey is not None), offer
    if not has_choked:
        assert said.deed_must_wait == ("could_not_act" in remarks(own)), offer
        assert (
            said.second_action == ("second_action" in remarks(own))
            or after.turn.actions == before.turn.actions
        ), offer
        assert (said.cost in ("action", "full_round")) == (after.turn.actions > before.turn.actions), offer

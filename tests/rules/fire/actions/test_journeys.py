"""Walks that stop short and go on, and what an offer says of them."""

import pytest
from msgspec.structs import replace

from rules.dice import seeded
from rules.fire.actions.act import act
from rules.fire.actions.actor import Actor
from rules.fire.actions.continuing import Continue
from rules.fire.actions.jumping import Jump
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.moving import Move
from rules.fire.actions.offer import Urgency
from rules.fire.actions.prospect import Prospect
from rules.fire.actions.revising import Revise
from rules.fire.actions.waking import Wake
from rules.fire.model import events as ev
from rules.fire.model.character import Turn
from rules.fire.model.destinations import RoomOf
from rules.fire.model.grid import OUTSIDE
from tests.rules.fire.prospects import check_prospect
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    anna,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    refusal_of,
    remarks,
    storeys,
    strict,
    way,
    with_anna,
    with_boris,
)
from tests.scripted import scripted

PLAYER = Actor(character=BORIS, is_gm=False)
SLEEPER = {"hidden": True, "bystander": True, "asleep": True}
DYING = {"hp": -1, "bystander": True}


def passage(row):
    """A row of squares between stone walls, which is open at its east end."""
    return drawn("#" * (len(row) + 1), f"#{row}", "#" * (len(row) + 1))


def next_round(scene, **state):
    everyone = [replace(character, turn=Turn()) for character in scene.state.characters]
    return changed(scene, characters=(replace(everyone[0], **state), *everyone[1:]))


def offer(scene, label=None):
    """The offer with this label, or else the one that continues; None if there is none."""
    offers = legal_actions(scene, PLAYER)
    for each in offers:
        check_prospect(PLAYER.view_of(scene), PLAYER, each)
    return next((each for each in offers if (each.label == label if label else each.continues)), None)


def test_a_watchful_walk_stops_at_a_find_and_goes_on_after_a_deed():
    scene = with_anna(with_boris(passage("::+::::+::"), "B2"), "F2", state=SLEEPER)
    to_the_far_room = Move(RoomOf("K2"), watchful=True)
    assert boris(by_player(scene, Move(RoomOf("K2")))[0]).at == "J2"
    scene, events = by_player(scene, to_the_far_room)
    assert (boris(scene).at, len(only(ev.Found, events))) == ("E2", 1)
    scene, _ = by_player(scene, Wake(ANNA))
    assert offer(scene).label == "go.room_at"
    scene, _ = by_player(scene, Continue())
    assert (boris(scene).at, boris(scene).journey, offer(scene)) == ("J2", None, None)
    assert refusal_of(by_player, scene, Continue()) == "no-journey"


def test_a_watchful_walk_does_not_stop_in_flames():
    scene = with_anna(with_boris(passage("__xx___"), "B2"), "F2", state=SLEEPER)
    scene, _ = by_player(scene, Move(way("H2"), watchful=True), scripted(d20=[1, 1]))
    assert boris(scene).at == "F2"


@pytest.mark.parametrize("to", ["outside", way("AD2")])
def test_a_long_walk_says_its_rounds_and_takes_one_tap_in_each(to):
    scene = strict(with_boris(passage(":" * 30), "B2"))
    assert offer(scene, "go.outside").prospect == Prospect(cost="move", feet=60, feet_in_all=150, rounds=3)
    scene, _ = by_player(scene, Move(to))
    for rounds in 2, 1:
        scene = next_round(scene)
        going_on = offer(scene)
        assert going_on.prospect.rounds == rounds
        assert legal_actions(scene, PLAYER)[0] == going_on
        scene, _ = by_player(scene, going_on.action)
    assert boris(scene).at in (OUTSIDE, "AD2") and boris(scene).journey is None


def test_a_stumble_keeps_the_goal_and_says_whom_it_drops_who_is_then_fetched_again():
    scene = strict(with_anna(with_boris(passage(":" * 20), "B2"), "B2", state=DYING))
    scene, _ = by_player(scene, Move("outside", carry=ANNA))
    scene = next_round(scene, choked=1)
    stumble = offer(scene)
    assert (stumble.prospect.stumbles, stumble.prospect.leaves, stumble.prospect.is_risky) == (
        True,
        ANNA,
        True,
    )
    scene, _ = by_player(scene, stumble.action)
    assert (boris(scene).at, anna(scene).at) == ("O2", "N2")
    scene = next_round(scene, choked=0)
    assert offer(scene).prospect.takes == ANNA
    assert anna(by_player(scene, Continue())[0]).at == OUTSIDE


def test_nobody_goes_on_to_fetch_someone_who_has_got_out():
    scene = strict(with_anna(with_boris(passage(":" * 20), OUTSIDE), "B2", state=DYING))
    scene = next_round(by_player(scene, Move("outside", carry=ANNA))[0])
    assert offer(scene).label == "go.carry"
    assert offer(by_gm(scene, Revise(at=OUTSIDE), who=ANNA)[0]) is None


def test_a_jump_that_falls_short_is_continued_with_its_bonus():
    walls = "#" * 16
    scene = strict(with_boris(storeys([walls + " "] * 3, [walls, "#" + ":" * 14 + "%", walls]), "B2^1"))
    scene = next_round(by_player(scene, Jump(check_bonus=7))[0])
    assert (offer(scene).label, offer(scene).prospect.fall_dice) == ("jump.window", 1)
    (fall,) = only(ev.Fell, by_player(scene, Continue(), scripted(d20=10))[1])
    assert (fall.check, fall.passed) == (7, True)


def test_a_way_through_flames_says_how_many_now_and_that_more_come_later():
    scene = with_boris(passage("_xxxxx" + "_" * 8 + "x_"), "B2")
    assert offer(scene, "go.outside").prospect.flames == 6
    ahead = offer(strict(scene), "go.outside").prospect
    assert (ahead.flames, ahead.flames_later, ahead.smoke) == (5, True, True)


def test_smoke_that_comes_through_a_door_on_the_way_is_foreseen():
    scene = with_boris(drawn("######", "#_+___", "##x###"), "B2")
    assert offer(scene, "go.outside").prospect.smoke


def test_running_to_the_flames_with_someone_in_ones_arms_says_so():
    scene = strict(
        with_anna(with_boris(drawn("x" + "_" * 15), "P1"), "P1", state=DYING | {"carried_by": BORIS})
    )
    run = offer(scene, "douse-by.run").prospect
    assert (run.takes, run.deed_must_wait) == (ANNA, True)


def test_a_run_with_a_bucket_makes_the_throw_the_likeliest_thing_next_round():
    scene = strict(changed(with_boris(drawn("x" + "_" * 15), "P1"), peopled=True))
    run = offer(scene, "douse-by.run")
    assert run.urgency == Urgency.THROW
    scene = next_round(act(scene, PLAYER, run.action, scripted(), secret_dice=scripted(), walk=True)[0])
    throw = offer(scene, "douse-by.walk_bucket") or offer(scene, "douse-by.bucket")
    assert throw.urgency == Urgency.CONTINUE
    dice = seeded("a throw")
    assert boris(act(scene, PLAYER, throw.action, dice, secret_dice=dice, walk=True)[0]).journey is None


def test_a_friend_who_gets_their_breath_back_in_ones_arms_can_still_be_carried_out():
    scene = strict(with_anna(with_boris(passage(":" * 20), "B2"), "B2", state={"choked": 1}))
    scene, _ = by_player(scene, Move("outside", carry=ANNA))
    scene = next_round(scene)
    scene = changed(scene, characters=(boris(scene), replace(anna(scene), choked=0)))
    assert anna(by_player(scene, offer(scene, "to-rescue.carry_on").action)[0]).at == OUTSIDE


def test_a_walk_that_gets_into_its_room_has_arrived_though_it_meant_to_step_aside():
    scene = strict(with_anna(with_boris(passage(":" * 11 + "+::::"), "B2"), "N2"))
    scene, events = by_player(scene, Move(RoomOf("O2")))
    assert (boris(scene).at, boris(scene).journey, remarks(events)) == ("N2", None, [])

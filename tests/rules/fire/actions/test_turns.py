"""Whom a round waits for, and what a strict table refuses."""

import pytest

from rules import Refusal
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import BUCKET, Douse
from rules.fire.actions.extinguishing import PutOutFriend, RollOnTheGround
from rules.fire.actions.finishing import Done
from rules.fire.actions.moving import Move, Route
from rules.fire.actions.options import SetOptions
from rules.fire.actions.waking import Wake
from rules.fire.model import events as ev
from rules.fire.model.character import Turn
from rules.fire.model.destinations import RoomOf
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    anna,
    area,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    refusal_of,
    remarks,
    room,
    strict,
    tick,
    way,
    with_anna,
    with_boris,
)
from tests.scripted import scripted

ALIGHT = {"alight_since": 0}


def corridor(at, *, strict=True, **state):
    """One square burns, at A1, and cannot spread."""
    return changed(with_boris(room("plank", "A1", size=(26, 1)), at, state=state), strict=strict)


def throw(scene, dousing=BUCKET, play=by_player):
    return play(scene, dousing, scripted(d6=1), who=BORIS)[0]


def walk(scene, square):
    return by_player(scene, Move(way(square)))[0]


def test_a_round_waits_until_a_character_has_both_moved_and_acted_or_is_done():
    scene = corridor("C1", strict=False)
    done, events = by_gm(scene, Done(), who=BORIS)
    scenes = scene, walk(scene, "N1"), throw(scene), walk(throw(scene), "D1"), done, tick(done, d6=1)[0]
    assert [boris(scene).waiting for scene in scenes] == [True, True, True, False, False, True]
    assert only(ev.Finished, events, who="Boris")
    with pytest.raises(Refusal, match="already-done"):
        by_gm(done, Done(), who=BORIS)


def test_it_waits_for_the_choking_until_they_stumble_and_never_for_bystanders_or_the_fallen():
    choking = corridor("C1", choked=1)
    rolled, _ = by_gm(corridor("C1", strict=False, **ALIGHT), RollOnTheGround(), scripted(d20=2), who=BORIS)
    scenes = choking, walk(choking, "D1"), rolled, corridor("C1", bystander=True), corridor("C1", hp=-1)
    assert [boris(scene).waiting for scene in scenes] == [True, False, False, False, False]


def test_options_are_set_one_by_one_and_outlast_a_tick():
    scene, events = by_gm(corridor("H1"), SetOptions(pace="auto"))
    after = tick(scene, d6=1)[0].state
    assert (after.pace, after.strict, only(ev.OptionSet, events)) == (
        "auto",
        True,
        [ev.OptionSet(0, "pace", "auto")],
    )
    with pytest.raises(Refusal, match="nothing-to-set"):
        by_gm(scene, SetOptions())


def test_a_strict_walk_goes_as_far_as_the_round_allows():
    scene, events = by_player(corridor("C1"), Move(way("Z1")))
    assert (boris(scene).at, boris(scene).waiting, remarks(events)) == ("O1", False, ["fell_short"])
    assert boris(walk(throw(corridor("C1")), "Z1")).at == "I1"
    assert [boris(walk(corridor("C1"), at)).waiting for at in ("I1", "J1")] == [True, False]
    assert boris(by_gm(corridor("C1"), Move(way("Z1")), who=BORIS)[0]).at == "Z1"


def test_a_strict_walk_stops_short_of_flames_that_it_cannot_cross():
    scene = changed(with_boris(drawn("." * 12 + "xx."), "A1"), strict=True)
    assert boris(walk(scene, "O1")).at == "L1"


@pytest.mark.parametrize(
    ("reason", "scene", "dousing"),
    [
        ("already-acted", throw(corridor("C1")), BUCKET),
        ("moved-too-far", walk(corridor("J1"), "C1"), BUCKET),
        ("out-of-reach", corridor("D1"), BUCKET),
        ("out-of-reach", corridor("C1"), Douse("blanket")),
        ("one-bucket", corridor("C1"), Douse("water", 4)),
    ],
)
def test_a_strict_table_refuses_players_and_never_the_gm(reason, scene, dousing):
    with pytest.raises(Refusal, match=reason):
        throw(scene, dousing)
    assert throw(scene, dousing, by_gm).state.hp == scene.state.hp - dousing.count


def test_strict_limits_hold_for_doors_friends_and_rolling():
    scene = changed(
        with_boris(with_boris(drawn("....+."), "A1"), "D1", who=2, name="Anna", state=ALIGHT), strict=True
    )
    with pytest.raises(Refusal, match="out-of-reach"):
        by_player(scene, SwingDoor("E1|F1"))
    with pytest.raises(Refusal, match="out-of-reach"):
        by_player(scene, PutOutFriend(2, "water"))
    with pytest.raises(Refusal, match="moved-too-far"):
        by_player(by_gm(scene, Move(way("B1")), who=2)[0], RollOnTheGround(), who=2)
    rolled, _ = by_player(corridor("C1", **ALIGHT), RollOnTheGround(), scripted(d20=2))
    with pytest.raises(Refusal, match="no-move-left"):
        walk(walk(rolled, "Z1"), "E1")


def test_a_bucket_line_obeys_strict_unless_the_gm_set_it():
    def damage_at_tick(at, play):
        scene = throw(corridor(at, strict=False), Douse("water", 6, repeat=True), play)
        return scene.state.hp - tick(changed(scene, strict=True), d6=1)[0].state.hp

    assert damage_at_tick("C1", by_player) == 3
    assert damage_at_tick("H1", by_player) == 0
    assert damage_at_tick("H1", by_gm) == 6


@pytest.mark.parametrize(("start", "end", "damage"), [("I1", "C1", 3), ("J1", "C1", 0), ("Z1", "N1", 0)])
def test_walking_up_with_a_bucket_throws_it_only_if_there_is_time(start, end, damage):
    scene, events = by_player(corridor(start), BUCKET, scripted(d6=1), walk=True)
    assert (boris(scene).at, 25 - scene.state.hp) == (end, damage)
    assert ("could_not_act" in remarks(events)) == (not damage)


def test_a_watchful_run_stops_when_smoke_flames_or_wounds_first_come_to_a_player():
    def halts(scene, **how):
        found = []
        while len(found) < 2:
            (scene, _), halt = play_rounds(scene, lambda _: scripted(d6=5, d10=5, d20=19, d100=99), 8, **how)
            found.append(halt)
        return found

    scene = changed(with_boris(room("straw", "A1:D1", size=(26, 1)), "H1", hp=5000), collapse="off")
    assert halts(scene, watchful=True) == ["smoke", "flames"]
    assert halts(scene) == [None, None]
    assert halts(
        with_boris(room("straw", "A1:D1", size=(26, 1)), "H1", hp=5000, state={"bystander": True}),
        watchful=True,
    ) == [None, None]
    assert halts(with_boris(room("plank", "A1"), "B1", hp=100, state={"hp": 55}), watchful=True) == [
        "wounded",
        None,
    ]


def test_a_walk_to_a_door_opens_those_on_the_way_for_free():
    scene = with_boris(drawn("::+:+:"), "A1")
    scene, events = by_player(scene, SwingDoor("E1|F1", opened=True), walk=True)
    assert [door.at for door in only(ev.DoorMoved, events)] == ["C1|D1", "E1|F1"]
    assert (boris(scene).at, boris(scene).turn.actions) == ("E1", 1)
    assert refusal_of(by_player, scene, SwingDoor("E1|F1", opened=True)) == "already-open"
    assert (
        refusal_of(by_player, with_boris(drawn(":+:"), "A1"), SwingDoor("B1|C1", opened=False))
        == "already-shut"
    )


def test_a_door_is_reached_from_5_ft_without_a_walk():
    scene, events = by_player(strict(with_boris(drawn("::+:"), "B1")), SwingDoor("C1|D1"), walk=True)
    assert (boris(scene).at, scene.state.open, remarks(events)) == ("B1", {"C1|D1"}, [])


def test_whoever_drops_on_the_way_to_an_action_does_not_take_it_even_for_the_gm():
    scene = with_anna(with_boris(drawn(".x."), "A1", hp=2), "C1", state={"asleep": True})
    scene, events = by_gm(scene, Wake(ANNA), scripted(d20=[19, 20], d100=99, d6=6), who=BORIS, walk=True)
    assert (boris(scene).at, anna(scene).asleep, remarks(events)) == ("B1", True, ["could_not_act"])


def test_a_walk_that_passes_30_ft_stands_but_leaves_no_time_for_the_action():
    assert refusal_of(by_player, corridor("H1", turn=Turn(steps=12)), BUCKET) == "out-of-reach"
    scene, events = by_player(corridor("H1", turn=Turn(steps=12)), BUCKET, walk=True)
    assert (boris(scene).at, remarks(events)) == ("C1", ["could_not_act"])


def test_a_5_ft_step_leaves_time_to_roll_which_ends_the_turn():
    scene, _ = by_player(corridor("H1", turn=Turn(steps=3), **ALIGHT), RollOnTheGround(2))
    assert boris(scene).turn == Turn(actions=1, rolled=True, steps=3, done=True, full_round=True)


def test_only_a_strict_table_ends_a_turn_for_moving_over_30_ft():
    assert not boris(walk(corridor("C1", strict=False), "J1")).turn.done


def test_someone_sent_where_another_stands_takes_a_free_square_of_the_place():
    scene = with_anna(with_boris(drawn("::::::"), "A1"), "C1")
    assert boris(by_player(scene, Move(Route([[set(area("C1:F1"))]])))[0]).at == "D1"
    assert boris(by_player(scene, Move(Route([[{"C1", "F1"}]])))[0]).at == "F1"
    assert boris(by_player(scene, Move(way("C1")))[0]).at == "C1"


def test_nobody_steps_aside_into_flames_or_further_than_15_ft_or_for_the_dead():
    def ends_at(row, place, **state):
        scene = with_anna(with_boris(drawn(row), "A1"), "B1", state=state)
        return boris(by_player(scene, Move(Route([[place]])), scripted(d20=20))[0]).at

    assert ends_at("::x", {"B1", "C1"}) == "B1"
    assert ends_at("::::::", {"B1", "F1"}) == "B1"
    assert ends_at(":::", {"B1", "C1"}, hp=-10) == "B1"


@pytest.mark.parametrize(
    ("move", "reason"),
    [(Move(way("A1")), "already-there"), (Move("water"), "place-missing"), (Move(RoomOf("Z9")), "off-map")],
)
def test_a_move_to_nowhere_is_refused(move, reason):
    assert refusal_of(by_player, with_boris(room("stone"), "A1"), move) == reason


def test_a_move_to_a_room_ends_just_inside_it_and_one_to_open_ground_on_that_square():
    scene = with_boris(drawn(":+:::  "), "A1")
    assert boris(by_player(scene, Move(RoomOf("E1")))[0]).at == "C1"
    assert boris(by_player(scene, Move(RoomOf("G1")))[0]).at == "G1"

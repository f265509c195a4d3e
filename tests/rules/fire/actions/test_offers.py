"""What `legal_actions` offers, and in what order."""

import pytest
from msgspec.structs import replace

from bot.maps.legend import plan_of
from rules.dice import seeded
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM, Actor
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import Douse
from rules.fire.actions.extinguishing import PutOutFriend
from rules.fire.actions.jumping import Jump
from rules.fire.actions.legal import legal_actions, why_nothing_to_offer
from rules.fire.actions.moving import Move
from rules.fire.actions.offer import Urgency
from rules.fire.actions.revising import Revise
from rules.fire.actions.situation import Situation
from rules.fire.actions.waking import Wake
from rules.fire.model.building import DOOR, Tile
from rules.fire.model.character import Turn
from rules.fire.model.destinations import Beside
from rules.fire.model.grid import OUTSIDE, square_at, storey_of
from rules.fire.model.scene import Dousing
from tests.rules.fire.prospects import check_prospect
from tests.rules.fire.scenes import (
    BORIS,
    area,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    field,
    room,
    storeys,
    strict,
    with_boris,
)

PLAYER = Actor(character=BORIS, is_gm=False)
ALIGHT = {"alight_since": 0}
CHOKING = {"choked": 1}
DYING = {"hp": -1, "bystander": True}
ASLEEP = {"asleep": True, "bystander": True}


def offers(scene, starting="", actor=PLAYER):
    """The offers whose labels start so. Every offer of any kind must be accepted, and go as it says."""
    offered = legal_actions(scene, actor)
    for offer in offered:
        act(scene, actor, offer.action, seeded(1), secret_dice=seeded(2), walk=offer.walk)
        if actor.character:
            check_prospect(actor.view_of(scene), actor, offer)
    return [offer for offer in offered if offer.label.startswith(starting)]


def labels(scene, starting="", actor=PLAYER):
    return [offer.label for offer in offers(scene, starting, actor)]


def subjects(scene, starting, actor=PLAYER):
    return [offer.subject for offer in offers(scene, starting, actor)]


def throws(scene, actor=PLAYER):
    return [label.removeprefix("douse-by.") for label in labels(scene, "douse-by.", actor)]


def corridor(at, **state):
    """One square burns, at A1, in a corridor 130 ft long."""
    return with_boris(drawn("x" + "_" * 25), at, state=state)


def with_people(scene, *people):
    """Each person is a square and a state. Their ids count from 2."""
    for who, (at, state) in enumerate(people, 2):
        scene = with_boris(scene, at, who=who, name=f"Person {who}", state=state)
    return scene


def two_rooms(at="B2", **state):
    """A stone house. Its inner door is D2|E2, and its outer door H2|I2."""
    return with_boris(drawn("########", "#::+:::+", "########"), at, state=state)


def test_the_gms_own_hand_is_offered_help_and_throws():
    scene = with_people(corridor("H1"), ("J1", ALIGHT))
    assert [(offer.label, offer.action) for offer in offers(scene, actor=THE_GM)] == [
        ("douse-by.help_water", PutOutFriend(2, "water", 3)),
        ("douse-by.help_blanket", PutOutFriend(2, "blanket", 1)),
        ("douse-by.bucket", Douse("water", 3)),
        ("douse-by.gallon", Douse("water", 1)),
        ("douse-by.blanket", Douse("blanket", 1)),
        ("douse-by.line", Douse("water", 3, repeat=True)),
    ]


def test_whoever_has_a_bucket_line_is_offered_its_end_and_no_second():
    lines = (Dousing("water"), Dousing("water", by=BORIS))
    assert throws(changed(corridor("B1"), bucket_lines=lines), THE_GM) == [
        "bucket",
        "gallon",
        "blanket",
        "stop",
    ]
    assert throws(changed(corridor("B1"), bucket_lines=lines)) == ["bucket", "blanket", "stop"]
    assert throws(changed(corridor("H1"), bucket_lines=lines)) == [
        "walk_bucket",
        "walk_blanket",
        "stop",
    ]
    assert "stop" not in throws(changed(corridor("B1"), bucket_lines=lines[:1]))


@pytest.mark.parametrize(
    ("is_strict", "at", "expected"),
    [
        (False, "B1", ["bucket", "line", "blanket"]),
        (False, "C1", ["bucket", "line", "walk_blanket"]),
        (False, "Z1", ["walk_bucket", "walk_line", "walk_blanket"]),
        (True, "H1", ["walk_bucket", "walk_line", "walk_blanket"]),
        (True, "I1", ["walk_bucket", "walk_line"]),
        (True, "J1", ["run"]),
    ],
)
def test_a_throw_is_offered_by_how_far_off_the_flames_are(is_strict, at, expected):
    scene = changed(corridor(at), strict=is_strict)
    assert throws(scene) == expected
    for offer in offers(scene, "douse-by."):
        assert offer.walk == offer.label.startswith(("douse-by.walk", "douse-by.run"))


def test_steps_already_taken_count_against_a_walk_with_a_bucket():
    assert throws(strict(corridor("I1", turn=Turn(steps=2)))) == ["run"]


def test_no_throw_is_offered_at_flames_behind_a_wall():
    assert throws(with_boris(drawn("x#_"), "C1")) == []


def test_help_is_offered_for_six_who_are_alight_the_worst_hurt_first():
    burning = [("B1", ALIGHT | {"hp": 90 - place}) for place in range(7)]
    has_rolled = ("B1", ALIGHT | {"hp": 1, "turn": Turn(rolled=True)})
    scene = with_people(with_boris(room("stone"), "A1"), *burning, has_rolled, ("B1", {"hp": 1}))
    assert subjects(scene, "douse-by.help_water") == [8, 7, 6, 5, 4, 3]


def test_help_is_given_after_a_walk_but_never_from_a_hole():
    scene = changed(storeys(["::::::"], ["......", "......"]), gone=frozenset({"D1^1"}))
    scene = with_people(with_boris(scene, "A1^1"), ("F1^1", ALIGHT))
    assert [offer.walk for offer in offers(scene, "douse-by.help")] == [True, True]
    assert "D1^1" not in PutOutFriend(2, "water").where_from(scene, "A1^1")


@pytest.mark.parametrize(
    ("is_strict", "at", "state", "expected"),
    [
        (False, "M1", {}, ["douse-by.dive", "how.roll"]),
        (False, "N1", {}, ["how.roll", "douse-by.dive"]),
        (True, "N1", {}, ["how.roll"]),
        (True, "G1", {"turn": Turn(actions=1)}, ["douse-by.dive"]),
        (True, "H1", {"turn": Turn(actions=1)}, []),
        (False, "B1", CHOKING, ["douse-by.dive"]),
        (False, "C1", CHOKING, []),
        (False, "B1", {"hp": -1}, []),
    ],
)
def test_deep_water_comes_before_rolling_if_it_can_be_reached_this_round(is_strict, at, state, expected):
    scene = changed(with_boris(drawn("~" + "_" * 14), at, state=ALIGHT | state), strict=is_strict)
    assert [offer.label for offer in offers(scene) if offer.verb == "extinguish"] == expected


def test_a_dive_says_how_far_it_is_and_needs_a_way_there():
    scene = with_boris(drawn("~___#_"), "D1", state=ALIGHT | {"turn": Turn(steps=4)})
    assert [offer.prospect.feet for offer in offers(scene, "douse-by.dive")] == [15]
    assert labels(with_boris(drawn("###", "#~#", "###", "___"), "A4", state=ALIGHT), "douse-by.dive") == []
    assert labels(two_rooms(**ALIGHT), "how.") == ["how.roll", "how.water"]
    assert labels(two_rooms(), "how.") == []


@pytest.mark.parametrize(
    ("at", "state", "places"),
    [
        ("H1", {}, ["outside"]),
        ("B1", {}, ["outside", "inside"]),
        (OUTSIDE, {}, ["inside"]),
        ("B1", CHOKING, ["outside"]),
        ("B1", CHOKING | {"turn": Turn(steps=2)}, []),
    ],
)
def test_the_way_out_is_offered_and_clear_air_to_those_who_need_it(at, state, places):
    scene = with_boris(drawn("x________~"), at, state=state)
    assert labels(scene, "go.") == [f"go.{place}" for place in places]


def test_someone_choking_beside_the_stairs_stumbles_towards_them():
    scene = storeys(["#####", "#^::+", "#####"], ["########", "#:_x___#", "########"])
    scene = with_boris(scene, "C2^1", state=CHOKING)
    (stumble,) = offers(scene, "go.outside")
    assert boris(by_player(scene, stumble.action)[0]).at == "B2^1"
    assert labels(scene, "go.") == ["go.inside", "go.outside"]  # clear air is the nearer


def test_someone_choking_who_is_cut_off_can_stumble_to_clear_air():
    assert labels(with_boris(drawn("######", "#x___#", "######"), "C2", state=CHOKING), "go.") == [
        "go.inside"
    ]


def test_the_helpless_are_offered_nothing_and_those_whose_turn_is_spent_only_to_be_done():
    assert labels(corridor("C1", hp=-1)) == []
    assert labels(strict(corridor("C1", turn=Turn(steps=24)))) == ["deed.stand_by", "button.done"]
    assert labels(corridor("C1", turn=Turn(done=True)), "button.") == []


def test_with_one_step_left_no_walk_is_offered_that_begins_on_the_stairs():
    def stairs_offered(steps):
        scene = with_boris(storeys(["^:"], [":"]), "A1", state={"turn": Turn(steps=steps)})
        return labels(strict(scene), "go.up")

    assert stairs_offered(21) == ["go.up"]
    assert stairs_offered(22) == []


@pytest.mark.parametrize(
    ("at", "expected"),
    [
        ("A1", [("go.up", 1)]),
        ("A1^1", [("go.down", 0), ("go.up_to", 2)]),
        ("A1^2", [("go.down", 1), ("go.up_to", 3)]),
        ("A1^3", [("go.down_to", 2)]),
    ],
)
def test_a_storey_with_no_room_to_offer_is_offered_itself_and_named_if_far_from_the_ground(at, expected):
    scene = with_boris(storeys(["^"], ["^"], ["^"], [":"]), at)
    by_stairs = offers(scene, ("go.up", "go.down"))
    assert [(offer.label, offer.facts["storey"]) for offer in by_stairs] == expected
    for offer in by_stairs:
        assert storey_of(boris(by_player(scene, offer.action)[0]).at) == offer.subject


def test_no_storey_is_offered_without_stairs():
    assert labels(with_boris(storeys(["::"], ["::"]), "B1"), "go.up") == []


def named_rooms():
    """A hall, a kitchen and a pantry in a row, with doors between. A loft is over the hall."""
    names = {"A1": "hall", "B1": "kitchen", "C1": "pantry", "A1^1": "loft"}
    tiles = {square: Tile("stone", room=name, up=square == "A1") for square, name in names.items()}
    return field(tiles, barriers={"A1|B1": DOOR, "B1|C1": DOOR})


def test_other_rooms_are_offered_by_name_the_nearest_first_and_with_a_square_if_on_another_storey():
    scene = with_boris(named_rooms(), "C1")
    rooms = offers(scene, "go.room")
    assert [offer.facts for offer in rooms] == [
        {"room": "kitchen", "at": ""},
        {"room": "hall", "at": ""},
        {"room": "loft", "at": "A1^1"},
    ]
    assert [boris(by_player(scene, offer.action)[0]).at for offer in rooms] == ["B1", "A1", "A1^1"]
    assert subjects(with_boris(named_rooms(), OUTSIDE), "go.room") == ["A1", "B1", "C1", "A1^1"]


def test_sixteen_nameless_rooms_are_offered_by_their_first_squares():
    assert subjects(with_boris(drawn(":+" * 19), "A1"), "go.room_at") == [
        square_at(column, 0) for column in range(2, 34, 2)
    ]


def test_no_doorway_and_no_only_room_is_offered():
    passage = field(dict.fromkeys(area("A1:E1"), Tile("stone")), barriers={"B1|C1": DOOR, "C1|D1": DOOR})
    assert subjects(with_boris(passage, "A1"), "go.room") == ["D1"]
    assert subjects(with_boris(room("stone"), OUTSIDE), "go.room") == []


def test_meeting_is_offered_for_the_living_on_the_map_who_can_be_reached_and_are_not_beside():
    scene = with_boris(drawn("#######", "#:::#:#", "#######"), "B2")
    scene = with_people(scene, ("C2", {}), ("D2", {}), ("D2", {"hp": -10}), ("F2", {}), (OUTSIDE, {}))
    (meeting,) = offers(scene, "go.meet")
    assert (meeting.action, meeting.facts) == (Move(Beside(3), watchful=True), {"name": "Person 3"})
    assert labels(scene, "go.carry") == []


def test_a_rescue_begins_with_those_at_hand_and_with_waking_whoever_will_then_run():
    scene = with_people(
        two_rooms(),
        ("G2", ASLEEP),
        ("F2", ASLEEP | {"flees": True}),
        ("C2", ASLEEP),
        ("C2", {"bystander": True}),
        ("C2", {"hp": -10}),
        ("C2", {}),
    )
    rescues = offers(scene, ("go.carry", "to-rescue", "go.outside"))
    assert [(offer.label, offer.subject) for offer in rescues] == [
        ("go.carry", 4),
        ("go.carry", 5),
        ("to-rescue.wake", 3),
        ("go.carry", 3),
        ("go.carry", 2),
        ("go.outside", ""),
        ("to-rescue.wake", 4),
        ("to-rescue.wake", 2),
        ("go.carry_body", 6),
    ]


def test_a_players_character_asleep_at_hand_is_woken_before_all_else():
    first, second, *_ = offers(with_people(two_rooms(), ("C2", {"asleep": True})))
    assert (first.action, first.walk, second.action) == (Wake(2), True, Move("outside", carry=2))


def test_three_sleepers_and_four_to_carry_are_offered_the_nearest_first():
    sleepers = [(f"{column}1", ASLEEP) for column in "JIHGFED"]
    scene = with_people(with_boris(room("stone"), "A1"), *sleepers)
    assert subjects(scene, "to-rescue.wake") == [8, 7, 6]
    assert subjects(scene, "go.carry") == [8, 7, 6, 5]


def test_a_sleeper_who_is_outside_needs_no_rescue():
    assert labels(with_people(two_rooms(OUTSIDE), (OUTSIDE, ASLEEP)), ("go.carry", "to-rescue")) == []


def test_the_unconscious_are_carried_before_the_burning_and_those_before_the_rest():
    people = ("B1", ASLEEP), ("C1", ASLEEP | ALIGHT), ("D1", DYING), ("B1", DYING | {"carried_by": 2})
    assert subjects(with_people(with_boris(room("stone"), "A1"), *people), "go.carry") == [4, 3, 2]


def test_whoever_holds_someone_is_offered_to_carry_on_in_place_of_going_outside():
    scene = with_people(two_rooms(), ("B2", DYING | {"carried_by": BORIS}))
    assert labels(scene)[0] == "to-rescue.carry_on"
    assert labels(scene, ("go.outside", "go.carry")) == []


@pytest.mark.parametrize(
    ("length", "steps", "rounds"), [(12, 0, 1), (13, 0, 2), (12, 2, 2), (24, 0, 2), (25, 0, 3)]
)
def test_a_carry_says_how_many_rounds_it_takes(length, steps, rounds):
    walls = "#" * (length + 1)
    scene = with_boris(drawn(walls, "#" + ":" * length, walls), "B2", state={"turn": Turn(steps=steps)})
    assert [
        offer.prospect.rounds for offer in offers(strict(with_people(scene, ("B2", DYING))), "go.carry")
    ] == [rounds]


def test_only_those_who_know_of_the_hidden_are_offered_them_and_nobody_to_wake_them():
    scene = with_people(two_rooms(), ("G2", ASLEEP | {"hidden": True}))
    assert offers(scene) == offers(two_rooms())
    gm_for_boris = replace(THE_GM, character=BORIS)
    assert labels(scene, ("go.carry", "to-rescue"), gm_for_boris) == ["go.carry"]


def test_the_nearest_door_is_offered_to_be_swung_the_other_way():
    (opening,) = offers(two_rooms("E2"), ("go.open_door", "go.shut_door"))
    assert (opening.label, opening.action, opening.walk) == (
        "go.open_door",
        SwingDoor("D2|E2", opened=True),
        True,
    )
    scene = changed(two_rooms("G2"), open=frozenset({"H2|I2"}))
    assert subjects(scene, "go.shut_door") == ["H2|I2"]


def test_no_door_is_offered_from_off_the_map_on_another_storey_or_too_far_for_a_strict_round():
    assert labels(two_rooms(OUTSIDE), "go.open_door") == []
    assert labels(with_boris(storeys(["^+:"], [":::"]), "C1^1"), "go.open_door") == []
    assert labels(with_boris(drawn(":%:"), "A1"), "go.open_door") == []
    far_door = drawn(":" * 7 + "+:")
    assert labels(strict(with_boris(far_door, "A1")), "go.open_door") == []
    assert labels(strict(with_boris(far_door, "B1")), "go.open_door") == ["go.open_door"]


def blows(scene):
    return {offer.label: offer.subject for offer in offers(scene, "break.")}


def test_a_door_or_window_in_reach_and_a_wooden_wall_within_a_move_are_offered_for_a_blow():
    house = drawn("##%#####", "=::+:::#", "########")
    assert blows(with_boris(house, "C2")) == {
        "break.door": "D2|E2",
        "break.wall": "A2",
        "break.window": "C0|C1",
    }
    assert blows(with_boris(house, "G2")) == {"break.wall": "A2"}
    (wall,) = offers(with_boris(changed(house, battered={"A2": 7}), "G2"), "break.")
    assert (wall.facts, wall.walk) == ({"nearby": "A2", "hp": "53"}, True)


def shut_in(row):
    """A row of squares between stone walls."""
    return drawn("#" * (len(row) + 2), f"#{row}#", "#" * (len(row) + 2))


def test_a_wall_is_offered_only_to_someone_who_is_trapped_and_a_window_from_across_the_room():
    assert blows(with_boris(drawn("#####%#", "+:::::=", "#######"), "C2")).keys() == {"break.window"}
    assert "break.wall" in blows(with_boris(drawn("#######", "+x::::=", "#######"), "D2"))


def test_no_blow_is_offered_at_stone_or_at_a_wall_that_is_too_far_or_leads_nowhere():
    assert blows(with_boris(shut_in(":"), "B2")) == {}
    assert blows(with_boris(shut_in(":="), "B2")) == {}
    assert blows(with_boris(shut_in(":x=:"), "B2")) == {}
    assert blows(with_boris(shut_in(" = "), "B2")) == {}
    assert blows(with_boris(shut_in(" =:"), "B2")) == {"break.wall": "C2"}
    assert blows(with_boris(shut_in(":" * 7 + "=:"), "B2")) == {"break.wall": "I2"}
    assert blows(with_boris(shut_in(":" * 8 + "=:"), "B2")) == {}
    assert blows(with_boris(storeys(["^="], ["::"]), "B1^1")) == {}
    assert blows(with_boris(plan_of({-1: [":="], 0: ["##"]}).scene, "A1^-1")) == {}


@pytest.mark.parametrize(
    ("row", "battered", "best"),
    [
        (":=:::=:", {}, "C2"),
        (":=:::=:", {"G2": 1}, "G2"),
        ("x=:::=:", {}, "G2"),
        ("x=:::=:", {"C2": 1}, "C2"),
    ],
    ids=["the nearest", "one begun", "one clear of flames", "one begun, even at flames"],
)
def test_the_best_wall_to_break_is(row, battered, best):
    assert blows(with_boris(changed(shut_in(row), battered=battered), "D2")) == {"break.wall": best}


def test_a_wall_that_leads_out_is_better_than_a_nearer_one_that_can_be_walked_round():
    assert blows(with_boris(drawn("#######", "#:=:::=", "#:::::#", "#######"), "D2")) == {"break.wall": "G2"}


def tower(ground, upstairs="#::%", **state):
    """Boris is at C2 upstairs, a step from a window over E2. `ground` is the row under his."""
    return with_boris(storeys(["####", ground, "####"], ["####", upstairs, "####"]), "C2^1", state=state)


@pytest.mark.parametrize(
    ("ground", "urgency"),
    [("#^:+ ", Urgency.JUMP), ("#^x+ ", Urgency.BEST_JUMP), ("#^:# ", Urgency.BEST_JUMP)],
    ids=["a clear way down", "flames on the way", "no door"],
)
def test_a_jump_comes_first_only_if_it_beats_the_stairs(ground, urgency):
    (jump,) = offers(tower(ground), "jump.")
    assert (jump.label, jump.prospect.fall_feet, jump.urgency) == ("jump.window", 10, urgency)


def test_a_jump_is_named_for_water_or_an_open_edge_and_a_further_one_into_water_comes_first():
    assert labels(tower("#::#~"), "jump.") == ["jump.water"]
    assert labels(tower("#::# ", "#:::"), "jump.") == ["jump.edge"]
    both = offers(with_boris(storeys([" ####~"], [" ::::"]), "B1^1"), "jump.")
    assert [(offer.label, offer.action) for offer in both] == [
        ("jump.water", Jump(towards="water")),
        ("jump.edge", Jump()),
    ]


def test_a_jump_is_offered_with_the_two_on_this_storey_who_most_need_it():
    people = ("C2", DYING), ("B2^1", ASLEEP), ("B2^1", DYING), ("B2^1", {"bystander": True})
    together = offers(with_people(tower("#^:+ "), *people), "jump.window_with")
    assert [(offer.action, offer.facts) for offer in together] == [
        (Jump(carry=4), {"name": "Person 4"}),
        (Jump(carry=3), {"name": "Person 3"}),
    ]


def test_the_choking_are_offered_a_jump_only_alone_and_from_the_sill():
    assert labels(tower("#::# ", **CHOKING), "jump.") == []
    on_the_sill, _ = by_gm(
        with_people(tower("#::# ", **CHOKING), ("C2^1", DYING)), Revise(at="D2^1"), who=BORIS
    )
    assert [(offer.label, offer.urgency) for offer in offers(on_the_sill, "jump.")] == [
        ("jump.window", Urgency.JUMP)
    ]


@pytest.mark.parametrize(("at", "expected"), [("C2", ["jump.climb"]), ("D2", []), ("E2", [])])
def test_a_window_on_the_ground_is_offered_only_if_it_is_nearer_than_the_door(at, expected):
    assert labels(with_boris(drawn(" ##### ", " %:::+ ", " ##### "), at), "jump.") == expected


def test_no_climb_is_offered_with_someone_who_is_out_of_doors_already():
    scene = with_boris(drawn(" #####   ", " %:::+   ", " #####   "), "C2")
    assert labels(with_people(scene, ("I2", DYING)), "jump.") == ["jump.climb"]


@pytest.mark.parametrize(
    ("scene", "verb", "reason"),
    [
        (two_rooms(), "douse", "nothing-burns"),
        (corridor("C1"), "douse", "cannot-get-near"),
        (corridor("C1", **CHOKING), "douse", "choking"),
        (two_rooms(), "move", "nowhere-to-go"),
        (two_rooms(asleep=True), "move", "asleep"),
        (two_rooms(), "extinguish", "not-alight"),
        (two_rooms(**ALIGHT), "extinguish", "already-rolled"),
        (strict(two_rooms(turn=Turn(steps=4), **ALIGHT)), "extinguish", "moved-too-far"),
        (two_rooms(), "done", "already-done"),
    ],
)
def test_an_empty_menu_has_its_reason(scene, verb, reason):
    assert why_nothing_to_offer(scene, PLAYER, verb).reason == reason
    assert why_nothing_to_offer(scene, THE_GM, verb).reason == "nothing-burns"


def test_a_situation_lists_the_others_by_need_and_the_dead_last():
    states = {"hp": -10}, {}, {"hp": 5}, CHOKING, ALIGHT, {"hp": -1}
    scene = with_people(two_rooms(), *(("C2", state) for state in states))
    assert [other.id for other in Situation(scene, PLAYER).others] == [7, 6, 5, 4, 3, 2]


def test_a_situation_knows_where_the_character_can_walk_by_opening_doors():
    situation = Situation(two_rooms(turn=Turn(steps=2)), PLAYER)
    assert situation.walkable == {*area("B2:H2"), OUTSIDE}
    assert situation.feet_moved_after([{"F2"}], [{"C2"}]) == 5 + 20 + 15
    assert (situation.can_get_to([{"A1"}, {"H2"}]), situation.can_get_to([{"A1"}])) == (True, False)
    assert Situation(corridor("A1"), PLAYER).nearby == {*area("A1:G1"), OUTSIDE}

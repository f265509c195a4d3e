import pytest

from rules import Refusal, light, plain_room, play_round, seeded
from rules.fire import (
    DOOR,
    Dousing,
    Sheet,
    Target,
    douse,
    join,
    kindle,
    move,
    place_objects,
    rebuild,
    remove_objects,
    revise,
    set_barriers,
    snuff,
)
from tests.rules.fire.scenes import BORIS, room, with_boris

SCENE = with_boris(room("straw", "C4"), "A1")
GIVEN_A_SQUARE = {
    "light": lambda at: light(SCENE, ["B2", at], seeded()),
    "lamp": lambda at: kindle(SCENE, [], [at], seeded()),
    "snuff": lambda at: snuff(SCENE, [at], seeded()),
    "place": lambda at: place_objects(SCENE, [at], "furniture", seeded()),
    "remove": lambda at: remove_objects(SCENE, [at], seeded()),
    "rebuild": lambda at: rebuild(SCENE, [at], "stone", seeded()),
    "join": lambda at: join(SCENE, 2, "Anna", Sheet(), at, seeded()),
    "revise": lambda at: revise(SCENE, BORIS, Sheet(), seeded(), at=at),
    "douse": lambda at: douse(SCENE, Dousing("water", at=at), seeded()),
    "move": lambda at: move(SCENE, BORIS, [[{at}]], seeded()),
}


def reason(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return caught.value.reason


@pytest.mark.parametrize("call", GIVEN_A_SQUARE.values(), ids=GIVEN_A_SQUARE)
def test_a_square_that_is_not_on_the_map_is_refused(call):
    assert {reason(call, at) for at in ("Z99", "A0", "C4^1")} == {"off-map"}
    assert {reason(call, at) for at in ("c4", "", "4C", "C4|D4", 7, (2, 3))} == {"not-a-square"}


@pytest.mark.parametrize("squares", [[], "C5"])
def test_squares_come_as_a_list_of_at_least_one(squares):
    assert reason(light, SCENE, squares, seeded()) == "no-places"


@pytest.mark.parametrize("edge", ["A1", "A1|C1", "B1|A1", "Y9|Z9", "|", None])
def test_an_edge_that_is_not_on_the_map_is_refused(edge):
    assert reason(set_barriers, SCENE, [edge], DOOR, seeded()) == "not-an-edge"


@pytest.mark.parametrize(
    "target",
    ["C5", Target("character", who=9), Target("character", "C5"), Target("place"), Target("roof", "C5")],
)
def test_a_malformed_target_is_refused(target):
    assert reason(play_round, SCENE, seeded(), [target]) == "not-a-target"


def test_a_target_off_the_map_is_out_of_reach():
    assert reason(play_round, SCENE, seeded(), [Target("place", "Z99")]) == "target-out-of-reach"


def test_a_plain_room_needs_whole_sides_and_a_known_material():
    assert {reason(plain_room, side, 3, "straw") for side in (0, -2, 2.5, "3", 10**6)} == {"room-size"}
    assert reason(plain_room, 3, 3, "cheese") == "not-a-material"


def test_kindling_nothing_leaves_the_scene_unlit():
    assert not kindle(room("straw"), [], [], seeded())[0].state.lit

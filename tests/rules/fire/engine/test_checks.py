import pytest

from rules import light, plain_room, play_round, seeded
from rules.fire.actions.building import Rebuild, SetBarriers
from rules.fire.actions.dousing import Douse
from rules.fire.actions.furnishing import Clear, PlaceObjects
from rules.fire.actions.joining import Join
from rules.fire.actions.lighting import Snuff, kindle
from rules.fire.actions.moving import Move
from rules.fire.actions.revising import Revise
from rules.fire.model.building import DOOR
from rules.fire.model.character import Sheet
from rules.fire.model.targets import Target
from tests.rules.fire.scenes import BORIS, by_gm, refusal_of, room, way, with_boris

SCENE = with_boris(room("straw", "C4"), "A1")
GIVEN_A_SQUARE = {
    "light": lambda at: light(SCENE, ["B2", at], seeded()),
    "lamp": lambda at: kindle(SCENE, [], [at], seeded()),
    "snuff": lambda at: by_gm(SCENE, Snuff([at]), seeded()),
    "place": lambda at: by_gm(SCENE, PlaceObjects([at], "furniture"), seeded()),
    "remove": lambda at: by_gm(SCENE, Clear([at]), seeded()),
    "rebuild": lambda at: by_gm(SCENE, Rebuild([at], "stone"), seeded()),
    "join": lambda at: by_gm(SCENE, Join(names={2: "Anna"}, sheet=Sheet(), place=[{at}]), seeded()),
    "revise": lambda at: by_gm(SCENE, Revise(sheet=Sheet(), at=at), seeded(), who=BORIS),
    "douse": lambda at: by_gm(SCENE, Douse("water", at=at), seeded()),
    "move": lambda at: by_gm(SCENE, Move(way(at)), seeded(), who=BORIS),
}


@pytest.mark.parametrize("call", GIVEN_A_SQUARE.values(), ids=GIVEN_A_SQUARE)
def test_a_square_that_is_not_on_the_map_is_refused(call):
    assert {refusal_of(call, at) for at in ("Z99", "A0", "C4^1")} == {"off-map"}
    assert {refusal_of(call, at) for at in ("c4", "", "4C", "C4|D4", 7, (2, 3))} == {"not-a-square"}


@pytest.mark.parametrize("squares", [[], "C5"])
def test_squares_come_as_a_list_of_at_least_one(squares):
    assert refusal_of(light, SCENE, squares, seeded()) == "no-places"


@pytest.mark.parametrize("edge", ["A1", "A1|C1", "B1|A1", "Y9|Z9", "|", None])
def test_an_edge_that_is_not_on_the_map_is_refused(edge):
    assert refusal_of(by_gm, SCENE, SetBarriers([edge], DOOR)) == "not-an-edge"


@pytest.mark.parametrize(
    "target",
    ["C5", Target("character", who=9), Target("character", "C5"), Target("place"), Target("roof", "C5")],
)
def test_a_malformed_target_is_refused(target):
    assert refusal_of(play_round, SCENE, seeded(), [target]) == "not-a-target"


def test_a_target_off_the_map_is_out_of_reach():
    assert refusal_of(play_round, SCENE, seeded(), [Target("place", "Z99")]) == "target-out-of-reach"


def test_a_plain_room_needs_whole_sides_and_a_known_material():
    assert {refusal_of(plain_room, side, 3, "straw") for side in (0, -2, 2.5, "3", 10**6)} == {"room-size"}
    assert refusal_of(plain_room, 3, 3, "cheese") == "not-a-material"


def test_kindling_nothing_leaves_the_scene_unlit():
    assert not kindle(room("straw"), [], [], seeded())[0].state.lit

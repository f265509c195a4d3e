"""Fire, smoke and people between one storey and the next."""

import pytest

from bot.maps.legend import plan_of
from rules.fire.engine.board import current_layout
from rules.fire.engine.falling import fall
from rules.fire.engine.routes import Routes
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.scene import holes_of
from rules.fire.queries.places import smoke_of
from rules.fire.queries.stall import stall_of
from rules.refusal import Refusal
from tests.rules.fire.scenes import BORIS, alight, boris, changed, only, tick, with_boris
from tests.scripted import scripted


def house(*storeys, lit=None):
    """One row of a text map for each storey, from the ground up."""
    scene = plan_of({level: [row] for level, row in enumerate(storeys)}).scene
    return alight(scene, lit.split()) if lit else scene


def nearly_spent(scene, square):
    """It burns out in the next round."""
    damage = {**scene.state.damage, square: scene.building.fuel(square).hp - 1}
    return changed(scene, damage=damage, rounds_burned={square: 19})


def test_the_floor_above_flames_is_especially_flammable_and_the_one_beside_is_not():
    scene = house("..", "..", lit="A1")
    above, beside = (only(ev.Scorched, tick(scene, at, d6=[6])[1])[0] for at in ("A1^1", "B1"))
    assert (above.shares, above.damage, beside.shares, beside.damage) == ((6,), 1, (3,), 0)
    assert stall_of(scene).most == 6


@pytest.mark.parametrize(
    ("storeys", "lit", "target"),
    [(("..", ":."), "A1", "A1^1"), (("..", ".."), "A1", "B1^1"), (("..", ".."), "A1^1", "A1")],
    ids=["a stone floor", "aslant", "down"],
)
def test_fire_does_not_reach(storeys, lit, target):
    with pytest.raises(Refusal, match="target-out-of-reach"):
        tick(house(*storeys, lit=lit), target)


def test_fire_goes_down_the_stairs():
    assert only(ev.Scorched, tick(house("^.", "..", lit="A1^1"), "A1", d6=[4])[1], at="A1", shares=(2,))


def test_a_creature_is_attacked_up_the_stairs_but_not_through_the_floor():
    on_stairs, on_floor = (with_boris(house(row, "..", lit="A1"), "A1^1", ac=30) for row in ("^.", ".."))
    assert only(ev.Attacked, tick(on_stairs, BORIS, d20=[2, 20])[1])
    with pytest.raises(Refusal, match="target-out-of-reach"):
        tick(on_floor, BORIS)


def test_a_ceiling_is_the_floor_above():
    building = house("::.", ".:t").building
    assert [building.fuel(at) and building.fuel(at).hardness for at in ("A1", "B1", "C1")] == [5, None, 0]
    assert [house("..", upper).building.room_of["A1"].can_collapse for upper in ("::", "tt")] == [False, True]


def test_smoke_rises_by_stairs_and_holes_as_five_feet_and_does_not_sink():
    assert smoke_of(house("^..", "...", lit="A1")) == {"A1", "B1", "A1^1"}
    assert smoke_of(house("^..", "...", lit="A1^1")) == {"A1^1", "B1^1"}
    whole = house("...", "...", lit="A1")
    assert smoke_of(changed(whole, gone=frozenset({"A1^1"}))) - smoke_of(whole) == {"A1^1"}
    for lit, stands, saves in ("A1", "A1^1", 1), ("A1^1", "A1", 0):
        _, events = tick(with_boris(house("^..", "...", lit=lit), stands), d6=1, d20=20)
        assert len(only(ev.Saved, events, against="smoke")) == saves


def test_a_floor_that_burns_out_is_a_hole_that_drops_its_embers_and_its_guest():
    scene = with_boris(nearly_spent(house("...", "...", lit="B1^1"), "B1^1"), "B1^1")
    scene, events = tick(scene, d6=[1, 4], d10=[7])
    assert only(ev.Holed, events) == [ev.Holed(1, ("B1^1",), ("B1",))]
    assert (holes_of(scene), dict(scene.state.burning), scene.hp("B1")) == ({"B1^1"}, {"B1": 7}, 5)
    assert (boris(scene).at, boris(scene).hp, only(ev.Fell, events)[0].feet) == ("B1", 96, 10)
    assert Routes(current_layout(scene), "A1^1", {}).to(["C1^1"]) is None


def test_a_fall_goes_on_to_the_first_whole_floor():
    scene = changed(house("_", ".", ".", lit="A1^2"), gone=frozenset({"A1^1"}))
    scene, _ = tick(with_boris(nearly_spent(scene, "A1^2"), "A1^2"), d6=[2, 3])
    assert (boris(scene).at, boris(scene).hp, scene.state.out) == ("A1", 95, True)


@pytest.mark.parametrize("storeys", [(".", ":", "t"), ("#", ".")], ids=["of stone", "on a thick wall"])
def test_a_floor_that_is_no_hole(storeys):
    scene, _ = tick(nearly_spent(house(*storeys, lit="A1^1"), "A1^1"), d6=1)
    assert "A1^1" in scene.state.gone and not holes_of(scene)


@pytest.mark.parametrize("burnt", ["A1", "A1^1"])
def test_stairs_are_gone_with_either_end(burnt):
    scene = house("^.", "..")
    assert Routes(current_layout(scene), "B1", {}).to(["B1^1"]) == ["A1", "A1^1", "B1^1"]
    assert Routes(current_layout(changed(scene, gone=frozenset({burnt}))), "B1", {}).to(["B1^1"]) is None


def test_a_ceiling_brings_down_the_floor_above_and_nothing_more():
    scene = house("....", "...:", "....", lit="A1 A1^1")
    scene = changed(scene, round=99, rounds_burned={"A1": 11, "A1^1": 11})
    scene = with_boris(with_boris(scene, "D1"), "C1^1", who=2, name="Anna")
    scene, events = tick(scene, d6=2, d20=2, d100=[20])
    assert holes_of(scene) == {"A1^1", "B1^1", "C1^1"} and list(scene.state.burning) == ["A1"]
    harm = [(hurt.who, hurt.cause, len(hurt.dice)) for hurt in only(ev.Hurt, events)]
    assert harm == [("Boris", "ceiling", 8), ("Anna", "fall", 1)]


@pytest.mark.parametrize(
    ("ground", "storeys", "check", "d20", "rolled"),
    [
        (".", 3, None, [], ["3d6"]),
        (".", 3, 4, [10], ["1d6 nonlethal", "2d6"]),
        (".", 3, 5, [10], ["1d6 nonlethal", "1d6"]),
        (".", 1, 14, [1], []),
        ("~", 2, 0, [], []),
        ("~", 3, None, [], ["1d3 nonlethal"]),
        ("~", 6, 0, [], ["2d3 nonlethal", "2d6"]),
    ],
)
def test_what_a_fall_deals(ground, storeys, check, d20, rolled):
    scene = with_boris(house("." + ground, *"." * storeys), f"A1^{storeys}")
    work = WorkingState(scene, scripted(d6=1, d3=1, d20=d20), scripted())
    fall(work, BORIS, f"B1^{storeys}", check=check)
    hurts = only(ev.Hurt, work.events)
    assert [f"{len(hurt.dice)}d{hurt.sides}" + " nonlethal" * (not hurt.lethal) for hurt in hurts] == rolled
    assert work.characters[BORIS].at == "B1" and work.dice.used_up


def test_a_burnt_floor_becomes_a_hole_once_the_thick_wall_under_it_has_gone():
    scene = house("=.", "..")
    assert not current_layout(changed(scene, gone=frozenset({"A1^1"}))).holes
    assert current_layout(changed(scene, gone=frozenset({"A1^1", "A1"}))).holes == {"A1^1"}

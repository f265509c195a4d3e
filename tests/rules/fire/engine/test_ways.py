"""Clear lines and routes on foot."""

from fractions import Fraction

import pytest

from rules.fire.actions.moving import Move
from rules.fire.engine.board import current_layout
from rules.fire.engine.routes import within_walk
from rules.fire.engine.sight import in_sight
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, ROCK, Barrier, Tile
from rules.fire.model.grid import OUTSIDE, position
from tests.rules.fire.scenes import (
    BORIS,
    area,
    by_gm,
    by_player,
    changed,
    drawn,
    field,
    only,
    refusal_of,
    storeys,
    way,
    with_boris,
)
from tests.scripted import scripted

WALL = Barrier("wall", "stone")


def crossed_by_the_line(start, end, square):
    """Whether the line between two squares' middles touches a third square, found by trying points along it."""
    start_x, start_y = position(start)
    end_x, end_y = position(end)
    x, y = position(square)
    points = (Fraction(part, 120) for part in range(121))
    return any(
        2 * max(abs(start_x + (end_x - start_x) * part - x), abs(start_y + (end_y - start_y) * part - y)) <= 1
        for part in points
    )


@pytest.mark.parametrize("pillar", ["C3", "D2", "E5"])
@pytest.mark.parametrize("start", ["A1", "F3", "B6"])
def test_a_pillar_hides_the_squares_whose_line_touches_it(start, pillar):
    layout = current_layout(field({pillar: ROCK}, "F6"))
    squares = area("A1:F6")
    expected = [end for end in squares if end == pillar or not crossed_by_the_line(start, end, pillar)]
    assert in_sight(layout, start, squares) == expected


def test_a_line_goes_up_the_stairs_or_a_hole_and_not_through_a_floor():
    scene = changed(storeys(["^::"], ["..."]), gone=frozenset({"C1^1"}))
    assert in_sight(current_layout(scene), "B1^1", area("A1:C1")) == ["A1", "C1"]


@pytest.mark.parametrize(
    ("state", "seen"),
    [
        ({}, set()),
        ({"open": frozenset({"D2|E2"})}, {"D2"}),
        ({"gone": frozenset({"B1"})}, {"B1", "B2"}),
        ({"gone": frozenset({"C2^1"})}, {"C2"}),
    ],
    ids=["shut", "an open door", "a gap in the wall", "a hole in the roof"],
)
def test_from_off_the_map_one_sees_in_only_through_a_gap(state, seen):
    scene = changed(storeys(["#=##", "#::+", "####"], ["", " ttt"]), **state)
    assert set(in_sight(current_layout(scene), OUTSIDE, ["B1", "B2", "C2", "D2"])) == seen


def route(scene, start, *squares):
    _, events = by_gm(with_boris(scene, start), Move(way(*squares)), scripted(d20=20), who=BORIS)
    return " ".join(only(ev.Moved, events)[0].route)


def test_a_route_goes_round_a_little_water_and_through_much():
    assert route(drawn("_~_", "___"), "A1", "C1") == "A1 B2 C1"
    assert route(drawn("_~_", "_#_", "_#_", "___"), "A1", "C1") == "A1 B1 C1"


def test_a_route_keeps_out_of_smoke_where_that_costs_nothing():
    assert route(drawn("_x__", "____", "____"), "A3", "D2") == "A3 B3 C3 D2"


def test_the_edge_of_the_map_is_no_short_cut():
    scene = with_boris(drawn("_#_"), "A1")
    assert refusal_of(by_player, scene, Move(way("C1"))) == "no-way"
    assert route(drawn("_#_"), "A1", OUTSIDE, "C1") == "A1 outside C1"


def test_stairs_that_lead_off_the_map_are_a_way_out_from_any_storey():
    scene = field({"B1^1": Tile("stone"), "C1^1": Tile("stone", stairs=True)})
    assert route(scene, "B1^1", OUTSIDE) == "B1^1 C1^1 outside"


def test_a_diagonal_step_opens_the_door_at_the_corner_that_it_cuts():
    scene = with_boris(field({}, barriers={"B1|B2": DOOR}), "A1")
    assert by_player(scene, Move(way("B2")))[0].state.open == {"B1|B2"}


def test_one_can_step_diagonally_between_two_holes():
    scene = changed(storeys(["::", "::"], ["..", ".."]), gone=frozenset({"B1^1", "A2^1"}))
    assert within_walk(current_layout(scene), "A1^1") == {"A1^1", "B2^1"}


def test_a_walk_of_so_many_feet_counts_stairs_as_ten_and_from_outside_begins_at_the_ways_in():
    layout = current_layout(storeys(["#####", "#^:::", "#####"], ["", " :::"]))
    assert within_walk(layout, "C2^1", 15) == {"B2^1", "C2^1", "D2^1", "B2"}
    assert within_walk(layout, OUTSIDE, 5) == {OUTSIDE, "E2", "D2"}

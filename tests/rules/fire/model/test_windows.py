"""A window goes when the walls on both sides of it have gone."""

import pytest

from rules.dice import DiceExpression
from rules.fire.actions.breaking import Break
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, WINDOW, Barrier
from rules.fire.model.grid import OUTSIDE
from rules.fire.queries.places import doors_of
from tests.rules.fire.scenes import (
    BORIS,
    alight,
    by_gm,
    changed,
    drawn,
    field,
    only,
    refusal_of,
    tick,
    with_boris,
)

TIMBER = Barrier("wall", "timber")
SMASH = DiceExpression((), 100)


def thin_wall(*barriers):
    """A wall from north to south between columns A and B, of these barriers from row 1 down."""
    edges = {f"A{row}|B{row}": barrier for row, barrier in enumerate(barriers, 1)}
    return with_boris(field({}, barriers=edges), "A1")


def smashed(scene, *places):
    for place in places:
        scene, _ = by_gm(scene, Break(place, SMASH), who=BORIS)
    return scene


def about_to_burn_out(scene, *squares):
    damage = {square: scene.building.fuel(square).hp - 1 for square in squares}
    return changed(alight(scene, list(squares)), damage=damage, rounds_burned=dict.fromkeys(squares, 19))


def test_a_window_goes_when_the_thick_walls_on_both_sides_burn_away():
    scene = with_boris(drawn("=%=", "___"), OUTSIDE)
    scene, _ = tick(about_to_burn_out(scene, "A1"), d6=1)
    assert doors_of(scene) == ["B0|B1"]
    scene, events = tick(about_to_burn_out(scene, "C1"), d6=1)
    assert only(ev.GaveWay, events) == [ev.GaveWay(2, "B0|B1", "window")]
    assert refusal_of(by_gm, scene, Break("B0|B1"), who=BORIS) == "nothing-to-break"


def test_a_window_goes_when_the_thick_walls_on_both_sides_are_broken():
    scene = smashed(with_boris(drawn("#=%=#", "#___#"), "C2"), "B1")
    assert doors_of(scene) == ["C0|C1"]
    assert doors_of(smashed(scene, "D1")) == []


def test_an_open_window_goes_with_its_thin_walls_and_is_no_longer_open():
    scene = smashed(changed(thin_wall(TIMBER, WINDOW, TIMBER), open=frozenset({"A2|B2"})), "A1|B1")
    assert doors_of(scene) == ["A2|B2"]
    scene = smashed(scene, "A3|B3")
    assert (doors_of(scene), scene.state.open) == ([], frozenset())


def test_a_row_of_windows_and_doors_is_held_by_the_walls_at_its_ends():
    scene = smashed(thin_wall(TIMBER, WINDOW, DOOR, WINDOW, TIMBER), "A1|B1")
    assert len(doors_of(scene)) == 3
    assert doors_of(smashed(scene, "A5|B5")) == ["A3|B3"]


def test_a_window_at_the_rim_of_the_map_has_only_one_wall():
    assert doors_of(smashed(thin_wall(WINDOW, TIMBER), "A2|B2")) == []


@pytest.mark.parametrize(("windows", "left"), [(5, []), (6, ["A1|B1"])])
def test_a_wall_holds_the_windows_within_five_squares(windows, left):
    wall = f"A{windows + 1}|B{windows + 1}"
    assert doors_of(smashed(thin_wall(*[WINDOW] * windows, TIMBER), wall)) == left

"""Places in words."""

import pytest

from rules.fire.model.grid import OUTSIDE
from rules.fire.queries.places import (
    floor_of,
    how_far,
    is_at_hand,
    place_to_light,
    places_beside,
    roof_of,
    spot_in,
    squares_called,
)
from tests.rules.fire.scenes import (
    alight,
    anna,
    area,
    boris,
    changed,
    drawn,
    field,
    room,
    storeys,
    with_anna,
    with_boris,
)


def called(row, word):
    return [" ".join(sorted(squares)) for squares in squares_called(drawn(row), word)]


@pytest.mark.parametrize(
    ("row", "word", "choices"),
    [
        ("x.~.~", "water", ["C1 E1"]),
        ("x..", "water", []),
        ("x  :", "outside", ["outside", "C1"]),
        ("x.x=", "fire", ["A1 C1"]),
        ("xxxx...", "smoke", ["F1", "E1 F1"]),
        ("#x..", "near", ["C1"]),
        ("x....~ ", "inside", ["E1", "C1 D1 E1", "B1 C1 D1 E1", "A1 B1 C1 D1 E1"]),
        ("t ", "inside", ["A1", "A1", "A1", "A1"]),
    ],
)
def test_a_word_stands_for_sets_of_squares_with_the_best_first(row, word, choices):
    assert called(row, word) == choices


def test_no_word_leads_into_a_secret_room_a_thick_wall_or_onto_a_roof():
    assert squares_called(changed(drawn("~#~"), secret=(frozenset({"C1"}),)), "water") == [{"A1"}]
    assert squares_called(alight(drawn(".="), "B1"), "fire") == []
    assert squares_called(storeys([":"], ["t"]), "inside")[-1] == {"A1"}


def test_the_floor_above_the_flames_is_not_near_them():
    assert squares_called(storeys(["x."], [".."]), "near") == [{"B1"}]


def test_to_be_with_someone_is_to_stand_beside_them_or_else_on_their_square():
    scene = with_anna(with_boris(drawn("x..#"), "C1"), OUTSIDE)
    assert places_beside(scene, boris(scene)) == [{"B1"}, {"B1"}, {"C1"}]
    assert places_beside(scene, anna(scene)) == [{OUTSIDE}]


def test_a_storey_as_a_place_is_its_rooms_or_all_of_a_roof():
    building = storeys([" :#:"], ["tt#"]).building
    assert (floor_of(building, 0), floor_of(building, 1)) == (["B1", "D1"], ["A1^1", "B1^1"])


def test_the_roof_is_a_top_storey_that_is_all_outdoors():
    assert roof_of(storeys(["::"], ["::"], ["t#"]).building) == 2
    assert roof_of(storeys(["::"], ["t:"]).building) is None
    assert roof_of(field({}).building) is None


@pytest.mark.parametrize(
    ("here", "there", "at_hand"),
    [
        ("A1", "C1", True),
        ("C1", "D1", False),
        ("E1", "E1", True),
        ("E1", "F1", True),
        ("D1", "F1", False),
        (OUTSIDE, OUTSIDE, False),
    ],
)
def test_at_hand_is_in_the_same_room_or_out_of_doors_beside(here, there, at_hand):
    scene = with_anna(with_boris(drawn(":::   "), here), there)
    assert is_at_hand(scene, boris(scene), anna(scene)) == at_hand


def test_a_newcomer_is_put_on_a_free_square_near_the_flames_and_near_the_ground():
    scene = with_boris(drawn("....x"), "D1")
    assert spot_in(scene, [set(area("A1:D1"))]) == "C1"
    assert spot_in(scene, [{"D1"}]) == "D1"
    assert spot_in(scene, [{"A1", OUTSIDE}]) == OUTSIDE
    assert spot_in(scene, [{"A1^-1", "A1^1", "A1^2"}]) == "A1^1"
    assert spot_in(room("stone"), [set(area("A1:E1"))]) == "C1"


def test_nearness_puts_the_same_storey_first_and_measures_an_edge_by_both_its_sides():
    places = ["A1^1", "H1", "C1", "B1|C1", "B1"]
    assert sorted(places, key=lambda place: how_far("A1", place)) == ["B1", "B1|C1", "C1", "H1", "A1^1"]


@pytest.mark.parametrize(
    ("scene", "place"),
    [
        (room("straw", size=(5, 5)), "C3:D4"),
        (drawn("..d.s"), "E1"),
        (drawn("d...."), "A1"),
        (drawn("=#."), "C1"),
        (storeys(["."], ["s"]), "A1"),
        (drawn("s+s", "s#s"), "A1"),
    ],
    ids=[
        "the middle",
        "the softest",
        "the most flammable",
        "a floor",
        "the ground",
        "no block across a wall",
    ],
)
def test_the_place_to_light_is(scene, place):
    assert place_to_light(scene) == place

"""Squares, shapes on the grid, and the wind's directions."""

import pytest

from rules.fire.model.areas import circle, cone
from rules.fire.model.grid import (
    LARGEST_MAP,
    MOST_SQUARES,
    MOST_STOREYS,
    beside,
    block_round,
    middle,
    position,
    rectangle,
)
from rules.fire.model.wind import Wind
from tests.rules.fire.scenes import area


def test_a_square_has_four_beside_it_and_eight_round_it():
    assert beside("C3") == ("C2", "B3", "D3", "C4")
    assert sorted(block_round("C3")) == sorted(area("B2:D4"))


def test_a_rectangle_is_in_reading_order_whichever_corner_comes_first():
    assert list(rectangle("C3", "B2")) == ["B2", "C2", "B3", "C3"]


def test_the_middle_is_the_square_nearest_the_centre():
    assert middle(area("B2:F6")) == "D4"
    assert middle(["A1", "B1", "J1"]) == "B1"


def test_a_circle_counts_diagonals_5_10_5_and_stops_at_the_first_row_and_column():
    assert circle("A1", 10) == ("A1", "B1", "C1", "A2", "B2", "C2", "A3", "B3")
    assert set(circle("E5", 10)) == set(area("C3:G7")) - {"C3", "G3", "C7", "G7"}


@pytest.mark.parametrize(
    ("towards", "squares"),
    [("D3", "D2 D3 D4"), ("C2", "B2 C2 D2"), ("B4", "B3 B4 C4"), ("D2", "C2 D2 D3"), ("E4", "D3 D4")],
)
def test_a_cone_faces_its_aim_even_if_that_is_the_next_square(towards, squares):
    assert cone("C3", towards, 5) == squares.split()


@pytest.mark.parametrize(
    ("source", "blows_to"),
    [
        ("north", "B3"),
        ("northeast", "A3"),
        ("east", "A2"),
        ("southeast", "A1"),
        ("south", "B1"),
        ("southwest", "C1"),
        ("west", "C2"),
        ("northwest", "C3"),
    ],
)
def test_a_wind_blows_away_from_its_source(source, blows_to):
    east, south = Wind("moderate", source).heading
    x, y = position("B2")
    assert (x + east, y + south) == position(blows_to)


def test_a_map_is_at_most_100_squares_a_side_with_8_storeys_and_20000_squares():
    assert (LARGEST_MAP, MOST_STOREYS, MOST_SQUARES) == (100, 8, 20_000)

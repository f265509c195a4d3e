"""The lines under a text map that name its rooms."""

import pytest

from bot.maps.reading import read_map
from rules.refusal import Refusal
from tests.bot.maps.samples import MILL

HOUSE = "#####\n#.#.#\n#.+.#\n#####\n"


def names_at(text, *squares):
    building = read_map(text.encode()).scene.building
    return [building.name_at(square) for square in squares]


def test_a_square_names_its_whole_room_and_a_rectangle_the_ground():
    assert names_at(MILL, "C4", "E2", "C2^1", "F2^1", "J6", "M1") == [
        "Grain store", "Millroom", "Office", "", "Yard", "",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "line",
    [
        "Office: B2",
        "Office:b2",
        " Office : B2. ",
        "- Office: B2",
        '"Office: B2",,,',
        "Office: В2",
        "Office: A1:B4",
    ],
)
def test_ordinary_spellings_read_alike(line):
    assert names_at(f"{HOUSE}\n{line}\n\n", "B3", "D2") == ["Office", ""]


def test_names_between_the_grids_are_of_the_grid_above():
    text = f"{HOUSE}Shop: B2\nupstairs\n{HOUSE}Attic: B2\n"
    assert names_at(text, "B2", "B2^1") == ["Shop", "Attic"]


def test_a_rectangle_round_a_house_names_only_the_ground():
    text = "#####  :\n#.#.#\n#.+.#\n#####\nYard: A1:G4"
    assert names_at(text, "B2", "D2", "G3") == ["", "", "Yard"]


def test_a_yard_that_is_named_beyond_the_drawing_is_added_to_it():
    building = read_map(f"{HOUSE}Yard: F1:J6".encode()).scene.building
    assert (building.width, building.height, building.name_at("J6"), building.name_at("A6")) == (
        10,
        6,
        "Yard",
        "",
    )


def test_a_title_with_a_colon_is_still_a_title():
    assert read_map(f"Chapter two: B2\n{HOUSE}".encode()).name == "Chapter two: B2"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("Office: A1", "map-name-in-wall"),
        ("Office: B2 by the stairs", "map-name-line"),
        ("Office: Z9", "off-map"),
        ("Yard: F1:ZZ9999", "map-too-big"),
        ("Office: B2 upstairs", "no-storey"),
        ("Office: B2\nShop: B3", "map-named-twice"),
        ("outside: B2", "room-name-is-place"),
        (": B2", "name-empty"),
        ("Office: B2\n" * 101, "map-too-detailed"),
    ],
)
def test_a_line_that_cannot_be_meant_is_refused_for_its_cause(lines, reason):
    with pytest.raises(Refusal) as refused:
        read_map((HOUSE + lines).encode())
    assert refused.value.reason == reason

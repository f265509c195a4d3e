import pytest

from bot.maps.reading import read_map
from rules import Refusal, seeded
from rules.fire.actions.movement import move
from rules.fire.queries.places import squares_called
from tests.bot.maps.samples import read
from tests.rules.fire.scenes import with_boris

HUT = "#####\n#so.+\n#x...\n ==~"


def test_a_text_map():
    plan = read_map(HUT.encode())
    building = plan.scene.building
    assert (building.width, building.height, plan.lit, list(building.barriers)) == (5, 4, ("B3",), ["E2|F2"])
    assert [building.tiles[square].material for square in ("A1", "B2", "C2", "D2", "A4", "B4", "D4", "E4")] == [
        "stone", "straw", "oil", "plank", "earth", "timber", "water", "earth",
    ]  # fmt: skip


def separated(separator):
    return "\n".join(separator.join(row) for row in HUT.split("\n"))


@pytest.mark.parametrize(
    "saved",
    [
        *(HUT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        f"Хижина\r\n{HUT}".replace("o", "о").replace("x", "х").replace("...", "…").encode("cp1251"),
        *(HUT.replace("\n", end).encode() for end in ("\r\n", "\r", "  \n", "\n\n", "\t\n")),
        f"\n\n# The old hut\n\n```text\n{HUT.upper()}\n```\n".encode(),
        "".join(f"    {row}\n" for row in HUT.split("\n")).encode(),
        *(separated(separator).encode() for separator in (" ", "\t", ",", ";", ", ")),
        b",A,B,C,D,E\n"
        + "".join(f"{n},{row}\n" for n, row in enumerate(separated(",").split("\n"), 1)).encode(),
        ("The hut,,,,\n,,,,\n" + separated(",").replace("\n", "\n    \n", 1) + "\n,,,,").encode(),
        separated(",").replace(" ", "").replace("=", '"="').encode(),
    ],
)
def test_a_text_map_as_people_save_it_reads_the_same(saved):
    assert read_map(saved).scene == read_map(HUT.encode()).scene


def test_a_row_of_spaces_is_a_yard_and_a_title_is_the_name():
    plan = read_map("Два дома;;;\n   \nsss\n   \nsss\n   ".encode())
    assert (plan.name, plan.scene.building.height, plan.scene.building.tiles["A2"].outdoors) == (
        "Два дома",
        3,
        True,
    )


def test_the_stairs_are_the_way_out_of_a_cellar_and_rooms_of_one_name_are_numbered():
    rooms = [{"name": "Cellar", "cells": [{"i": 0, "j": j}]} for j in (0, 1)]
    scene = read(
        {
            "floors": [
                {"level": -1, "rooms": rooms, "stairs": [{"cell": {"i": 0, "j": 1}, "dir": "n", "up": True}]}
            ]
        },
        -1,
    ).scene
    assert [room.name for room in scene.building.rooms] == ["Cellar", "Cellar 2"]
    _, (moved, _) = move(with_boris(scene, "E3"), 1, [squares_called(scene, "outside")], seeded())
    assert moved.route == ("E3", "D2", "outside")


def test_an_unknown_character_is_refused_with_its_row_and_column():
    with pytest.raises(Refusal) as caught:
        read_map(b"Title\nss?s\nssss")
    assert caught.value.facts == {"text": "?", "row": 2, "column": 3}

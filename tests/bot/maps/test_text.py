import pytest

from bot.cards.fire import note_lines
from bot.cards.refusal import refusal_card
from bot.maps.reading import read_map
from bot.wording import words
from rules import Refusal, seeded
from rules.fire.actions.moving import Move
from rules.fire.model.materials import FUELS
from tests.bot.maps.samples import read, saved
from tests.rules.fire.scenes import by_gm, with_boris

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
    "file",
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
def test_a_text_map_as_people_save_it_reads_the_same(file):
    assert read_map(file).scene == read_map(HUT.encode()).scene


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
    _, (moved, _) = by_gm(with_boris(scene, "E3"), Move("outside"), seeded(), who=1)
    assert moved.route == ("E3", "D2", "outside")


def test_an_unknown_character_is_refused_with_its_row_and_column():
    with pytest.raises(Refusal) as caught:
        read_map(b"Title\nss?s\nssss")
    assert caught.value.facts == {"text": "?", "row": 2, "column": 3}


GROUND_FLOOR, UPSTAIRS, CELLAR = " ==%=\n =^x+\n =..=\n~====", " ====\n =.s%\n ====", "  ##\n #^:#\n  ##"
HOUSE = f"{GROUND_FLOOR}\nupstairs\n{UPSTAIRS}\nroof\n tttt\n t::t\ncellar\n{CELLAR}"


def test_a_text_map_of_several_storeys():
    plan = read_map(HOUSE.encode())
    building = plan.scene.building
    assert (building.storeys, plan.name, [note.key for note in plan.notes]) == (
        [-1, 0, 1, 2],
        "",
        ["outdoors"],
    )
    assert [square for square, tile in building.tiles.items() if tile.up] == ["C2", "C2^-1"]
    assert {edge: it.kind for edge, it in building.barriers.items()} == {
        "D0|D1": "window", "E2|F2": "door", "E2^1|F2^1": "window",
    }  # fmt: skip
    assert "A1^1" not in building.tiles
    assert (building.tiles["B1^2"].material, building.tiles["C2^2"].outdoors) == ("thatch", True)


def in_cells(text, separator):
    rows = text.split("\n")
    return "\n".join(row + separator * 4 if row.isalpha() else separator.join(row) for row in rows)


@pytest.mark.parametrize(
    "file",
    [
        f"The mill\n\nGround floor:\n{HOUSE}".replace("upstairs", "\n== Floor 1 ==\n"),
        f"1 этаж\n{HOUSE}".replace("upstairs", "2 этаж")
        .replace("roof", "Крыша")
        .replace("cellar", "-1 этаж"),
        f"Cellar\n{CELLAR}\n-- ground --\n" + HOUSE.partition("\ncellar")[0],
        "".join(f"    {row}\r\n" for row in HOUSE.upper().split("\n")),
        *(in_cells(HOUSE, separator) for separator in " \t,;"),
        "The mill,,,,\n,,,,\n" + in_cells(HOUSE, ","),
    ],
)
def test_storeys_as_people_head_them_read_the_same(file):
    assert read_map(file.encode()).scene == read_map(HOUSE.encode()).scene


def test_a_row_of_yard_above_every_storey_keeps_them_in_line():
    building = read_map(b"    \n^.\nupstairs\n    \n..").scene.building
    assert building.above("A2") == "A2^1"


@pytest.mark.parametrize("title", ["Food", "Cellar", "Roof", "The inn", "Loft", "Тот дом"])
def test_a_line_above_a_lone_grid_is_its_title(title):
    plan = read_map(f"{title}\n{HUT}".encode())
    assert (plan.name, plan.scene) == (title, read_map(HUT.encode()).scene)


def test_what_a_spreadsheet_adds_is_neither_title_nor_row():
    plan, clean = saved("title_rows.csv"), read_map(b"#####\n#sdf#\n#xd.+\n#so.#\n#####")
    assert (plan.name, plan.scene) == ("Old mill", clean.scene)
    assert read_map(f"sep=;\n{separated(';')}".encode()).name == ""


def test_a_stone_floor_burns_overhead_and_a_firebreak_does_not():
    building = read_map(b"s:s_s").scene.building
    assert (building.fuel("B1"), building.fuel("D1")) == (FUELS["plank"], None)


def tower(storeys, grid):
    return "\n".join(f"floor {level}\n{grid}" for level in range(storeys))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("rows-eaten.txt", "map-character"),
        ("rogue-x-walls.txt", "map-legend-walls"),
        ("donjon-no-doors.tsv", "map-legend-floor"),
        ("space-floor.txt", "map-legend-space"),
        (f"WWGGGW\n{HUT}", "map-character"),
        (f"food\n{HUT}", "map-title-or-row"),
        ("s^s", "map-stairs"),
        ("s^s\nupstairs\ns#s", "map-stairs"),
        ("sss\nfloor 2\nsss", "map-storey-missing"),
        ("upstairs\nsss\ncellar\nsss", "map-storey-missing"),
        ("sss\nupstairs\nsss\nfloor 1\nsss", "map-storey-twice"),
        ("sss\nupstairs\nroof\nttt", "map-storey-empty"),
        pytest.param(tower(9, "s"), "map-storeys", id="nine storeys"),
        pytest.param(tower(3, ("s" * 100 + "\n") * 67), "map-squares", id="20,100 squares"),
    ],
)
def test_a_text_map_that_would_be_misread_is_refused(text, reason):
    with pytest.raises(Refusal, match=f"^{reason}$") as caught:
        saved(text) if text.endswith((".txt", ".tsv")) else read_map(text.encode())
    assert all("{" not in refusal_card(caught.value, words(language)).content for language in ("en", "ru"))


def test_a_map_at_both_limits_is_read():
    building = read_map(tower(8, ("s" * 50 + "\n") * 50).encode()).scene.building
    assert (len(building.storeys), len(building.tiles)) == (8, 20_000)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("#####\n#. .#\n#####", "courtyard"),
        ("###\n###", "only-walls"),
        (".....\n.###.\n.#s#.\n.#+#.\n.....", "plank-yard"),
        ("ooo\no.o\nooo", "oil-walls"),
        ("##D#\n#..#\n####", "boards-for-door"),
        ("..T.", "thatch-on-the-ground"),
        ("ss\nupstairs\nss", "no-stairs"),
        ("^s\nupstairs\nsss", "overhang"),
    ],
)
def test_a_sign_that_may_mean_something_else_is_questioned(text, doubt):
    notes = [note for note in read_map(text.encode()).notes if note.key != "outdoors"]
    assert [note.key for note in notes] == [doubt]
    assert all(note_lines(notes, words(language)) for language in ("en", "ru"))


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("  ###\n  #.#\n  ###", {"indent": 2}),
        ("     \n     \n ###\n #.#\n ###", {"indent": 1, "blank-top": 2}),
        ("Hut\n\n###\n#.#\n ##", {}),
        (" ,#,#\n ,.,#", {}),
    ],
)
def test_a_yard_that_is_taken_for_a_margin_is_noted(text, noted):
    notes = read_map(text.encode()).notes
    assert {note.key: note.facts["count"] for note in notes if note.key in ("indent", "blank-top")} == noted

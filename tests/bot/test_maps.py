import json
from base64 import b64encode
from io import BytesIO
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.cards.refusal import refusal_card
from bot.maps import art
from bot.maps.builtin import SceneName, builtin
from bot.maps.export import write_export
from bot.maps.plan import Plan
from bot.maps.reading import read_map
from bot.pictures.frame import frame_on
from bot.pictures.map import fire_map
from bot.wording import words
from rules import Refusal, play_round, seeded
from rules.fire.actions.dousing import douse
from rules.fire.actions.movement import move
from rules.fire.model.scene import Dousing
from rules.fire.model.summary import Summary, continued
from rules.fire.queries.places import squares_called
from tests.rules.fire.scenes import alight, ticks, with_boris

HUT = "#####\n#so.+\n#x...\n ==~"


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def png(size=(40, 30)):
    file = BytesIO()
    Image.new("RGBA", size, (0, 0, 255, 255)).save(file, "PNG")
    return b64encode(file.getvalue()).decode()


# Cropped from (10, 20): one room of B1:C2, with a slanting east wall and a door in its south wall.
UVTT = {
    "format": 0.3,
    "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 10},
    "line_of_sight": [
        points((12, 22), (13.2, 22), (12.9, 18), (11, 18), (11, 22)),
        points((50, 50), (60, 50)),
    ],
    "portals": [{"position": {"x": 11.5, "y": 22}, "bounds": points((11, 22), (12, 22)), "closed": True}],
    "image": png(),
}
DWELLING = {
    "floors": [
        {
            "level": 0,
            "rooms": [{"name": "Kitchen", "cells": [{"i": 3, "j": 5}]}, {"cells": [{"i": 3, "j": 6}]}],
            "doors": [{"edge": {"cell": {"i": 3, "j": 5}, "dir": "e"}, "type": "DOORWAY"}],
            "windows": [{"cell": {"i": 3, "j": 6}, "dir": "n"}],
        },
        {"level": -1, "rooms": [{"name": "Cellar", "cells": [{"i": 3, "j": 5}]}]},
    ],
    "exit": {"cell": {"i": 3, "j": 5}, "dir": "s"},
}
DUNGEON = {
    "rects": [
        {"x": -5, "y": -5, "w": 5, "h": 5, "rotunda": True},
        *({"x": x, "y": -3, "w": 1, "h": 1} for x in range(4)),
    ],
    "doors": [{"x": x, "y": -3, "dir": {"x": 1, "y": 0}, "type": kind} for x, kind in enumerate((1, 9, 6))],
    "water": [{"x": -3, "y": -3}],
    "notes": [{"text": "The key is under the altar"}],
}


def played():
    scene = with_boris(alight(builtin("tavern").scene, "C3:D4"), "H7", hp=40)
    scene, _ = douse(scene, Dousing("water", by=1), seeded(), repeat=True)
    scene, events = ticks(scene, 4, d6=3, d10=5, d20=9, d100=50)
    return Plan(scene, name="Inn", story=continued(Summary(), events), players={1: 2**60})


EXPORT = json.loads(write_export(played()))


def read(document, floor=None):
    return read_map(json.dumps(document).encode(), floor)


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


def test_universal_vtt_walls_fall_between_the_centres_they_pass():
    plan = read(UVTT)
    building = plan.scene.building
    assert {edge: barrier.kind for edge, barrier in building.barriers.items()} == {
        **dict.fromkeys(["A1|B1", "A2|B2", "C1|D1", "C2|D2", "C2|C3"], "wall"),
        "B2|B3": "door",
    }
    assert [room.squares for room in building.rooms] == [("B1", "C1", "B2", "C2")]
    assert not plan.lit


def test_the_art_lies_under_the_picture():
    plan = read(UVTT)
    frame = frame_on(plan.scene.building)
    red, green, blue = fire_map(plan.scene, plan.art, frame, words("en")).getpixel(
        tuple(map(int, frame.centre("D3")))
    )
    assert blue > 240 > 50 > max(red, green)


def test_a_universal_vtt_map_with_no_walls_is_one_room():
    plan = read({"resolution": UVTT["resolution"], "image": ""})
    assert (len(plan.scene.building.rooms[0].squares), plan.art) == (12, None)


def test_art_that_is_too_large_is_left_out_with_a_note(monkeypatch):
    monkeypatch.setattr(art, "MOST_PIXELS", 1000)
    plan = read(UVTT)
    assert (plan.art, plan.notes[-1].key) == (None, "art-too-big")


def test_a_dwellings_cell_is_two_squares_by_two():
    scene = read(DWELLING).scene
    assert [(room.name, room.squares) for room in scene.building.rooms] == [
        ("Kitchen", ("B2", "C2", "B3", "C3")),
        ("", ("D2", "E2", "D3", "E3")),
    ]
    openings = {
        edge: barrier.kind for edge, barrier in scene.building.barriers.items() if barrier.kind != "wall"
    }
    assert (openings, scene.state.open) == ({"C2|D2": "door", "D1|D2": "window", "B3|B4": "door"}, {"C2|D2"})
    assert read(DWELLING, floor=-1).scene.building.rooms[0].name == "Cellar"


def test_a_dungeon_keeps_its_secrets():
    plan = read(DUNGEON)
    tiles = plan.scene.building.tiles
    assert list(plan.scene.building.barriers) == ["G4|H4"]
    assert [tiles[square].solid for square in ("B2", "C2", "H4", "I4")] == [True, False, False, True]
    assert tiles["D4"].material == "water"
    assert [note.facts for note in plan.notes if note.secret] == [{"squares": "I4"}]
    assert b"altar" not in msgspec.json.encode(plan)


@pytest.mark.parametrize("document", [UVTT, DWELLING, DUNGEON, EXPORT])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_people_save_it_reads_the_same(document, encoding):
    saved = (
        "// my map\r\n```json\r\n"
        + json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n")
        + "\r\n```\r\n"
    )
    assert read_map(saved.encode(encoding)).scene == read(document).scene


def test_an_export_comes_back_whole_and_its_art_unchanged():
    plan = msgspec.structs.replace(played(), art=art.read_art(png(), 14, 12))
    assert read_map(write_export(plan)) == plan


def edited(**state):
    return EXPORT | {"state": EXPORT["state"] | state}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (json.dumps(UVTT)[:200], "map-truncated"),
        ('{"name": "package", "version": 1}', "map-other-json"),
        ("[1, 2]", "map-other-json"),
        (b"\x89PNG\r\n", "map-picture"),
        (b"PK\x03\x04\x14\x00\x08" + bytes(range(40, 240)), "map-binary"),
        ("", "map-empty"),
        ("s" * 101, "map-too-big"),
        ("s\n" * 101, "map-too-big"),
        ('{"rects":' + "[" * 100_000, "map-nested"),
        ('{"rects":[' + "0," * 2_000_000 + "0]}", "map-too-detailed"),
        (UVTT | {"image": "not base64!"}, "map-base64"),
        (UVTT | {"image": png()[:60]}, "map-art"),
        (UVTT | {"line_of_sight": [points((0, 0), (float("nan"), 1))]}, "map-json"),
        (UVTT | {"line_of_sight": [points((0, 0), ("nan", 1))]}, "map-field"),
        (UVTT | {"line_of_sight": [points((0, 0), (1e300, 1))]}, "map-field"),
        (UVTT | {"line_of_sight": [points((-999, -999), (999, 999)) * 2000]}, "map-too-detailed"),
        (UVTT | {"resolution": {"map_size": {"x": 101, "y": 3}}}, "map-too-big"),
        ({"rects": [{"x": 0, "y": 0, "w": 9999, "h": 9999}]}, "map-too-big"),
        ({"floors": DWELLING["floors"][1:]}, "map-floor"),
        (EXPORT | {"strayfire": 2}, "export-newer"),
        (edited(hp=9999), "export-unsound"),
        (edited(burning={"A1": 5}), "export-unsound"),
        (edited(gone=["ZZ999"]), "export-unsound"),
        (edited(round=-1), "export-unsound"),
        (edited(characters=EXPORT["state"]["characters"] * 2), "export-unsound"),
        (edited(bucket_lines=[{"agent": "water", "count": 10**7}]), "export-unsound"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith(("map-", "export-")) else "",
)
def test_a_bad_file_is_refused_by_its_cause(data, reason):
    data = json.dumps(data) if isinstance(data, dict) else data
    with pytest.raises(Refusal, match=f"^{reason}$"):
        read_map(data.encode() if isinstance(data, str) else data)


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield from paths(value[key], (*path, key))


def playable_or_refused(data):
    try:
        plan = read_map(data)
    except Refusal as refusal:
        return refusal_card(refusal, words("ru")).content
    scene = alight(plan.scene, plan.lit) if plan.lit else plan.scene
    if scene.state.lit and not scene.state.over:
        scene, _ = play_round(scene, seeded())
    return (
        frame_on(scene.building).size
        if len(scene.building.tiles) > 400
        else fire_map(scene, plan.art, frame_on(scene.building), words("en"))
    )


ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        1,
        7,
        99,
        10**9,
        10**30,
        -0.5,
        "",
        "A1",
        "B2|C2",
        "|",
        "outside",
        "x" * 99,
        "stone",
        [],
        [[]],
        {},
        {"x": 1},
    ]
)


@pytest.mark.parametrize(
    "document", [UVTT, DWELLING, DUNGEON, EXPORT], ids=["uvtt", "dwelling", "dungeon", "export"]
)
@given(data=st.data())
def test_any_edit_of_a_json_map_is_playable_or_refused(document, data):
    copy = target = json.loads(json.dumps(document))
    *way, last = data.draw(
        st.sampled_from([path for path in paths(document) if path and path[0] != "barriers"])
    )
    for key in way:
        target = target[key]
    value = data.draw(ODD_VALUES)
    if isinstance(target, dict) and isinstance(value, str) and data.draw(st.booleans()):
        target[value] = target.pop(last)
    else:
        target[last] = value
    assert playable_or_refused(json.dumps(copy).encode())


@given(st.one_of(st.binary(max_size=40), st.text('#=+.dsofx:~ \n\n\t,;"`{…', max_size=40).map(str.encode)))
def test_any_text_is_playable_or_refused(data):
    assert playable_or_refused(data)


@pytest.mark.parametrize("name", get_args(SceneName))
def test_every_room_of_a_built_in_scene_has_a_name_and_a_way_out(name):
    scene = builtin(name).scene
    for room in scene.building.rooms:
        assert words("ru").has(f"room.{room.name}")
        after, _ = move(
            with_boris(scene, room.squares[0]),
            1,
            [squares_called(scene, "outside")],
            seeded(),
            open_doors=True,
        )
        assert after.state.characters[0].at == "outside"

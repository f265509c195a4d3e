import msgspec
import pytest
from msgspec.structs import replace

from rules import Refusal, seeded
from rules.fire.actions.moving import Move
from rules.fire.model import events as ev
from tests.bot.maps.samples import DUNGEON, DWELLING, read, saved
from tests.rules.fire.scenes import by_gm, only, with_boris


def test_a_dwellings_cell_is_two_squares_by_two():
    scene = read(DWELLING, floor=0).scene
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


def cell(i, j):
    return {"i": i, "j": j}


def house(levels):
    """Two rooms on each level, and a flight that changes corner from one level to the next but one."""

    def storey(level):
        stairs = [{"cell": cell(level // 2 % 2, 0), "dir": "n", "up": True}] * (level < levels[-1])
        stairs += [{"cell": cell((level - 1) // 2 % 2, 0), "dir": "e", "up": False}] * (level > levels[0])
        rooms = [
            {"name": "Stairhall", "cells": [cell(0, 0), cell(1, 0)]},
            {"name": "Bedroom", "cells": [cell(0, 1), cell(1, 1)][: 1 if level > 2 else 2]},
        ]
        door = {"edge": {"cell": cell(0, 1), "dir": "w"}} | ({"type": "REGULAR"} if level % 2 else {})
        return {"level": level, "rooms": rooms, "doors": [door], "stairs": stairs}

    return {"floors": [storey(level) for level in levels], "exit": {"cell": cell(1, 1), "dir": "s"}}


def way_out(scene, square):
    there = with_boris(scene, square)
    _, events = by_gm(there, Move("outside"), seeded(), who=1)
    return only(ev.Moved, events)[0].route


def test_a_house_of_six_storeys_loads_whole_with_a_way_out_of_every_room():
    plan = read(house(range(-1, 5)))
    building = plan.scene.building
    assert (building.storeys, len({room.name for room in building.rooms})) == ([-1, 0, 1, 2, 3, 4], 12)
    for room in building.rooms:
        route = way_out(plan.scene, room.squares[-1])
        assert route[-1] == "outside" and "D6" in route
    ground = read(house(range(-1, 5)), floor=0).scene.building
    assert {at: replace(building.tiles[at], up=False) for at in ground.tiles} == ground.tiles


def test_a_house_of_nine_storeys_is_read_only_one_at_a_time():
    with pytest.raises(Refusal, match="map-storeys"):
        read(house(range(-1, 8)))
    assert read(house(range(-1, 8)), floor=7).scene.building.storeys == [0]


def test_a_door_of_no_type_is_open_and_a_lone_storey_is_left_by_the_stairs_down():
    assert saved("three-storeys.json").scene.state.open == {"E2|F2"}
    assert way_out(saved("three-storeys.json", floor=1).scene, "G3")[-2:] == ("B2", "outside")


def test_a_spiral_joins_the_storeys_and_a_null_door_is_no_wall():
    building = saved("spiral-and-null-door.json").scene.building
    assert [square for square, tile in building.tiles.items() if tile.up] == ["F2"]
    assert not {"E2|F2", "E3|F3", "E2^1|F2^1"} & building.barriers.keys()
    assert saved("spiral-and-null-door.json", floor=1).scene.building.tiles["F2"].stairs


def test_storeys_with_no_stairs_between_them_get_a_ladder_and_a_note():
    plan = read(DWELLING)
    assert plan.scene.building.tiles["B2^-1"].up
    assert [note.facts for note in plan.notes if note.key == "ladder"] == [{"at": "B2", "floor": -1}]

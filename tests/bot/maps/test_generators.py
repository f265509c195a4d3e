import msgspec

from tests.bot.maps.samples import DUNGEON, DWELLING, read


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

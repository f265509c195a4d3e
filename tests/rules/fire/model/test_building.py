import pytest

from bot.maps.builtin import builtin
from rules.fire.actions.building import Rebuild, SetBarriers
from rules.fire.actions.editing import Figures
from rules.fire.engine.board import current_layout
from rules.fire.model.building import DOOR, WINDOW, Barrier, Building, Tile
from rules.fire.model.grid import column_name, feet, position, square_at, steps_between
from rules.fire.model.materials import FUELS, OBJECT_FUELS, Fuel
from rules.fire.queries.places import smoke_of
from tests.rules.fire.scenes import alight, by_gm, changed, drawn, room


def test_the_table_of_materials():
    assert {
        name: (fuel.hardness, fuel.hp, fuel.flammable) for name, fuel in (FUELS | OBJECT_FUELS).items()
    } == {
        "straw": (0, 10, True),
        "oil": (0, 10, True),
        "thatch": (0, 10, True),
        "torch": (0, 10, True),
        "arrow": (0, 10, True),
        "spill": (0, 2, True),
        "dry": (5, 10, True),
        "plank": (5, 10, False),
        "timber": (5, 60, False),
        "door": (5, 15, False),
        "furniture": (5, 15, False),
        "lamp": (0, 15, True),
    }


@pytest.mark.parametrize(
    ("floor", "wall", "ceiling", "weakest"),
    [
        ("timber", "stone", "plank", "plank"),
        ("stone", "timber", "stone", "timber"),
        ("plank", "dry", "plank", "dry"),
        ("dry", "timber", "straw", "straw"),
        ("stone", "iron", "stone", None),
        ("water", "timber", "plank", None),
    ],
)
def test_a_square_burns_as_its_weakest_part(floor, wall, ceiling, weakest):
    building = Building(1, 1, {"A1": Tile(floor, ceiling=ceiling)}, {"A1|B1": Barrier("wall", wall)})
    assert building.fuel("A1") == FUELS.get(weakest)


def test_a_plain_room_is_of_one_material_throughout():
    assert room("timber").hp("C3") == 60


def test_a_ceiling_is_planks_only_over_a_floor_that_can_burn():
    scene = drawn("s:#::", "::+::", "::#::")
    assert [each.ceiling for each in scene.building.rooms] == ["plank", "stone"]
    assert (scene.hp("B1"), scene.hp("D1")) == (10, 0)


def test_a_doorstep_does_not_roof_a_stone_hall_with_planks():
    assert [each.ceiling for each in drawn("::+::").building.rooms] == ["stone", "stone"]


def test_a_ships_deck_is_no_room():
    assert [each.name for each in builtin("ship").scene.building.rooms] == ["cabin"]


@pytest.mark.parametrize("barrier", [Barrier("wall", "stone"), DOOR, WINDOW])
def test_a_barrier_stops_everything_round_its_ends_too(barrier):
    scene, _ = by_gm(room("straw", "B2"), SetBarriers(["B2|C2"], barrier))
    assert set(current_layout(scene).touching("B2")) == {"A1", "B1", "A2", "A3", "B3"}
    assert smoke_of(scene) == {"A1", "B1", "A2", "B2", "A3", "B3"}


def test_an_open_door_lets_smoke_through_but_still_bounds_the_room():
    shut = alight(drawn("#.#", "#+#", "#.#"), "B2")
    assert len(shut.building.rooms) == 2
    assert "B3" not in smoke_of(shut)
    assert "B3" in smoke_of(changed(shut, open=frozenset({"B2|B3"})))


@pytest.mark.parametrize(
    ("burning", "last"), [("A1", "B"), ("A1:A4", "C"), ("A1:A9", "D"), ("A1:B8", "F"), ("A1:D9", "I")]
)
def test_smoke_reaches_five_feet_further_with_each_size(burning, last):
    assert max(square[0] for square in smoke_of(room("straw", burning))) == last


def test_diagonals_count_five_ten_five():
    assert [feet(steps_between("A1", square)) for square in ("B2", "C3", "D4", "D2")] == [5, 15, 20, 15]
    assert {"C3", "D3"} <= smoke_of(room("straw", "A1:B2")) and "D4" not in smoke_of(room("straw", "A1:B2"))


def test_columns_go_on_past_z():
    assert [column_name(x) for x in (0, 25, 26, 99)] == ["A", "Z", "AA", "CV"]
    assert all(position(square_at(x, 3)) == (x, 3) for x in range(-1, 101))


def test_the_gm_can_give_a_square_other_figures():
    scene, _ = by_gm(room("plank"), Rebuild(["A1"], None, figures=Figures(hp=30, flammable=True)))
    assert scene.building.fuel("A1") == Fuel(5, 30, True)


def test_stone_laid_by_the_gm_is_a_firebreak_even_under_planks():
    scene, _ = by_gm(room("plank", "A1:B1"), Rebuild(["B1"], "stone"))
    assert (scene.hp("B1"), list(scene.state.burning)) == (0, ["A1"])

from random import Random

import pytest
from msgspec.structs import replace

from bot.maps.builtin import builtin
from rules import Scene, light, plain_room, play_round, seeded
from rules.fire.actions.joining import Join
from rules.fire.actions.lighting import kindle
from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.routes import Routes
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, Building, Tile
from rules.fire.model.character import Sheet
from rules.fire.model.grid import by_distance, edges_of, nearest, position, rectangle, square_at, storey_of
from rules.fire.model.memo import SQUARES_KEPT, once_per_building
from rules.fire.model.scene import Dousing
from rules.fire.queries.forecast import one_future
from rules.fire.queries.places import reach_of, smoke_of
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import by_gm, changed, only, room, ticks, with_boris


def house():
    """Straw throughout: a ground floor of 3×3, a cellar of one square, and a loft of three with a door."""
    others = dict.fromkeys(["B2^-1", "A1^1", "B1^1", "C1^1"], Tile("straw"))
    return Scene(Building(3, 3, {**plain_room(3, 3, "straw").tiles, **others}, {"B1^1|C1^1": DOOR}))


def busy(name):
    dice = seeded(name)
    scene, _ = kindle(builtin(name).scene, builtin(name).lit, builtin(name).lit[:1], dice)
    scene, _ = by_gm(
        scene,
        Join(names={1: "Boris"}, sheet=Sheet(hp=60, armor="metal"), place=[{builtin(name).lit[0]}]),
        dice,
    )
    return changed(scene, bucket_lines=(Dousing("water", 1),))


def test_a_square_off_the_ground_is_named_by_its_storey():
    assert (square_at(2, 3, -1), position("C4^-1"), storey_of("C4^-1")) == ("C4^-1", (2, 3), -1)
    assert "C4^1|D4^1" in edges_of("C4^1")
    assert list(rectangle("A1^2", "B1^2")) == ["A1^2", "B1^2"]


def test_each_storey_has_its_own_rooms_reach_and_smoke():
    scene, _ = light(house(), ["B1^1"], seeded())
    assert [each.squares[0] for each in scene.building.rooms] == ["B2^-1", "A1", "A1^1", "C1^1"]
    assert reach_of(scene) == {"A1^1", "B1^1", "B1^1|C1^1"}
    assert smoke_of(scene) == {"A1^1", "B1^1"}
    assert one_future(scene, 20, seeded()).caught >= {"A1^1", "B1^1"}


def test_the_rim_of_an_upper_storey_is_no_way_out():
    layout = current_layout(house())
    assert Routes(layout, "A1^1", {}).to({"outside"}) is None
    assert Routes(layout, "A1", {}).to({"outside"}) == ["outside"]


def test_smoke_does_not_wrap_round_the_map():
    assert smoke_of(room("straw", "C2", size=(3, 3))) == set(rectangle("B1", "C3"))


@pytest.mark.parametrize("name", ["tavern", "barn", "ship"])
def test_what_a_long_tick_keeps_up_is_what_each_round_would_work_out_afresh(name):
    scene, told = busy(name), ()
    (end, events), _ = play_rounds(scene, seeded, 150, nonstop=True)
    while scene.state.round < end.state.round:
        scene, more = play_round(scene, seeded(scene.state.round + 1))
        told += more
    assert (scene.state, told) == (end.state, events)
    assert end.state.gone


def test_a_forecast_run_falls_as_the_told_rounds_do():
    scene, dice = busy("tavern"), seeded()
    (end, _), _ = play_rounds(scene, lambda _: dice, 40, nonstop=True)
    future = one_future(scene, 40, seeded())
    assert future.squares == len(end.state.burning) > 0
    assert future.caught >= set(end.state.burning)


def test_a_building_is_compiled_once_and_carries_nothing_of_it():
    building = plain_room(3, 3, "straw")
    assert board_of(building) is board_of(building)
    assert not hasattr(building, "__dict__")


def test_only_the_latest_buildings_are_remembered():
    answer = once_per_building(lambda _: object())
    first, *later = [replace(plain_room(1, 1, "dry"), tiles=range(SQUARES_KEPT // 3)) for _ in range(4)]
    kept = answer(first)
    answer(later[0])
    assert answer(first) is kept
    for building in later:
        answer(building)
    assert answer(first) is not kept


def test_the_nearest_few_are_those_that_sorting_all_would_give():
    lots, squares = Random(1), list(rectangle("A1", "AD30"))
    for _ in range(60):
        among, start = set(lots.sample(squares, lots.choice([30, 300, 800]))), lots.choice(squares)
        count = lots.choice([1, 5, 40])
        assert nearest(among, start, count) == by_distance(among, start)[:count]


def test_beams_fall_though_the_rooms_have_been_worked_out_afresh():
    scene = with_boris(room("timber", "A1"), "E4")
    scene, _ = ticks(scene, 8, d6=1)
    for _ in range(7):  # these push the building's survey out of its cache, but not its board
        assert plain_room(100, 100, "stone").storeys == [0]
    assert only(ev.BeamRolled, ticks(scene, 3, d6=1, d100=99)[1])

from statistics import median

import pytest

from benchmarks.scenes import first_round, on, second_house
from bot.maps.builtin import builtin
from bot.parsing.places import read_squares
from bot.wording import words
from rules.fire.model.grid import position, sides_of, square_at, storey_of


def test_the_inn_burns_upstairs_but_leaves_time_for_a_rescue():
    rounds = [first_round("inn", on(1), seed, 30) for seed in range(15)]
    assert None not in rounds and 15 <= median(rounds) <= 25


def test_the_wind_takes_the_fire_to_a_second_house():
    rounds = [first_round("street", second_house, seed, 100) for seed in range(10)]
    assert rounds.count(None) <= 2


def test_the_inn_has_two_flights_down_and_windows_over_the_pond():
    building = builtin("inn").scene.building
    feet = [square for square, tile in building.tiles.items() if tile.up and storey_of(square) == 0]
    assert [building.room_of[square].name for square in feet] == ["kitchen", "hall"]
    windows = [edge for edge, it in building.barriers.items() if it.kind == "window" and "^1" in edge]
    under = [building.tiles[square_at(*position(side))] for edge in windows for side in sides_of(edge)]
    assert [tile.material for tile in under].count("water") == 4


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", ["inn", "street"])
def test_each_room_answers_to_the_name_that_cards_give_it(name, language):
    scene, say = builtin(name).scene, words(language)
    for room in scene.building.rooms:
        assert say.has(f"in-room.{room.name}")
        assert set(read_squares(say(f"room.{room.name}"), scene)) == set(room.squares)

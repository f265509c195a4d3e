"""Seeded fires, played from end to end."""

from statistics import median
from typing import get_args

import pytest

from bot.maps.builtin import SceneName, builtin
from rules import light, play_round, seeded
from rules.fire.actions.building import SetBarriers
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier
from rules.fire.model.events import Summary
from rules.fire.model.grid import position
from rules.fire.model.summary import summary_after
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import by_gm, drawn, only, room


def started(name, seed):
    return light(builtin(name).scene, builtin(name).lit, seeded(seed))[0]


def to_the_end(scene, seed):
    (scene, events), halt = play_rounds(scene, lambda round: seeded(seed, round), 5000, nonstop=True)
    assert halt == "out"
    return scene, events


def test_the_tavern_keeps_its_pace_and_every_fire_ends():
    sizes = [
        [event.squares for event in only(ev.Measured, to_the_end(started("tavern", seed), seed)[1])]
        for seed in range(50)
    ]
    at_8, at_20, at_100 = (median((run + [0] * 100)[round - 1] for run in sizes) for round in (8, 20, 100))
    assert at_8 >= 4 and at_20 >= 9 and at_100 > 0


@pytest.mark.parametrize("name", get_args(SceneName))
def test_squares_only_ever_lose(name):
    scene, dice = started(name, 1), seeded(name)
    places = [*scene.building.tiles, *scene.building.barriers]
    while not scene.state.over:
        before, (scene, _) = scene, play_round(scene, dice)
        assert all(scene.hp(place) <= before.hp(place) for place in places)
        assert before.state.gone <= scene.state.gone and not scene.state.gone.intersection(
            scene.state.burning
        )
        assert 0 <= scene.state.hp <= scene.state.max_hp
    assert len(scene.state.gone) > 10


@pytest.mark.parametrize("seed", range(10))
def test_nothing_crosses_a_stone_wall(seed):
    thin, _ = by_gm(
        room("straw", "A1:B2", (8, 4)),
        SetBarriers([f"D{n}|E{n}" for n in range(1, 5)], Barrier("wall", "stone")),
        seeded(),
    )
    slanting = drawn("xx#sssss", "xxs#ssss", "ssss#sss", "sssss#ss")
    for scene, beyond in ((thin, lambda x, y: x > 3), (slanting, lambda x, y: x > y + 2)):
        after, _ = to_the_end(scene, seed)
        assert len(after.state.gone) > 8
        assert not [
            square for square in (*after.state.gone, *after.state.damage) if beyond(*position(square))
        ]


def test_the_storys_counts_of_squares_add_up():
    end, events = to_the_end(started("barn", 1), 1)
    story = summary_after(Summary(), events)
    assert 1 + story.caught == story.burnt_out == sum("|" not in place for place in end.state.gone)


def test_ten_rounds_at_once_are_ten_rounds_one_by_one():
    start = stepped = started("tavern", 3)
    for round in range(1, 11):
        stepped, _ = play_round(stepped, seeded(3, round))
    assert play_rounds(start, lambda round: seeded(3, round), 10)[0][0] == stepped
    assert start == started("tavern", 3)

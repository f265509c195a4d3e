"""Advice to the GM must work when it is followed."""

import pytest

from bot.cards.fire_status import standing_lines
from bot.wording import words
from rules import seeded
from rules.fire import Summary, continued, place_objects, place_to_light, play_rounds, rebuild, stall_of
from tests.rules.fire.scenes import alight, drawn, room
from tests.scripted import scripted


@pytest.mark.parametrize(
    "scene", [room("dry", size=size) for size in ((12, 4), (1, 1), (9, 1))] + [drawn("~~~", "~~s")]
)
def test_the_place_to_light_is_on_the_map_and_burns(scene):
    assert alight(scene, place_to_light(scene)).state.burning


def test_a_map_of_stone_has_no_place_to_light():
    assert place_to_light(room("stone")) is None


@pytest.mark.parametrize("floor", ["plank", "stone"])
def test_a_lamp_amid_straw_needs_straw_under_it(floor):
    def caught(scene):
        (_, events), _ = play_rounds(scene, seeded, 30)
        return continued(Summary(), events).ever_caught

    scene, _ = rebuild(room("straw"), ["C3"], floor, scripted())
    scene, _ = place_objects(scene, ["C3"], "lamp", scripted(), alight=True)
    assert stall_of(scene).objects_only and not caught(scene)
    assert "its own square" in standing_lines(scene, words("en"))[0]
    assert caught(rebuild(scene, ["C3"], "straw", scripted())[0])

"""Advice to the GM must work when it is followed."""

import pytest

from bot.cards.fire_status import standing_lines
from bot.wording import words
from rules import seeded
from rules.fire.actions.building import Rebuild
from rules.fire.model.events import Summary
from rules.fire.model.summary import summary_after
from rules.fire.queries.places import place_to_light
from rules.fire.queries.stall import stall_of
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import alight, by_gm, drawn, room, with_object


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
        return summary_after(Summary(), events).ever_caught

    scene, _ = by_gm(room("straw"), Rebuild(["C3"], floor))
    scene = with_object(scene, "C3", "lamp", alight=True)
    assert stall_of(scene).objects_only and not caught(scene)
    assert "its own square" in standing_lines(scene, words("en"))[0]
    assert caught(by_gm(scene, Rebuild(["C3"], "straw"))[0])

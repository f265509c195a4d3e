import json

import msgspec
import pytest

from bot.maps import art
from bot.maps.builtin import builtin
from bot.maps.export import write_export
from bot.maps.plan import Plan
from bot.maps.reading import read_map
from rules import Refusal
from rules.fire.model.events import Summary
from rules.fire.model.scene import fires_of
from rules.fire.model.wind import Wind
from tests.bot.maps.samples import played, png, read
from tests.rules.fire.scenes import alight, ticks


def test_an_export_comes_back_whole_and_its_art_unchanged():
    plan = msgspec.structs.replace(played(), art=art.read_art(png(), 14, 12))
    assert read_map(write_export(plan)) == plan


def test_an_export_of_one_storey_has_the_keys_that_the_first_release_reads():
    assert list(json.loads(write_export(played()))) == [
        "strayfire", "name", "tiles", "rows", "barriers", "state", "story", "players", "art",
    ]  # fmt: skip


def burning_street():
    scene = alight(builtin("street").scene, ["C3", "C3^1", "K9", "L9", "L10"])
    return Plan(ticks(scene, 3, d6=3, d10=5, d20=9, d100=50)[0], summary=Summary())


def test_an_export_keeps_every_storey_every_fire_and_the_wind():
    plan = burning_street()
    back = read_map(write_export(plan))
    assert back == plan and len(fires_of(back.scene)) == 2
    assert (back.scene.building.storeys, back.scene.state.wind) == ([0, 1], Wind("strong", "west"))


@pytest.mark.parametrize(
    ("levels", "reason"),
    [([0], "export-unsound"), ([2], "map-storey-missing"), (range(1, 9), "map-storeys")],
)
def test_an_export_whose_storeys_were_changed_is_refused(levels, reason):
    file = json.loads(write_export(burning_street()))
    with pytest.raises(Refusal, match=reason):
        read(file | {"storeys": [file["storeys"][0] | {"floor": level} for level in levels]})

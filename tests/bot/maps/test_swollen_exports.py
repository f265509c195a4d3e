"""An export that was edited to hold more than play makes."""

import json

import pytest
from msgspec.structs import replace

from bot.cards.refusal import refusal_card
from bot.maps.export import read_export, write_export
from bot.maps.plan import Plan
from bot.maps.validation import check_counts
from bot.wording import words
from rules import Refusal
from rules.fire.model import events as ev
from rules.fire.model.building import Building, Tile
from rules.fire.model.grid import square_at
from rules.fire.model.scene import Dousing, Object, Scene, State
from tests.bot.maps.samples import played

MANY = range(1, 30_001)


def full_of_objects(storeys):
    squares = [square_at(x, y, z) for z in range(storeys) for y in range(100) for x in range(100)]
    building = Building(100, 100, dict.fromkeys(squares, Tile("timber")))
    return Scene(building, State(objects=dict.fromkeys(squares, (Object("lamp"),) * 10)))


@pytest.mark.parametrize(
    "edit",
    [
        {"story": {"people": {n: {"name": "Guest"} for n in MANY}}},
        {"story": {"unseen": {n: {"name": "Guest"} for n in MANY}}},
        {"strayfire": 1, "story": {"rescuers": {f"Guest {n}": "Boris" for n in MANY}}},
    ],
    ids=["people", "unseen", "rescuers"],
)
def test_a_crowded_story_is_refused_with_its_cause(edit):
    with pytest.raises(Refusal, match="export-too-many") as refused:
        read_export(json.dumps(json.loads(write_export(played())) | edit).encode())
    assert "people in its story" in refusal_card(refused.value, words("en")).content
    assert "людей" in refusal_card(refused.value, words("ru")).content


def test_objects_are_refused_beyond_what_any_release_could_place():
    check_counts(full_of_objects(storeys=1), ev.Summary())
    with pytest.raises(Refusal, match="export-too-many") as refused:
        read_export(write_export(Plan(full_of_objects(storeys=2))))
    assert (refused.value.facts["what"], refused.value.facts["count"]) == ("objects", 200_000)


@pytest.mark.parametrize("what", ["sizes", "ceilings", "lines"])
def test_every_other_list_is_limited_too(what):
    scene, story = played().scene, ev.Summary()
    if what == "lines":
        scene = replace(scene, state=replace(scene.state, bucket_lines=(Dousing("water"),) * 50_000))
    else:
        story = ev.Summary(**{what: [None] * 50_000})
    with pytest.raises(Refusal) as refused:
        check_counts(scene, story)
    assert refused.value.facts["what"] == what

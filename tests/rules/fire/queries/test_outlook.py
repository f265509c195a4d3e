"""What the outlook announces is what the rounds then bring."""

import pytest

from rules.fire.model import events as ev
from rules.fire.queries.outlook import CollapseOutlook, Hazard, collapse_outlook, hazards_ahead
from rules.fire.queries.places import smoke_of
from tests.rules.fire.scenes import boris, changed, only, room, ticks, with_boris


@pytest.mark.parametrize(("at", "peril"), [("C1", "extreme_heat"), ("L10", "severe_heat")])
def test_the_heat_comes_in_the_round_and_at_the_dc_announced(at, peril):
    scene = with_boris(changed(room("timber", "A1:B2"), collapse="off"), at, hp=5000, ac=99)
    scene, _ = ticks(scene, 3, d6=1, d20=19)
    ahead = {hazard.kind: hazard for hazard in hazards_ahead(scene, boris(scene), smoke_of(scene))}
    _, events = ticks(scene, ahead["heat"].rounds, d6=1, d20=19)
    (save,) = only(ev.Saved, events, against=peril)
    assert (save.round, save.dc) == (3 + ahead["heat"].rounds, ahead["heat"].dc)
    if peril == "extreme_heat":
        assert only(ev.Hurt, events, cause="hot_air")[0].round == 3 + ahead["hot_air"].rounds
        assert only(ev.Saved, events, against="smoke")[0].dc == ahead["smoke"].dc == 18


def test_flames_await_the_burning_and_nothing_awaits_the_dead():
    for state, expected in (
        ({"alight_since": 0}, [Hazard("burning", 15)]),
        ({"alight_since": 0, "hp": -10}, []),
    ):
        scene = with_boris(room("timber"), "C1", state=state)
        assert hazards_ahead(scene, boris(scene), set()) == expected


def test_collapse_goes_from_soon_to_beams_to_the_ceiling():
    scene = room("timber", "A1:B2")
    assert collapse_outlook(scene) == CollapseOutlook("soon", rounds=10)
    scene, _ = ticks(scene, 10, d6=1)
    rooms = tuple(scene.building.rooms)
    assert collapse_outlook(scene) == CollapseOutlook("beams", rooms, 90)
    assert collapse_outlook(changed(scene, round=99)) == CollapseOutlook("ceiling", rooms)
    assert collapse_outlook(changed(scene, round=99, collapse="beams")) == CollapseOutlook("beams", rooms)
    assert collapse_outlook(changed(scene, collapse="off")) is None

"""Seeded fires with characters must fall as at commit d290af1, which recorded `fixtures/v2/fires.json.xz`."""

import json

import msgspec
import pytest

from bot.maps.builtin import builtin
from rules import Scene, State, play_round, seeded
from rules.fire.model import events as ev
from tests.recordings import check_first_difference, comparable_state, difference
from tests.released import V2, frozen
from tests.rules.fire.scenes import changed

FIRES = frozen(V2 / "fires.json")

# The fires that a mended fault has changed: {fire: (the first round that differs, "which fault")}.
# The closing state counts as one more round.
WINDOW = "a window goes with the walls on both sides of it"
MENDED = {
    "tavern collapse": (88, WINDOW),
    "inn party": (63, WINDOW),
    "inn collapse": (72, WINDOW),
    "street party": (50, WINDOW),
    "street collapse": (59, WINDOW),
}
# Leaving aside the windows themselves, only this fire differs: a spark leaves by the gap at A4|B4.
CHANGED_BY_THE_GAP = {"street party": (55, WINDOW)}


def as_json(value):
    return json.loads(msgspec.json.encode(value, order="deterministic"))


def is_lost_window(event):
    return isinstance(event, ev.GaveWay) and event.barrier == "window"


def first_difference(name, *, but_for_windows=False):
    """The first round that differs from the recording, as {its number: what differs}; empty if none does."""
    fire = FIRES[name]
    scene = Scene(builtin(fire["scene"]).scene.building, msgspec.convert(fire["opening"], State))
    dice = seeded(name)
    windows = set()
    for number, recorded in enumerate(fire["rounds"], 1):
        scene, events = play_round(scene, dice)
        if but_for_windows:
            windows.update(event.at for event in events if is_lost_window(event))
            events = [event for event in events if not is_lost_window(event)]
        if report := difference(as_json(events), recorded, "events"):
            return {number: f"round {number} differs {report}"}
    scene = changed(scene, gone=scene.state.gone - windows)
    if report := difference(comparable_state(as_json(scene.state)), comparable_state(fire["state"]), "state"):
        return {len(fire["rounds"]) + 1: f"the closing state differs {report}"}
    return {}


@pytest.mark.parametrize("name", FIRES)
def test_a_seeded_fire_falls_as_recorded(name):
    check_first_difference(first_difference(name), MENDED.get(name))


@pytest.mark.parametrize("name", MENDED)
def test_a_lost_window_changes_nothing_else_until_something_passes_through_its_gap(name):
    check_first_difference(first_difference(name, but_for_windows=True), CHANGED_BY_THE_GAP.get(name))


def test_only_recorded_fires_are_listed_as_mended():
    assert MENDED.keys() <= FIRES.keys()

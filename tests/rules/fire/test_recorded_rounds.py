"""Seeded fires with characters must fall as at commit d290af1, which recorded `fixtures/v2/fires.json.xz`."""

import json

import msgspec
import pytest

from bot.maps.builtin import builtin
from rules import Scene, State, play_round, seeded
from tests.recordings import check_first_difference, comparable_state, difference
from tests.released import V2, frozen

FIRES = frozen(V2 / "fires.json")

# The fires that a mended fault has changed: {fire: (the first round that differs, "which fault")}.
# The closing state counts as one more round.
MENDED = {}


def as_json(value):
    return json.loads(msgspec.json.encode(value, order="deterministic"))


def first_difference(name):
    """The first round that differs from the recording, as {its number: what differs}; empty if none does."""
    fire = FIRES[name]
    scene = Scene(builtin(fire["scene"]).scene.building, msgspec.convert(fire["opening"], State))
    dice = seeded(name)
    for number, recorded in enumerate(fire["rounds"], 1):
        scene, events = play_round(scene, dice)
        if report := difference(as_json(events), recorded, "events"):
            return {number: f"round {number} differs {report}"}
    if report := difference(comparable_state(as_json(scene.state)), comparable_state(fire["state"]), "state"):
        return {len(fire["rounds"]) + 1: f"the closing state differs {report}"}
    return {}


@pytest.mark.parametrize("name", FIRES)
def test_a_seeded_fire_falls_as_recorded(name):
    check_first_difference(first_difference(name), MENDED.get(name))


def test_only_recorded_fires_are_listed_as_mended():
    assert MENDED.keys() <= FIRES.keys()

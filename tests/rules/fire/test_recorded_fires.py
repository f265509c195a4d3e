"""Seeded fires must fall as they fell at commit 0c3e0f1, which recorded `fires.json.xz` with these same steps."""

import json
import lzma
from functools import cache
from pathlib import Path

import msgspec
import pytest

from bot.maps.builtin import builtin
from rules import Scene, light, plain_room, play_round, seeded
from rules.fire.actions.characters import join
from rules.fire.model.character import Character, Item, Sheet
from rules.fire.queries.places import spot_in, squares_called
from tests.compatibility import holds

RECORDING = Path(__file__).parents[2] / "fixtures" / "v1" / "fires.json.xz"
SCENES = ("tavern", "barn", "warehouse", "ship", "library", "keep")
PARTY = {
    "near": Sheet(hp=300, ac=16, fortitude=8, armor="metal", gear=(Item("cloak"), Item("bow", 5))),
    "fire": Sheet(hp=40, reflex=3, resistance=2),
    "smoke": Sheet(hp=12),
    "inside": Sheet(hp=90, armor="heavy", survival=2),
}
FIRES = [
    *(f"{scene} {seed} {company}" for scene in SCENES for seed in (1, 2) for company in ("alone", "party")),
    *(f"{material} {seed} alone" for material in ("straw", "dry", "plank", "timber") for seed in (1, 2)),
]


def played(fire):
    where, seed, company = fire.split()
    dice = seeded(where, seed)
    if where in SCENES:
        scene, events = light(builtin(where).scene, builtin(where).lit, dice)
    else:
        scene, events = light(Scene(plain_room(12, 10, where)), [a + b for a in "CDE" for b in "345"], dice)
    for who, (place, sheet) in enumerate(PARTY.items() if company == "party" else (), 1):
        at = spot_in(scene, squares_called(scene, place))
        scene, more = join(scene, who, f"Walker {who}", sheet, at, dice)
        events += more
    while scene.state.round < 240 and not scene.state.over:
        scene, more = play_round(scene, dice)
        events += more
    return json.loads(msgspec.json.encode({"events": events, "state": scene.state}, order="deterministic"))


@cache
def recorded():
    return json.loads(lzma.decompress(RECORDING.read_bytes()))


@pytest.mark.parametrize("fire", FIRES)
def test_a_seeded_fire_falls_as_recorded(fire, monkeypatch):
    # The recording is older than the penalties of the helpless. With that one rule off, all of it must still hold.
    monkeypatch.setattr(Character, "helpless", False)
    now, then = played(fire), recorded()[fire]
    for new, old in zip(now["events"], then["events"], strict=True):
        assert holds(new, old), (new, old)
    assert holds(now["state"], then["state"])

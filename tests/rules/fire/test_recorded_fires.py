"""Seeded fires must fall as they fell at commit 0c3e0f1, which recorded `fires.json.xz` with these same steps."""

import json
import lzma
from functools import cache
from itertools import filterfalse
from pathlib import Path

import msgspec
import pytest

from bot.maps.builtin import builtin
from rules import Scene, light, plain_room, play_round, seeded
from rules.fire.actions.joining import Join
from rules.fire.model.character import Item, Sheet
from rules.fire.queries.places import spot_in, squares_called
from tests.compatibility import holds
from tests.rules.fire.scenes import by_gm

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

# The first release had no penalties for the helpless. Each fire differs from their first roll: its round, and who.
HELPLESS_FROM = {
    "tavern 1 party": (3, "Walker 3"),
    "tavern 2 party": (5, "Walker 3"),
    "barn 1 party": (5, "Walker 3"),
    "barn 2 party": (6, "Walker 3"),
    "warehouse 1 party": (4, "Walker 3"),
    "warehouse 2 party": (10, "Walker 2"),
    "ship 1 party": (8, "Walker 2"),
    "ship 2 party": (10, "Walker 2"),
    "library 1 party": (11, "Walker 2"),
    "library 2 party": (9, "Walker 2"),
    "keep 1 party": (6, "Walker 3"),
    "keep 2 party": (10, "Walker 2"),
}
# It also left a window standing when the walls on both sides had gone. Nothing else in these fires differs.
LOST_WINDOWS = {"tavern 1 alone": ["F1|F2", "A6|B6"], "tavern 2 alone": ["A6|B6", "F1|F2", "K1|K2"]}


def played(fire):
    where, seed, company = fire.split()
    dice = seeded(where, seed)
    if where in SCENES:
        scene, events = light(builtin(where).scene, builtin(where).lit, dice)
    else:
        scene, events = light(Scene(plain_room(12, 10, where)), [a + b for a in "CDE" for b in "345"], dice)
    for who, (place, sheet) in enumerate(PARTY.items() if company == "party" else (), 1):
        at = spot_in(scene, squares_called(scene, place))
        scene, more = by_gm(scene, Join(names={who: f"Walker {who}"}, sheet=sheet, place=[{at}]), dice)
        events += more
    while scene.state.round < 240 and not scene.state.over:
        scene, more = play_round(scene, dice)
        events += more
    return json.loads(msgspec.json.encode({"events": events, "state": scene.state}, order="deterministic"))


@cache
def recorded():
    return json.loads(lzma.decompress(RECORDING.read_bytes()))


def is_lost_window(event):
    return event["event"] == "gave_way" and event["barrier"] == "window"


@pytest.mark.parametrize("fire", [fire for fire in FIRES if fire not in HELPLESS_FROM])
def test_a_seeded_fire_falls_as_recorded_but_for_the_windows_that_go_with_their_walls(fire):
    now = played(fire)
    then = recorded()[fire]
    windows = [event["at"] for event in now["events"] if is_lost_window(event)]
    assert windows == LOST_WINDOWS.get(fire, [])

    for new, old in zip(filterfalse(is_lost_window, now["events"]), then["events"], strict=True):
        assert holds(new, old), (new, old)
    for window in windows:
        now["state"]["gone"].remove(window)
    assert holds(now["state"], then["state"])


@pytest.mark.parametrize("fire", HELPLESS_FROM)
def test_a_seeded_fire_falls_as_recorded_until_someone_helpless_is_at_minus_five(fire):
    pairs = zip(played(fire)["events"], recorded()[fire]["events"], strict=False)
    new, old = next((new, old) for new, old in pairs if not holds(new, old))
    assert (new["round"], new["who"]) == HELPLESS_FROM[fire]
    assert (new["event"], new["who"], new["die"]) == (old["event"], old["who"], old["die"])
    figure = "ac" if new["event"] == "attacked" else "bonus"
    assert new[figure] == old[figure] - 5

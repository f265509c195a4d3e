"""A replay is held against the states that the same fire really went through."""

import pytest

from bot.maps.builtin import builtin
from rules import play_round, seeded
from rules.fire.actions.building import Rebuild
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.editing import Figures
from rules.fire.actions.furnishing import Clear, DropLamps, PlaceObjects
from rules.fire.actions.joining import Join, Leave
from rules.fire.actions.lighting import Snuff, light
from rules.fire.actions.moving import Move
from rules.fire.actions.revising import Revise
from rules.fire.model.character import Sheet
from rules.fire.queries.places import doors_of, spot_in, squares_called
from rules.fire.queries.replay import replay
from tests.rules.fire.scenes import by_gm, way


def in_a_picture(state):
    objects = {
        at: sorted((thing.kind, thing.alight) for thing in things) for at, things in state.objects.items()
    }
    people = [(who.name, who.at, who.hp, who.nonlethal, who.health, who.alight) for who in state.characters]
    return state.round, state.hp, dict(state.burning), state.gone, state.open, state.fallen, objects, people


def meddle(scene, dice):
    """What the table does after a round, if anything."""
    state, tiles = scene.state, scene.building.tiles
    floor = [at for at in sorted(tiles) if not tiles[at].solid and tiles[at].material != "water"]
    burnt = sorted(state.gone.intersection(tiles))
    match state.round:
        case 1 | 2 | 3:
            at = spot_in(scene, squares_called(scene, ("fire", "near", "smoke")[state.round - 1]))
            return by_gm(
                scene,
                Join(names={state.round: f"Walker {state.round}"}, sheet=Sheet(hp=40), place=[{at}]),
                dice,
            )
        case 4:
            return by_gm(scene, Move(way(floor[0])), dice, who=3)
        case 5:
            return by_gm(scene, Revise(sheet=Sheet(hp=60), damage=3, heal=5), dice, who=2)
        case 6:
            return by_gm(scene, PlaceObjects(floor[::9], "lamp", Figures(9)), dice)
        case 7:
            return by_gm(scene, DropLamps(floor[::9], Figures(9)), dice)
        case 8 if doors_of(scene):
            return by_gm(scene, SwingDoor(doors_of(scene)[0]), dice)
        case 9:
            return by_gm(scene, Clear(floor), dice)
        case 12 if len(state.burning) > 1:
            return by_gm(scene, Snuff([min(state.burning)]), dice)
        case 20:
            return by_gm(scene, Leave(), dice, who=2)
        case 60 if burnt:
            return by_gm(scene, Rebuild(burnt[:3], "plank"), dice)
    return scene, ()


@pytest.mark.parametrize("name", ["tavern", "barn", "warehouse", "library"])
def test_a_replay_shows_each_round_as_it_closed(name):
    plan, dice = builtin(name), seeded(name)
    scene, events = light(plan.scene, plan.lit, dice)
    real, earlier = [scene], {}
    while scene.state.round < 130 and not scene.state.over:
        scene, played = play_round(scene, dice)
        before = scene
        scene, done = meddle(scene, dice)
        if scene.building is not before.building:
            earlier[scene.state.round] = before
        events += played + done
        real.append(scene)
    replayed = replay(plan.scene, events, scene, range(131), earlier)
    assert len(real) > 60 and scene.state.gone
    for shown, was in zip(replayed, real, strict=True):
        assert in_a_picture(shown.state) == in_a_picture(was.state) and shown.building is was.building
    assert [shown.state.round for shown in replay(plan.scene, events, scene, {0, 7})] == [0, 7]

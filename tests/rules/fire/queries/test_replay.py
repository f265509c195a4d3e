"""A replay is held against the states that the same fire really went through."""

import pytest

from bot.maps.builtin import builtin
from rules import fire, play_round, seeded
from rules.fire import Figures, Sheet, replay


def in_a_picture(state):
    objects = {at: sorted((it.kind, it.alight) for it in things) for at, things in state.objects.items()}
    people = [(it.name, it.at, it.hp, it.nonlethal, it.health, it.alight) for it in state.characters]
    return state.round, state.hp, dict(state.burning), state.gone, state.open, state.fallen, objects, people


def meddle(scene, dice):
    """What the table does after a round, if anything."""
    state, tiles = scene.state, scene.building.tiles
    floor = [at for at in sorted(tiles) if not tiles[at].solid and tiles[at].material != "water"]
    burnt = sorted(state.gone.intersection(tiles))
    match state.round:
        case 1 | 2 | 3:
            at = fire.spot_in(scene, fire.squares_called(scene, ("fire", "near", "smoke")[state.round - 1]))
            return fire.join(scene, state.round, f"Walker {state.round}", Sheet(hp=40), at, dice)
        case 4:
            return fire.move(scene, 3, [[{floor[0]}]], dice, open_doors=True)
        case 5:
            return fire.revise(scene, 2, Sheet(hp=60), dice, damage=3, heal=5)
        case 6 | 7:
            return fire.place_objects(
                scene, floor[::9], "lamp", dice, alight=state.round == 7, figures=Figures(9)
            )
        case 8 if fire.doors_of(scene):
            return fire.swing_door(scene, fire.doors_of(scene)[0], dice)
        case 9:
            return fire.remove_objects(scene, floor, dice)
        case 12 if len(state.burning) > 1:
            return fire.snuff(scene, [min(state.burning)], dice)
        case 20:
            return fire.leave(scene, 2, dice)
        case 60 if burnt:
            return fire.rebuild(scene, burnt[:3], "plank", dice)
    return scene, ()


@pytest.mark.parametrize("name", ["tavern", "barn", "warehouse", "library"])
def test_a_replay_shows_each_round_as_it_closed(name):
    plan, dice = builtin(name), seeded(name)
    scene, events = fire.light(plan.scene, plan.lit, dice)
    real, earlier = [scene], {}
    while scene.state.round < 130 and not scene.state.over:
        scene, played = play_round(scene, dice)
        building, (scene, done) = scene.building, meddle(scene, dice)
        if scene.building is not building:
            earlier[scene.state.round] = building
        events += played + done
        real.append(scene)
    replayed = replay(plan.scene.state, events, scene, range(131), earlier)
    assert len(real) > 60 and scene.state.gone
    for shown, was in zip(replayed, real, strict=True):
        assert in_a_picture(shown.state) == in_a_picture(was.state) and shown.building is was.building
    assert [it.state.round for it in replay(plan.scene.state, events, scene, {0, 7})] == [0, 7]

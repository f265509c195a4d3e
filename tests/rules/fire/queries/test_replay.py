"""A replay is held against the states that the same fire really went through."""

import pytest

from bot.maps.builtin import builtin
from rules import play_round, seeded
from rules.dice import DiceExpression
from rules.fire.actions.blasts import Blast
from rules.fire.actions.breaking import Break
from rules.fire.actions.building import Rebuild, SetBarriers
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import Douse
from rules.fire.actions.editing import Figures
from rules.fire.actions.furnishing import Clear, DropLamps, PlaceObjects
from rules.fire.actions.joining import Join, Leave
from rules.fire.actions.lighting import Snuff, light
from rules.fire.actions.moving import Move
from rules.fire.actions.options import SetOptions
from rules.fire.actions.revising import Revise
from rules.fire.actions.waking import Wake
from rules.fire.model.character import NOBODY, Sheet
from rules.fire.model.scene import Object
from rules.fire.model.wind import Wind
from rules.fire.queries.places import doors_of, spot_in, squares_called
from rules.fire.queries.replay import replay
from rules.fire.queries.views import seen_events
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    anna,
    boris,
    by_gm,
    changed,
    drawn,
    room,
    way,
    with_anna,
    with_boris,
)
from tests.scripted import scripted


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


def replayed(start, *steps):
    """Play steps, each an action and who does it. Gives the real end and the replayed one."""
    scene = start
    events = ()
    for action, who in steps:
        scene, more = by_gm(scene, action, scripted(d6=1, d10=5, d20=20), who=who)
        events += more
    (shown,) = replay(start, seen_events(events, "gm"), scene, [0], {0: start})
    return scene, shown


def test_a_replay_keeps_a_bystanders_marks():
    join = Join(names={7: "Cook"}, sheet=Sheet(), place=[{"B1"}], bystander=True, asleep=True, flees=True)
    real, shown = replayed(drawn("x."), (join, NOBODY))
    assert shown.state.characters == real.state.characters
    assert (boris(shown).bystander, boris(shown).asleep, boris(shown).flees) == (True, True, True)


@pytest.mark.parametrize(
    "steps",
    [
        [(Wake(ANNA), BORIS)],
        [(Revise(damage=3), ANNA)],
        [(Revise(damage=101), ANNA), (Revise(heal=5), ANNA)],
        [(Blast("fire", ["B1"], DiceExpression((), 1)), NOBODY)],
        [(Revise(alight=True), BORIS)],
        [(Revise(alight=True), BORIS), (Revise(alight=False), BORIS)],
        [(Revise(alight=True), BORIS), (Revise(damage=200), BORIS)],
        [(Revise(sheet=Sheet(hp=50), at="B1"), BORIS)],
        [(SwingDoor("C1|D1"), NOBODY)],
        [(SwingDoor("C1|D1"), NOBODY), (SwingDoor("C1|D1"), NOBODY)],
        [(SwingDoor("C1|D1"), NOBODY), (SetBarriers(["C1|D1"], None), NOBODY)],
        [(Break("C1|D1", DiceExpression((), 1)), BORIS)],
        [(SwingDoor("C1|D1"), NOBODY), (Break("C1|D1", DiceExpression((), 99)), BORIS)],
        [(Break("E1", DiceExpression((), 99)), BORIS)],
        [(SetOptions(wind=Wind("strong", "west")), NOBODY)],
        [(Rebuild(["D1", "F1"], "water"), NOBODY)],
        [(Rebuild(["D1", "G1"], "plank"), NOBODY)],
        [(Clear(["D1", "G1"]), NOBODY)],
        [(Blast("torch", ["D1"]), NOBODY), (Blast("torch", ["D1"]), NOBODY), (Douse("water"), NOBODY)],
        [(Blast("torch", ["F1"]), NOBODY), (Blast("fire", ["G1"], DiceExpression((), 14)), NOBODY)],
    ],
)
def test_a_replay_follows_each_kind_of_step(steps):
    start = with_anna(with_boris(drawn("__+f#~f"), "A1"), "B1", resistance=5, state={"asleep": True})
    real, shown = replayed(changed(start, damage={"G1": 1}), *steps)
    assert in_a_picture(shown.state) == in_a_picture(real.state)
    assert (shown.state.damage, shown.state.wind) == (real.state.damage, real.state.wind)
    assert anna(shown).asleep == anna(real).asleep


def test_a_replay_follows_the_hidden_as_they_are_renamed_and_found():
    guests = Join(names={7: "Guest 1", 8: "Guest 2"}, sheet=Sheet(), place=[{"A1"}], hidden=True)
    newcomer = Join(names={BORIS: "Boris"}, sheet=Sheet(), place=[{"D1"}])
    real, shown = replayed(drawn(":#::"), (guests, NOBODY), (Revise(at="C1"), 8), (newcomer, NOBODY))
    assert [shown.character(who).name for who in (7, 8)] == ["Guest 2", "Guest 1"]
    assert shown.character(8) == real.character(8)


def test_a_replay_tells_two_spills_in_one_square_apart():
    spills = (Object("spill", alight=True), Object("spill", damage=1, alight=True))
    start = changed(room("stone"), objects={"A1": spills}, lit=True)
    real, events = play_round(start, scripted())
    (shown,) = replay(start, events, real, [1])
    assert shown.state.objects == real.state.objects == {"A1": spills[1:]}

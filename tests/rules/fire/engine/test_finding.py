import pytest

from bot.maps.legend import plan_of
from rules.dice import DiceExpression, seeded
from rules.fire.actions.blasts import Blast
from rules.fire.actions.breaking import Break
from rules.fire.actions.building import SetBarriers
from rules.fire.actions.dousing import Douse
from rules.fire.actions.joining import Join
from rules.fire.actions.lighting import light
from rules.fire.actions.moving import Move
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier
from rules.fire.model.character import MOST_CHARACTERS, NOBODY, Sheet
from rules.fire.model.scene import Object
from rules.fire.queries.forecast import one_future
from rules.fire.queries.views import seen_events, seen_scene
from rules.fire.rounds import play_rounds
from rules.refusal import Refusal
from tests.rules.fire.scenes import (
    BORIS,
    alight,
    area,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    room,
    tick,
    way,
    with_boris,
)
from tests.scripted import scripted


def hide(scene, at, name="Cook", who=7, hp=10):
    return by_gm(
        scene, Join(names={who: name}, sheet=Sheet(hp=hp), place=[{at}], bystander=True, hidden=True)
    )[0]


def known(scene):
    return {
        character.name: character.at
        for character in seen_scene(scene, "players").state.characters
        if character.bystander
    }


def walk(scene, *squares):
    return by_gm(scene, Move(way(*squares)), seeded(1), who=BORIS)


def test_entering_a_room_finds_all_in_it_and_numbers_them_as_found():
    scene = drawn("#########", "#...+...#", "#...#...#", "#########")
    scene = with_boris(hide(hide(scene, "H3", "Guest 1"), "B3", "Guest 2", who=8), "outside")
    assert known(scene) == {}
    scene = with_boris(scene, "C2", who=2, name="Anna")
    assert known(scene) == {"Guest 1": "B3"}
    scene, _ = by_gm(scene, Move(way("F2", "C2")), seeded(1), who=2)
    assert known(scene) == {"Guest 1": "B3", "Guest 2": "H3"}


def test_in_smoke_only_passing_beside_them_finds_them():
    scene = with_boris(hide(room("straw", "A1:C3"), "D3"), "L10")
    assert known(walk(scene, "F3")[0]) == {}
    scene, events = walk(scene, "E3", "L10")
    assert known(scene) == {"Cook": "D3"} and only(ev.Found, events, by="Boris")


@pytest.mark.parametrize("seed", range(12))
def test_the_hidden_are_harmed_and_change_nothing_else(seed):
    def play(scene):
        return play_rounds(scene, lambda round: seeded(seed, round), 150, watchful=True)

    twin = with_boris(room("dry", "E4:F5"), "outside")
    (scene, events), halt = play(hide(hide(twin, "G5"), "A1", "Maid", who=8, hp=900))
    (twin_scene, twin_events), twin_halt = play(twin)
    assert seen_scene(scene, "players") == seen_scene(twin_scene, "gm")
    assert (seen_events(events, "players"), halt) == (twin_events, twin_halt)
    assert scene.state.characters[1].hp < 10


def test_the_hidden_take_no_name_and_no_place_from_a_newcomer():
    scene = hide(room("stone"), "outside")
    for who in range(MOST_CHARACTERS):
        name = f"B{who}" if who else "cook"
        scene, _ = by_player(scene, Join(names={10 + who: name}, sheet=Sheet(), place=[{"A1"}]), who=NOBODY)
    assert [character.name for character in scene.state.characters if character.hidden] == ["Cook 1"]
    with pytest.raises(Refusal, match="too-many-characters"):
        by_player(scene, Join(names={BORIS: "Boris"}, sheet=Sheet(), place=[{"A1"}]), who=NOBODY)


def test_a_secret_room_is_rock_until_it_burns_is_entered_or_is_broken_into():
    scene = with_boris(drawn("#######", "#..#..#", "#######"), "C2")
    scene = changed(scene, secret=(frozenset(area("E2:F2")),))
    assert seen_scene(scene, "players").building.tiles["E2"].solid
    assert not light(scene, ["F2"], seeded(1))[0].state.secret
    assert not with_boris(scene, "F2", who=2, name="Anna").state.secret
    scene, events = by_player(scene, Break("D2", DiceExpression((), 100)))
    assert only(ev.Uncovered, events) and not seen_scene(scene, "players").building.tiles["E2"].solid


def behind_a_thin_wall(material):
    """Boris is at B1 of a stone hall. The cook and a chest are at C1, in a secret room."""
    scene = by_gm(room("stone", size=(4, 1)), SetBarriers(["B1|C1"], Barrier("wall", material)), seeded())[0]
    scene = changed(scene, secret=(frozenset(area("C1:D1")),), objects={"C1": (Object("furniture"),)})
    return with_boris(hide(scene, "C1"), "B1")


@pytest.mark.parametrize(
    "action",
    [
        Move(way("A1", "B1")),
        Blast("fireball", ["A1"]),
        Blast("ice_storm", ["A1"]),
        Blast("alchemists_fire", ["B1"]),
    ],
    ids=["a look", "a fireball", "hail", "a splash"],
)
def test_nothing_that_a_player_does_passes_the_thin_wall_of_a_secret_room(action):
    before = behind_a_thin_wall("stone")
    after, _ = by_player(before, action, seeded(1))
    assert after.state.secret and after.state.characters[1] == before.state.characters[1]
    assert after.state.objects["C1"] == before.state.objects["C1"]


def test_the_players_can_forecast_a_square_whose_only_fuel_is_a_secret_rooms_wall():
    seen = seen_scene(alight(behind_a_thin_wall("plank"), "B1"), "players")
    assert one_future(seen, 30, seeded(1)).squares == 1


def test_a_hole_over_a_secret_cellar_uncovers_it():
    scene = alight(plan_of({-1: ["~#"], 0: [".:"]}).scene, "A1")
    scene = changed(scene, secret=(frozenset({"A1^-1"}),), damage={"A1": 9}, rounds_burned={"A1": 19})
    assert only(ev.Uncovered, tick(scene, d6=1)[1], at="A1^-1")


def test_a_sleeper_finds_nobody():
    scene = by_gm(
        hide(room("stone"), "A1"), Join(names={BORIS: "Boris"}, sheet=Sheet(), place=[{"A2"}], asleep=True)
    )[0]
    assert known(scene) == {}


def test_the_players_forecast_knows_nothing_of_a_hidden_ones_bucket_line():
    scene = hide(room("straw", "A1:C3"), "D3")
    seen = seen_scene(by_gm(scene, Douse("water", repeat=True), scripted(d6=1), who=7)[0], "players")
    assert not seen.state.bucket_lines and one_future(seen, 1, seeded(1)).squares >= 9

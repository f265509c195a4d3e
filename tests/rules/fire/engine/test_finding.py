import pytest

from bot.maps.legend import plan_of
from bot.parsing.dice import read_dice
from rules.dice import seeded
from rules.fire import (
    Barrier,
    Blast,
    Dousing,
    Object,
    Sheet,
    blast,
    douse,
    in_ignorance,
    join,
    light,
    move,
    one_future,
    play_rounds,
    seen_events,
    seen_scene,
    set_barriers,
    strike,
)
from rules.fire import events as ev
from rules.fire.model.character import MOST_CHARACTERS
from rules.refusal import Refusal
from tests.rules.fire.scenes import BORIS, alight, area, changed, drawn, only, room, tick, with_boris
from tests.scripted import scripted


def hide(scene, at, name="Cook", who=7, hp=10):
    return join(scene, who, name, Sheet(hp=hp), at, scripted(), bystander=True, hidden=True)[0]


def known(scene):
    return {it.name: it.at for it in seen_scene(scene).state.characters if it.bystander}


def walk(scene, *squares):
    return move(scene, BORIS, [[{square}] for square in squares], seeded(1), open_doors=True)


def test_entering_a_room_finds_all_in_it_and_numbers_them_as_found():
    scene = drawn("#########", "#...+...#", "#...#...#", "#########")
    scene = with_boris(hide(hide(scene, "H3", "Guest 1"), "B3", "Guest 2", who=8), "outside")
    assert known(scene) == {}
    scene = with_boris(scene, "C2", who=2, name="Anna")
    assert known(scene) == {"Guest 1": "B3"}
    scene, _ = move(scene, 2, [[{"F2"}], [{"C2"}]], seeded(1), open_doors=True)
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
    assert ((seen_scene(scene), seen_events(events)), halt) == play(twin)
    assert scene.state.characters[1].hp < 10


def test_the_hidden_take_no_name_and_no_place_from_a_newcomer():
    scene = hide(room("stone"), "outside")
    for who in range(MOST_CHARACTERS):
        scene = with_boris(scene, "A1", who=10 + who, name=f"B{who}" if who else "cook")
    assert [it.name for it in scene.state.characters if it.hidden] == ["Cook 1"]
    with pytest.raises(Refusal, match="too-many-characters"):
        with_boris(scene, "A1")


def test_a_secret_room_is_rock_until_it_burns_is_entered_or_is_broken_into():
    scene = with_boris(drawn("#######", "#..#..#", "#######"), "C2")
    scene = changed(scene, secret=(frozenset(area("E2:F2")),))
    assert seen_scene(scene).building.tiles["E2"].solid
    assert not light(scene, ["F2"], seeded(1))[0].state.secret
    assert not with_boris(scene, "F2", who=2, name="Anna").state.secret
    blow = read_dice("200d20")
    scene, events = in_ignorance(scene, lambda seen: strike(seen, BORIS, "D2", seeded(1), blow=blow))
    assert only(ev.Uncovered, events) and not seen_scene(scene).building.tiles["E2"].solid


def behind_a_thin_wall(material):
    """Boris is at B1 of a stone hall. The cook and a chest are at C1, in a secret room."""
    scene = set_barriers(room("stone", size=(4, 1)), ["B1|C1"], Barrier("wall", material), seeded())[0]
    scene = changed(scene, secret=(frozenset(area("C1:D1")),), objects={"C1": (Object("furniture"),)})
    return with_boris(hide(scene, "C1"), "B1")


@pytest.mark.parametrize(
    "act",
    [
        lambda seen: move(seen, BORIS, [[{"A1"}], [{"B1"}]], seeded(1)),
        lambda seen: blast(seen, Blast("fireball", ["A1"], by=BORIS), seeded(1)),
        lambda seen: blast(seen, Blast("ice_storm", ["A1"], by=BORIS), seeded(1)),
        lambda seen: blast(seen, Blast("alchemists_fire", ["B1"], by=BORIS), seeded(1)),
    ],
    ids=["a look", "a fireball", "hail", "a splash"],
)
def test_nothing_that_a_player_does_passes_the_thin_wall_of_a_secret_room(act):
    before = behind_a_thin_wall("stone")
    after, _ = in_ignorance(before, act)
    assert after.state.secret and after.state.characters[1] == before.state.characters[1]
    assert after.state.objects["C1"] == before.state.objects["C1"]


def test_the_players_can_forecast_a_square_whose_only_fuel_is_a_secret_rooms_wall():
    seen = seen_scene(alight(behind_a_thin_wall("plank"), "B1"))
    assert one_future(seen, 30, seeded(1)).squares == 1


def test_a_hole_over_a_secret_cellar_uncovers_it():
    scene = alight(plan_of({-1: ["~#"], 0: [".:"]}).scene, "A1")
    scene = changed(scene, secret=(frozenset({"A1^-1"}),), damage={"A1": 9}, rounds_burned={"A1": 19})
    assert only(ev.Uncovered, tick(scene, d6=1)[1], at="A1^-1")


def test_a_sleeper_finds_nobody():
    scene = join(hide(room("stone"), "A1"), BORIS, "Boris", Sheet(), "A2", scripted(), asleep=True)[0]
    assert known(scene) == {}


def test_the_players_forecast_knows_nothing_of_a_hidden_ones_bucket_line():
    scene = hide(room("straw", "A1:C3"), "D3")
    seen = seen_scene(douse(scene, Dousing("water", by=7), scripted(d6=1), repeat=True)[0])
    assert not seen.state.bucket_lines and one_future(seen, 1, seeded(1)).squares >= 9

"""The hidden: their own dice, their names, and what each viewer is told of them."""

import pytest
from msgspec.structs import replace

from rules.dice import DiceExpression, seeded
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM
from rules.fire.actions.blasts import Blast
from rules.fire.actions.breaking import Break
from rules.fire.actions.building import SetBarriers
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import Douse
from rules.fire.actions.furnishing import PlaceObjects
from rules.fire.actions.joining import Join, Leave, TakeOver
from rules.fire.actions.jumping import Jump
from rules.fire.actions.moving import Move
from rules.fire.actions.revising import Revise
from rules.fire.actions.shooting import Volley
from rules.fire.actions.waking import Wake
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, ROCK, Barrier
from rules.fire.model.character import NOBODY, Sheet
from rules.fire.model.destinations import Beside
from rules.fire.model.events import Summary
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.scene import State
from rules.fire.model.summary import summary_after
from rules.fire.queries.views import (
    hidden_casualties,
    is_hidden,
    kept_from_players,
    seen_earlier,
    seen_events,
    seen_scene,
    seen_summary,
    wholly_unseen,
)
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import (
    BORIS,
    anna,
    area,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    field,
    only,
    refusal_of,
    room,
    storeys,
    with_anna,
    with_boris,
    with_object,
)
from tests.scripted import scripted

HIDDEN = {"hidden": True, "bystander": True}
FIREBALL = DiceExpression(((10, 6),))


def hide(scene, at, name, who, hp=10):
    return by_gm(scene, Join(names={who: name}, sheet=Sheet(hp=hp), place=[{at}], hidden=True))[0]


def names(scene):
    return {character.id: character.name for character in scene.state.characters}


def two_guests():
    """Guest 1 and Guest 2 are hidden, each in a stone room of their own."""
    return hide(hide(drawn("::#::#::"), "A1", "Guest 1", who=11), "D1", "Guest 2", who=12)


def fates(events, viewer):
    people = seen_summary(summary_after(Summary(), events), viewer).people
    return {who: (person.name, person.harm, person.fates) for who, person in people.items()}


def test_the_summary_follows_a_hidden_guest_through_a_change_of_name():
    scene, events = by_gm(two_guests(), Revise(damage=30), who=11)
    scene, more = by_gm(scene, Revise(damage=3), who=12)
    events += more
    scene, more = by_gm(scene, Join(names={BORIS: "Boris"}, sheet=Sheet(), place=[{"E1"}]))
    events += more
    assert names(scene) == {BORIS: "Boris", 12: "Guest 1", 11: "Guest 2"}
    events += by_gm(scene, Revise(damage=1), who=12)[1]

    assert fates(events, "players") == {12: ("Guest 1", {"gm": 1}, {})}
    whole_story = {11: ("Guest 2", {"gm": 30}, {"dead": 0}), 12: ("Guest 1", {"gm": 4}, {})}
    assert fates(events, "gm") == fates(events, "after_the_end") == whole_story


@pytest.mark.parametrize("seed", range(3))
def test_the_same_squares_catch_with_and_without_someone_hidden_in_a_fireball(seed):
    def blasted(scene):
        fireball = Blast("fireball", ["F5"], FIREBALL)
        return act(scene, THE_GM, fireball, seeded(seed), secret_dice=seeded(seed, "secret"))

    twin, twin_events = blasted(room("plank"))
    scene, events = blasted(hide(room("plank"), "F6", "Cook", who=7, hp=100))
    assert scene.state.burning == twin.state.burning != {}
    assert seen_events(events, "players") == twin_events
    assert scene.character(7).hp < 100


def test_the_hidden_roll_their_own_dice_for_a_fall():
    scene = hide(storeys([": "], [":"]), "A1^1", "Cook", who=7)
    cook = replace(THE_GM, character=7)
    scene, _ = act(scene, cook, Jump(), scripted(), secret_dice=scripted(d20=[2], d6=[4]))
    assert scene.character(7).nonlethal == 4


def test_in_a_round_the_hidden_roll_the_dice_of_its_negative_number():
    scene = with_anna(room("stone"), "A1", state=HIDDEN | {"alight_since": 0})
    scene = changed(with_object(scene, "L9", "lamp", alight=True), round=4)
    dice = {4: scripted(), 5: scripted(d6=[1]), -5: scripted(d20=[2], d6=[6])}
    (scene, _), _ = play_rounds(scene, dice.get, 1)
    assert anna(scene).hp == 94


def test_a_long_hidden_name_is_clipped_when_it_is_numbered():
    name = "A" * 40
    scene = with_boris(hide(room("stone"), OUTSIDE, name, who=7), "A1", name=name)
    assert names(scene) == {BORIS: name, 7: "A" * 38 + " 1"}


def test_a_newcomer_who_takes_a_numbered_name_moves_the_hidden_one_to_the_first_free_number():
    assert names(with_boris(two_guests(), "H1", name="guest 1")) == {
        BORIS: "guest 1",
        11: "Guest 3",
        12: "Guest 2",
    }


def test_one_found_under_the_right_number_is_not_renamed():
    scene, events = by_gm(two_guests(), Join(names={BORIS: "Boris"}, sheet=Sheet(), place=[{"B1"}]))
    assert only(ev.Found, events, who="Guest 1", by="Boris", by_id=BORIS)
    assert not kept_from_players(events)
    assert (is_hidden(scene, 11), is_hidden(scene, 12), is_hidden(scene, 99)) == (False, True, False)


def test_a_hidden_ones_door_and_water_are_told_as_the_gms():
    scene = hide(drawn("x:+:"), "C1", "Cook", who=7)
    _, swung = by_gm(scene, SwingDoor("C1|D1"), who=7)
    scene, thrown = by_gm(scene, Douse("water"), scripted(d6=1), who=7)
    assert only(ev.DoorMoved, swung, who="", who_id=NOBODY)
    assert only(ev.Doused, thrown, who="", who_id=NOBODY)
    assert is_hidden(scene, 7)


def test_a_hidden_one_who_strikes_a_blow_gives_themself_away():
    scene, events = by_gm(two_guests(), Break("C1"), scripted(d8=1), who=12)
    assert only(ev.Found, events, who="Guest 1", by="", who_id=12)
    assert only(ev.Struck, events, who="Guest 1")
    assert not is_hidden(scene, 12)


def test_a_player_can_name_none_of_the_hidden():
    scene = with_boris(two_guests(), "H1")
    for action in Wake(11), Move(Beside(11)), Move("outside", carry=11), Volley(at=11), TakeOver(11):
        assert refusal_of(by_player, scene, action) == "character-left"
    assert refusal_of(by_gm, scene, Volley(at=11)) == "not-to-be-shot"


def test_an_action_that_touches_only_the_hidden_is_wholly_unseen():
    scene, events = by_gm(two_guests(), Leave(), who=11)
    assert names(scene) == {12: "Guest 2"}
    assert wholly_unseen(events)
    assert kept_from_players(events) == (ev.Left(0, "Guest 1", who_id=11),)
    assert seen_events(events, "gm") == seen_events(events, "after_the_end") != seen_events(events, "players")
    assert not wholly_unseen(by_gm(scene, Blast("ice_storm", ["D1"]), scripted(d6=1))[1])
    assert not wholly_unseen(events[-1:])


@pytest.mark.parametrize(
    ("earlier", "damage", "is_told"),
    [(1, 1, False), (1, 10, True), (11, 1, False), (11, 9, True), (20, 1, False)],
    ids=["hurt", "drops", "down already", "dies", "dead already"],
)
def test_the_gm_is_told_of_each_hidden_one_who_drops_or_dies(earlier, damage, is_told):
    before, _ = by_gm(with_boris(two_guests(), "H1"), Revise(damage=earlier), who=11)
    after, _ = by_gm(before, Revise(damage=damage), who=11)
    after, _ = by_gm(after, Revise(damage=200), who=BORIS)
    casualties = hidden_casualties(before, after)
    assert (casualties and names(casualties)) == ({11: "Guest 1"} if is_told else None)


def vault():
    """Boris is in a hall. Beyond its wall is a secret room of two parts, with a door, a chest and the cook."""
    scene = with_object(with_boris(drawn("::#:+:"), "B1"), "D1", "furniture")
    return changed(hide(scene, "F1", "Cook", who=7), secret=(frozenset(area("D1:F1")),))


def test_each_viewer_sees_their_own_share_of_a_scene():
    scene = changed(vault(), open=frozenset({"E1|F1"}), damage={"E1|F1": 3}, battered={"C1": 4, "D1": 1})
    players = seen_scene(scene, "players")
    assert names(players) == {BORIS: "Boris"}
    assert (players.building.tiles["D1"], players.building.barriers) == (ROCK, {})
    assert players.state == State(characters=(boris(scene),), battered={"C1": 4}, searched={"A1"})
    assert seen_scene(scene, "gm").state == scene.state

    ended = seen_scene(scene, "after_the_end")
    assert (ended.building, names(ended), ended.state.has_secrets) == (scene.building, names(scene), False)


def test_what_the_gm_does_in_a_secret_room_is_unseen():
    assert wholly_unseen(by_gm(vault(), SwingDoor("E1|F1"))[1])
    _, events = by_gm(vault(), PlaceObjects(["A1", "D1"], "lamp"))
    assert [edit.places for edit in kept_from_players(events)] == [("D1",)]
    assert [edit.places for edit in only(ev.Edited, events)] == [("A1",)]


def test_a_player_who_breaks_into_a_secret_room_finds_it_as_it_was():
    before = vault()
    scene, events = by_player(before, Break("C1", DiceExpression((), 100)))
    assert [type(event) for event in events] == [ev.Struck, ev.Uncovered, ev.Measured]
    assert scene.building.tiles["D1"] == before.building.tiles["D1"]
    assert scene.building.barriers["E1|F1"] == DOOR
    assert not scene.building.tiles["C1"].solid


def test_a_door_into_a_secret_room_uncovers_it_and_a_wall_does_not():
    scene = changed(room("stone", size=(2, 1)), secret=(frozenset({"B1"}),))
    assert by_gm(scene, SetBarriers(["A1|B1"], Barrier("wall", "stone")))[0].state.secret
    assert not by_gm(scene, SetBarriers(["A1|B1"], DOOR))[0].state.secret


def test_a_film_shows_a_secret_room_from_the_start_only_if_it_has_come_to_light():
    start = vault()
    broken_into, _ = by_player(start, Break("C1", DiceExpression((), 100)))
    assert seen_earlier(start, seen_scene(start, "players"), "players").building.tiles["D1"].solid
    assert not seen_earlier(start, seen_scene(broken_into, "players"), "players").building.tiles["D1"].solid


def test_a_resumed_fires_summary_keeps_its_secrets_too():
    story = Summary(unseen={7: ev.Fortunes("Cook", harm={"fire": 3})})
    (for_players,) = seen_events([ev.Resumed(0, story)], "players")
    (for_the_gm,) = seen_events([ev.Resumed(0, story)], "gm")
    assert (for_players.summary.people, for_players.summary.unseen) == ({}, {})
    assert for_the_gm.summary.people == story.unseen


@pytest.mark.parametrize(("at", "is_found"), [("B2", True), ("A1", True), ("C1", False), (OUTSIDE, False)])
def test_out_of_doors_only_those_beside_a_character_are_found(at, is_found):
    scene = with_boris(hide(field({}), at, "Cook", who=7), "A1")
    assert is_hidden(scene, 7) != is_found


def test_those_off_the_map_find_each_other():
    assert not is_hidden(with_boris(hide(field({}), OUTSIDE, "Cook", who=7), OUTSIDE), 7)

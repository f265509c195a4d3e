"""A menu offers only what can be done, and each offer does what it says."""

import pkgutil
from importlib import import_module
from itertools import product

import pytest

from bot.cards.events import in_order
from bot.cards.offers import offer_description, offer_label
from bot.games.fire.access import access_of
from bot.games.fire.acting import step_for
from bot.games.fire.menu_values import read_pick
from bot.games.fire.offers import choices_for
from bot.games.fire.readers.dousing import read_douse
from bot.games.fire.requests import request
from bot.maps.builtin import builtin, peopled
from bot.store.records import StoredFire
from bot.wording import LANGUAGES, words
from rules import Refusal
from rules.fire import actions
from rules.fire.actions import legal
from rules.fire.actions.legal import why_nothing_to_offer
from rules.fire.model import events as ev
from rules.fire.model.character import Turn
from rules.fire.model.events import Summary
from rules.fire.model.grid import steps_between
from rules.fire.queries.views import seen_scene
from tests.rules.fire.scenes import BORIS, alight, boris, changed, drawn, only, room, with_boris

GM = 99
ALIGHT = {"alight_since": 0}
VERBS = ("move", "douse", "extinguish")
TAVERN = alight(builtin("tavern").scene, builtin("tavern").lit)
INN = alight(builtin("inn").scene, "E4^1")
ROOMS = {it.name: it.squares for it in TAVERN.building.rooms}


def access(scene, user=BORIS):
    """Each character's player has its id."""
    players = {character.id: character.id for character in scene.state.characters}
    fire = StoredFire(1, 1, GM, "", "en", "", scene, Summary(), players=players)
    return access_of(fire, user, is_gm=user == GM, language="en")


def choices(scene, verb="move", who=BORIS):
    return choices_for(scene, access(scene, who).actor(who), verb)


def menu(scene, verb, who=BORIS):
    """All that the panel of a verb offers of that verb, its buttons first."""
    panel = choices(scene, verb, who)
    everything = panel.likeliest | panel.places | panel.deeds
    return {value: offer for value, offer in everything.items() if offer.verb == verb}


def values(scene, verb):
    return list(menu(scene, verb))


def played(scene, asked, user=BORIS):
    step = step_for(asked, access(scene, user), pick="").step
    return step.scene, step.round.actions[-1]


def pick(scene, value, who=BORIS):
    return played(scene, request(read_pick, who=who, value=value), who)


def douse(agent, amount=None, at=None, repeat=None):
    return request(read_douse, by=None, agent=agent, amount=amount, at=at, repeat=repeat)


def with_anna(scene, at, **state):
    return with_boris(scene, at, who=2, name="Anna", state=state)


@pytest.mark.parametrize("strict", [False, True])
def test_no_offer_is_refused_and_each_has_a_short_label(strict):
    states = [{}, ALIGHT, ALIGHT | {"choked": 1}, {"hp": -1}, ALIGHT | {"turn": Turn(actions=1, steps=10)}]
    states += [{"turn": Turn(steps=14)}, {"choked": 1, "turn": Turn(steps=2)}]
    places = [
        (TAVERN, at) for at in ("outside", ROOMS["kitchen"][0], ROOMS["pantry"][0], min(TAVERN.state.burning))
    ]
    places += [(drawn("#######", "#.#x.~#", "#######"), at) for at in ("B2", "E2")]
    places += [(INN, at) for at in ("B3", "C2^1")]
    tried = set()
    for (base, at), state, verb in product(places, states, VERBS):
        scene = with_anna(with_boris(base, at, state=state), max(base.state.burning), hp=-1, **ALIGHT)
        scene = changed(scene, strict=strict)
        found = menu(scene, verb)
        if not found:
            why = why_nothing_to_offer(scene, access(scene).actor(BORIS), verb)
            assert words("en")(f"refusal-{why.reason}", **why.facts)
        for value, offer in found.items():
            _, events = pick(scene, value)
            tried.add(offer.label)
            for say in map(words, LANGUAGES):
                assert in_order(events, say)
                assert len(offer_label(offer, say)) <= 36
                assert 0 < len(offer_description(offer, scene, say)) <= 100
    assert len(tried) >= 20


def test_the_window_comes_first_when_the_stairs_are_beyond_flames():
    scene = with_boris(builtin("inn").scene, "C2^1")
    assert "jump:" not in choices(alight(scene, "J6")).likeliest
    assert list(choices(alight(scene, "C4^1")).likeliest)[:2] == ["dive:", "jump:"]


def test_the_dying_come_first_and_the_dead_last():
    scene = with_boris(room("plank"), "A1")
    for who in range(2, 9):
        scene = with_boris(
            scene, f"C{who}", who=who, name=f"Guest {who}", state={"hp": -1 if who == 8 else -10}
        )
    found = values(scene, "move")
    assert (found[:2], found[-4:]) == (["carry:8", "go:outside"], [f"carry:{who}" for who in range(2, 6)])


def test_the_choking_can_only_stumble():
    scene = with_boris(room("plank", "A1"), "B2", state=ALIGHT | {"choked": 1})
    assert [values(scene, verb) for verb in VERBS] == [["go:outside"], [], []]


def test_a_door_that_two_players_shut_stays_shut():
    scene = changed(with_anna(with_boris(drawn("....+."), "A1"), "B1"), open=frozenset({"E1|F1"}))
    assert "shut:E1|F1" in values(scene, "move")
    scene, _ = pick(scene, "shut:E1|F1")
    assert (scene.state.open, boris(scene).at) == (set(), "E1")
    with pytest.raises(Refusal, match="already-shut"):
        pick(scene, "shut:E1|F1", who=2)
    assert pick(scene, "door:E1|F1", who=2)[0].state.open == {"E1|F1"}


def test_from_afar_the_first_offer_walks_into_reach_and_throws():
    scene = with_boris(room("plank", "A1"), "H1")
    after, events = pick(scene, values(scene, "douse")[0])
    assert (boris(after).at, only(ev.Doused, events)[0].count, only(ev.Noted, events)) == ("C1", 3, [])
    assert "bucket" in values(after, "douse") and not choices(after, "douse").likeliest


@pytest.mark.parametrize(("agent", "count", "stands"), [("water", 3, "F1"), ("blanket", 1, "G1")])
def test_a_burning_friend_comes_first_and_is_walked_to(agent, count, stands):
    scene = with_anna(with_boris(room("plank", "A9"), "A1"), "H1", **ALIGHT)
    assert values(scene, "douse")[:2] == ["help_water:2", "help_blanket:2"]
    after, events = pick(scene, f"help_{agent}:2")
    assert (boris(after).at, events[1], type(events[2])) == (
        stands,
        ev.Helped(0, "Boris", "Anna", agent, count, who_id=BORIS, whom_id=2),
        ev.Saved,
    )
    assert "help_water:2" not in values(after, "douse")


def test_dousing_someone_by_name_says_who_and_with_what():
    scene = with_anna(with_boris(room("plank", "A9"), "A1"), "B1", **ALIGHT)
    _, events = played(scene, douse("water", "2", "Anna"))
    assert in_order(events, words("en"))[0] == "**Boris**: 🧯 tries to put out **Anna** with 2 gal of water"
    assert played(scene, douse("blanket", at="Anna"), GM)[1][0].who == ""


@pytest.mark.parametrize(
    ("user", "action", "reason"),
    [
        (2, douse("water", at="Boris"), "friend-not-alight"),
        (2, douse("water", at="Anna"), "help-self"),
        (BORIS, douse("cold", "2d6", "Anna"), "not-on-people"),
        (BORIS, douse("water", at="Anna", repeat=True), "not-on-people"),
        (BORIS, douse("water", at="C4, Anna"), "not-on-people"),
        (BORIS, douse("water", "50", "Anna"), "gm-douses"),
    ],
)
def test_a_name_never_sends_water_to_some_square(user, action, reason):
    scene = with_anna(with_boris(room("plank", "A9"), "A1"), "B1", **ALIGHT)
    with pytest.raises(Refusal, match=reason):
        played(scene, action, user)


def test_three_players_sent_to_one_room_stand_side_by_side():
    scene = builtin("tavern").scene
    for who in 1, 2, 3:
        scene = with_boris(scene, "outside", who=who, name=f"Guest {who}")
        scene, _ = pick(scene, f"room:{ROOMS['kitchen'][0]}", who)
    squares = [it.at for it in scene.state.characters]
    assert len(set(squares) & set(ROOMS["kitchen"])) == 3
    assert all(steps_between(squares[0], at) <= 3 for at in squares)


@pytest.mark.parametrize("at", ["outside", "C2", "C6^1"])
def test_every_room_is_offered_however_many_people_crowd_the_menu(at):
    scene = with_boris(
        alight(seen_scene(peopled("inn", words("en"), "seed").scene, "after_the_end"), "B2^-1"), at, who=77
    )
    found = menu(scene, "move", who=77).values()
    rooms = {it.name for it in scene.building.rooms if at not in it.squares}
    assert {it.facts["room"] for it in found if it.label == "go.room"} == rooms


def test_rooms_with_no_name_are_offered_by_their_place():
    scene = with_boris(drawn("#######", "#..+..#", "#..#..#", "#######"), "B2")
    (value,) = [value for value in values(scene, "move") if value.startswith("to_room:")]
    assert offer_label(menu(scene, "move")[value], words("en")).startswith("To the room at ")
    assert boris(pick(scene, value)[0]).at in scene.building.room_of["E2"].squares


@pytest.mark.parametrize("value", ["", "fly:7", "kitchen", "wake:", "wake:x", "go:nowhere"])
def test_a_value_that_no_menu_has_had_is_refused(value):
    with pytest.raises(Refusal, match="unknown-button"):
        pick(with_boris(TAVERN, "outside"), value)


def test_every_kind_of_action_that_can_offer_itself_is_listed():
    names = [module.name for module in pkgutil.iter_modules(actions.__path__, f"{actions.__name__}.")]
    offerings = {module.offers for module in map(import_module, names) if hasattr(module, "offers")}
    assert offerings
    assert offerings <= set(legal._FOR_A_CHARACTER)

"""The party's picks, the staging of a scene, and how games are judged."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from bot.maps.builtin import peopled
from bot.wording import words
from rules import light, seeded
from rules.fire.actions.actor import Actor
from rules.fire.actions.joining import Join
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.offer import Urgency
from rules.fire.model.building import Tile
from rules.fire.model.character import MOST_CHARACTERS, AscendingAC, Sheet
from rules.fire.model.scene import begun_in
from rules.fire.queries.views import seen_scene
from rules.fire.rehearsal import party
from rules.fire.rehearsal.game import ROUNDS, Ending, check_at_stake, play_game
from rules.fire.rehearsal.heroes import HERO_OF
from rules.fire.rehearsal.party import Tactics
from rules.fire.rehearsal.staging import staged
from rules.fire.rehearsal.verdict import Loss, verdict_on
from rules.systems import SYSTEMS
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    SWORD,
    alight,
    area,
    by_gm,
    changed,
    drawn,
    field,
    refusal_of,
    room,
    with_anna,
    with_boris,
    with_foe,
)

GUEST = {"bystander": True}
OGRE = {"hp": 900, "ac": AscendingAC(40), "attack": SWORD.but_for(30, None)}


def opening(name, system="articles"):
    plan = peopled(name, words("en"), "seed")
    scene = replace(plan.scene, state=begun_in(plan.scene.state, system))
    return light(scene, plan.lit, seeded(0))[0]


def with_hidden_sleeper(scene, who, at):
    return by_gm(scene, Join(names={who: at}, sheet=Sheet(), place=[{at}], hidden=True, asleep=True))[0]


def from_the_whole_panel(scene, actor, tactics):
    """What a hero is meant to pick, with no short cut."""
    offers = legal_actions(scene, actor)
    for offer in offers:
        if offer.verb == "extinguish" or (offer.urgency == Urgency.RETREAT and not offer.prospect.flames):
            return offer
    safe = [offer for offer in offers if not offer.prospect.is_risky]
    attacks = [it for it in safe if it.verb == "attack" and scene.character(it.subject).orders != "flee"]
    if attacks and tactics.fights:
        return max(attacks, key=lambda it: it.prospect.chances.hit if it.prospect.chances else Fraction())
    moves = [offer for offer in safe if offer.verb == "move" and offer.urgency.is_likely]
    hero = scene.character(actor.character)
    if not tactics.searches or 2 * (hero.hp - hero.nonlethal) <= hero.sheet.hp:
        moves = [offer for offer in moves if offer.urgency in (Urgency.CARRY_ON, Urgency.GET_CLEAR)]
    return next(iter(moves), None)


@pytest.mark.parametrize(
    ("name", "system", "tactics"),
    [
        ("raid", "articles", Tactics()),
        ("raid", "5e", Tactics(fights=False)),
        ("inn", "3.5", Tactics(waits=9)),
    ],
)
def test_a_hero_picks_as_from_the_whole_panel_and_by_what_players_know(name, system, tactics, monkeypatch):
    pick, picked = party.pick, []

    def checked(scene, actor, tactics):
        picked.append(pick(scene, actor, tactics))
        assert picked[-1] == from_the_whole_panel(seen_scene(scene, "players"), actor, tactics)
        return picked[-1]

    monkeypatch.setattr(party, "pick", checked)
    play_game(staged(opening(name, system), 3), seeded(2), tactics)
    assert len({offer.urgency for offer in picked if offer}) >= 4


def test_players_characters_all_play_and_ordinary_heroes_make_up_the_number():
    scene = with_anna(with_boris(room("straw", "A1"), "H5", state={"standing_by": True}), "H6")
    scene = with_boris(scene, "H7", who=3, name="Stand-in 1", state={"hp": -10})
    assert staged(scene, 1).party == (BORIS, ANNA)
    stage = staged(scene, 4)
    assert (stage.players, stage.stand_ins) == ((BORIS, ANNA), (4, 5))
    assert stage.scene.state.strict and stage.scene.character(BORIS).waiting


def test_a_party_that_does_not_fit_is_refused():
    scene = room("straw", "A1")
    for who in range(1, MOST_CHARACTERS):
        scene = with_boris(scene, "H5", who=who, name=f"Guest {who}", state=GUEST)
    assert len(staged(scene, 1).party) == 1
    assert refusal_of(staged, scene, 2) == "rehearsal-crowded"


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_has_a_hero_who_falls_by_its_rules_and_can_beat_an_orc(system):
    stage = staged(with_foe(changed(room("stone"), system=system), "A1", hp=4, attack=SWORD), 4)
    hero = stage.scene.character(stage.party[0])
    assert (hero.sheet, hero.at_zero) == (HERO_OF[system], SYSTEMS[system].at_zero)
    ending = play_game(stage, seeded(1))
    assert ending.fight_won and ending.finished and not ending.fallen


def test_a_beaten_party_is_lost_though_nobody_bleeds_to_death_and_onlookers_of_a_fight_are_safe():
    scene = with_anna(with_foe(room("stone"), "A1", **OGRE), "L10", state=GUEST)
    stage = staged(scene, 2)
    ending = play_game(stage, seeded(1), Tactics(searches=False))
    assert set(ending.fallen) == set(stage.party) and not ending.fight_won
    assert ending.finished and ending.saved == 1


def test_a_fight_that_nobody_can_win_is_cut_short():
    scene = with_foe(drawn("#####", "#:#:#", "#####"), "B2", orders="hold", attack=SWORD)
    ending = play_game(staged(with_boris(scene, "D2", attack=SWORD), 1), seeded(1))
    assert (ending.rounds, ending.finished, ending.fight_won, ending.fallen) == (ROUNDS, False, False, {})


def test_the_party_searches_for_people_who_are_all_hidden_but_not_behind_walls():
    house = drawn("###########", "+:::+::#:##", "###########", "#xddddddddd", *["#dddddddddd"] * 6)
    scene = changed(house, entrance="B2")
    for who, at in (1_000_001, "G2"), (1_000_002, "I2"):
        scene = with_hidden_sleeper(scene, who, at)
    assert not scene.state.may_hide_people
    ending = play_game(staged(scene, 1), seeded(1))
    assert (ending.saved, ending.unfound) == (1, (1_000_002,))


def test_a_party_in_the_yard_of_a_hut_goes_in_to_search_it_and_then_stays_out():
    hut = field(dict.fromkeys(area("C3:J8"), Tile("straw")))
    scene = changed(alight(hut, "C3"), entrance="S8")
    stage = staged(with_hidden_sleeper(scene, 1_000_001, "J8"), 2)
    ending = play_game(stage, seeded(1))
    assert ending.saved == 1 and ending.rounds < 6
    hero = Actor(character=BORIS, is_gm=False)
    assert party.pick(with_boris(scene, "outside"), hero, Tactics()) is None


def test_a_scene_with_nothing_at_stake_is_refused():
    burning = room("straw", "A1")
    assert refusal_of(check_at_stake, with_boris(room("straw"), "C3", state=GUEST)) == "rehearsal-unlit"
    assert refusal_of(check_at_stake, changed(room("straw"), lit=True)) == "rehearsal-over"
    ambush = with_foe(room("straw"), "C3", state={"hidden": True})
    assert refusal_of(check_at_stake, ambush) == "rehearsal-hidden-foes"
    assert refusal_of(check_at_stake, burning) == "rehearsal-no-stakes"
    assert refusal_of(check_at_stake, with_boris(burning, "outside", state=GUEST)) == "rehearsal-no-stakes"
    escape = with_boris(burning, "C3")
    check_at_stake(escape)
    assert play_game(staged(escape, 1), seeded(1)).finished


def test_the_verdict_counts_games_and_leaves_out_those_who_were_dead_already():
    scene = with_anna(with_boris(room("straw", "A1"), "H5", state=GUEST), "H6", state={**GUEST, "hp": -10})
    stage = staged(scene, 2)
    good = Ending(
        rounds=5,
        finished=True,
        saved=1,
        unsaved=(ANNA,),
        unfound=(),
        rescue_won=False,
        fight_won=True,
        fallen={},
    )
    bad = replace(good, rounds=9, saved=0, unsaved=(BORIS, ANNA), unfound=(BORIS,), fallen={3: "C3"})
    worst = replace(bad, finished=False, fight_won=False, fallen={4: "outside", 3: "C3"})
    verdict = verdict_on(stage, [good, good, bad, worst])
    assert (verdict.games, verdict.saved, verdict.saved_range, verdict.rounds) == (4, 0.5, (0, 1), 5)
    assert (verdict.any_hero_lost, verdict.whole_party_lost, verdict.worst_place) == (0.5, 0.25, "C3")
    assert (verdict.fight_won, verdict.unfinished) == (0.75, 0.25)
    assert verdict.heroes_lost == {3: 0.5, 4: 0.25}
    assert verdict.losses == (Loss(BORIS, 0.5, found=False),)

"""What foes do by themselves."""

import pytest

from rules import play_round
from rules.dice import seeded
from rules.fire.actions.actor import Actor
from rules.fire.actions.finishing import StandBy
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.moving import Move
from rules.fire.actions.ordering import GiveOrders
from rules.fire.actions.striking import Strike
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import (
    BORIS,
    BOW,
    ORC,
    SWORD,
    alight,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    refusal_of,
    room,
    storeys,
    tick,
    way,
    with_anna,
    with_boris,
    with_foe,
)
from tests.scripted import scripted


def facing(foe_at, floor="stone", **foe):
    """Boris at A5 of a long room with no fire, and an orc."""
    return with_foe(with_boris(room(floor, size=(20, 9)), "A5"), foe_at, **foe or {"attack": SWORD})


def played(scene, seed=1):
    return play_round(scene, seeded(seed))


def test_a_foe_strikes_whoever_is_beside_them_and_a_fight_needs_no_fire():
    scene, events = tick(facing("B5", attack=SWORD, bow=BOW), d20=[7], d8=[5])
    assert only(ev.Swung, events, who="Orc", whom="Boris")
    assert scene.character(BORIS).hp == 95
    assert scene.state.round == 1


def test_with_no_fire_and_no_foe_standing_there_is_no_round():
    assert refusal_of(played, facing("B5", state={"hp": -1})) == "not-lit"


def test_a_foe_with_a_bow_shoots_from_where_they_stand():
    scene, events = tick(facing("E5", attack=SWORD, bow=BOW), d20=[20], d6=[4])
    assert only(ev.Loosed, events, by="Orc", whom="Boris", feet=20)
    assert (scene.character(ORC).at, scene.character(BORIS).hp) == ("E5", 96)


def test_a_foes_arrow_may_stray_into_another_foe():
    scene = with_foe(facing("F5", bow=BOW), "B5", who=9, name="Goblin", state={"asleep": True})
    victims = {hurt.who for seed in range(200) for hurt in only(ev.Hurt, played(scene, seed)[1])}
    assert victims == {"Boris", "Goblin"}


def test_a_foe_walks_up_and_strikes_in_one_round():
    scene, events = tick(facing("G5"), d20=[2])
    assert scene.character(ORC).at == "B5"
    assert only(ev.Swung, events)


def test_a_distant_foe_closes_in_as_far_as_a_round_allows():
    _, events = tick(facing("T5"))
    (walk,) = only(ev.Moved, events, who="Orc")
    assert walk.feet == 60
    assert not only(ev.Swung, events)


def test_a_foe_who_holds_fights_but_does_not_move():
    assert not only(ev.Moved, tick(facing("D5", attack=SWORD, orders="hold"))[1])
    assert only(ev.Swung, tick(facing("B5", attack=SWORD, orders="hold"), d20=[2])[1])


def test_a_foe_who_flees_leaves_the_map_and_the_fight():
    scene = with_foe(with_boris(drawn("    ", "    "), "A1"), "B1", attack=SWORD, orders="flee")
    scene, events = tick(scene)
    assert scene.character(ORC).at == OUTSIDE
    assert not only(ev.Swung, events)
    assert not scene.state.has_fight


def test_a_foe_burns_the_building_until_someone_is_within_30_ft():
    far = facing("H5", "straw", attack=SWORD, bow=BOW, orders="burn")
    _, events = played(far)
    assert only(ev.Loosed, events, flaming=True, feet=None)
    assert only(ev.Landed, events)
    near = facing("G5", "straw", attack=SWORD, bow=BOW, orders="burn")
    assert only(ev.Loosed, played(near)[1], flaming=False, whom="Boris")


def test_no_foe_walks_through_flames():
    corridor = drawn("#######", "#..x..#", "#######")
    scene = with_foe(with_boris(corridor, "B2"), "F2", attack=SWORD)
    assert not only(ev.Moved, played(scene)[1], who="Orc")


@pytest.mark.parametrize("state", [{"hp": -1}, {"asleep": True}, {"bystander": True}])
def test_no_foe_strikes_the_helpless_or_a_bystander(state):
    scene = with_foe(with_boris(room("stone"), "A5", state=state), "B5", attack=SWORD, bow=BOW)
    assert not only(ev.Swung | ev.Loosed, tick(scene)[1])


def test_a_foe_who_is_alight_sees_to_that_first():
    scene = changed(facing("B5", attack=SWORD, state={"alight_since": 0}), lit=True)
    _, events = played(scene)
    assert only(ev.Saved, events, who="Orc")
    assert not only(ev.Swung, events)


def test_a_foe_who_is_choking_does_not_fight():
    scene = alight(facing("B5", "straw", attack=SWORD, state={"choked": 1}), "D2")
    assert not only(ev.Swung, played(scene)[1])


def test_a_foe_for_whom_the_gm_has_acted_does_not_act_again_that_round():
    for action in Strike(BORIS), Move(way("B4")):
        scene, _ = by_gm(facing("B5"), action, scripted(d20=2), who=ORC)
        scene, events = tick(scene)
        assert not only(ev.Swung, events)
        assert only(ev.Swung, tick(scene, d20=[2])[1])


def test_a_hidden_foe_does_nothing_until_orders_give_them_away():
    scene = with_foe(with_boris(drawn("      x"), "A1"), "D1", attack=SWORD, state={"hidden": True})
    after, _ = played(scene)
    assert after.character(ORC).hidden
    assert after.character(ORC).at == "D1"
    scene, events = by_gm(scene, GiveOrders((ORC,), "attack"))
    assert only(ev.Found, events, who="Orc")
    assert only(ev.Swung, played(scene)[1])


def test_only_the_gm_gives_orders_and_only_to_foes():
    assert refusal_of(by_player, facing("B5"), GiveOrders((ORC,), "flee")) == "not-gm"
    assert refusal_of(by_gm, facing("B5"), GiveOrders((ORC, BORIS), "flee")) == "not-a-foe"


def band(*hit_points, flees=True):
    """Boris, and a numbered set of bandits who hold their ground out of his reach."""
    scene = with_boris(drawn(*[" " * 20] * 6), "A1")
    for number, hp in enumerate(hit_points, 1):
        marks = {"hp": hp, "flees": flees}
        scene = with_foe(
            scene, f"K{number}", who=10 + number, name=f"Bandit {number}", orders="hold", state=marks
        )
    return scene


@pytest.mark.parametrize(
    ("scene", "lose_heart"),
    [(band(5, 5, 5, -1), 0), (band(5, 5, -1, -10), 2), (band(5, 5, -1, -10, flees=False), 0)],
)
def test_those_who_flee_lose_heart_once_half_of_their_set_is_down(scene, lose_heart):
    assert len(only(ev.Ordered, tick(scene)[1], lost_heart=True)) == lose_heart


def test_a_disabled_foe_runs_and_counts_as_down():
    scene, events = tick(facing("B5", attack=SWORD, state={"hp": 0}))
    assert scene.character(ORC).orders == "flee"
    assert not only(ev.Swung, events)
    assert len(only(ev.Ordered, tick(band(5, 5, 0, -1))[1])) == 3


def test_the_dying_bleed_on_after_a_fight_with_no_fire():
    scene = changed(facing("B5", state={"hp": -1}), bleeding=True)
    assert tick(scene, d100=[50])[0].character(ORC).hp == -2


def test_nobody_is_offered_to_wake_a_foe():
    offers = legal_actions(facing("B5", state={"asleep": True}), Actor(character=BORIS, is_gm=False))
    assert offers
    assert ORC not in [offer.subject for offer in offers]


def test_the_gm_can_rally_those_who_have_lost_heart():
    scene = with_foe(
        facing("T5", attack=SWORD, state={"flees": True}), "T1", who=9, name="Orc 2", state={"hp": -1}
    )
    scene, events = tick(scene)
    assert only(ev.Ordered, events, lost_heart=True)
    scene, _ = by_gm(scene, GiveOrders((ORC,), "hold"))
    assert tick(scene)[0].character(ORC).orders == "hold"


@pytest.mark.parametrize(("boris_at", "leaves"), [("T1", True), ("J1", False)])
def test_a_raider_leaves_once_the_roof_burns_and_nobody_is_near(boris_at, leaves):
    house = alight(storeys([".." + " " * 18], ["tt"]), ["A1^1"])
    scene = with_foe(with_boris(house, boris_at), "E1", orders="hold", state={"flees": True})
    assert bool(only(ev.Ordered, played(scene)[1], lost_heart=True)) == leaves


@pytest.mark.parametrize(("nonstop", "rounds", "halt"), [(False, 2, "attacked"), (True, 5, None)])
def test_a_long_tick_stops_once_a_foe_attacks(nonstop, rounds, halt):
    (scene, _), stopped = play_rounds(facing("P5"), seeded, 5, nonstop=nonstop)
    assert (scene.state.round, stopped) == (rounds, halt)


def test_an_attack_calls_back_whoever_stands_by():
    scene, _ = by_player(facing("E5", bow=BOW), StandBy())
    scene, _ = tick(scene, d20=[2])
    assert scene.character(BORIS).waiting


def test_a_foe_is_offered_for_carrying_only_when_down():
    def carrying(**state):
        scene = with_anna(with_foe(drawn("x....+ "), "C1", state=state), "D1")
        offers = legal_actions(scene, Actor(character=2, is_gm=False))
        return [offer for offer in offers if offer.prospect.takes == ORC]

    assert not carrying()
    assert carrying(hp=-1)

"""Separate fires, and the sparks that start them."""

from fractions import Fraction

import msgspec
import pytest

from bot.maps.builtin import builtin
from bot.maps.legend import plan_of
from rules import Scene, light, play_round, seeded
from rules.budget import Budget, OverBudget
from rules.fire.actions.building import SetBarriers
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.dousing import Douse
from rules.fire.model import events as ev
from rules.fire.model.building import DOOR, Tile
from rules.fire.model.character import NOBODY
from rules.fire.model.events import Summary
from rules.fire.model.scene import LesserFire, State, fires_of
from rules.fire.model.validation import unsound_part
from rules.fire.model.wind import Wind, downwind
from rules.fire.queries.outlook import collapse_outlook, hazards_ahead
from rules.fire.queries.places import smoke_of
from rules.fire.queries.replay import replay
from rules.fire.queries.stall import stall_of
from rules.fire.queries.water import gallons_needed
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import (
    BORIS,
    alight,
    area,
    boris,
    by_gm,
    changed,
    drawn,
    field,
    only,
    tick,
    ticks,
    with_boris,
)
from tests.scripted import scripted

HAY = Tile("straw", outdoors=True)
WEST = Wind("moderate", "west")


def two_houses(*lit):
    scene = drawn("#####   #####", *["#...#   #...#"] * 3, "#####   #####")
    for squares in lit:
        scene = alight(scene, squares)
    return scene


def figures(scene):
    return [(len(fire.squares), fire.hp, fire.max_hp, fire.since) for fire in fires_of(scene)]


def test_one_building_has_one_fire_and_each_building_its_own():
    assert figures(two_houses("B2", "D4")) == [(2, 30, 30, 0)]
    scene, events = light(changed(two_houses("B2"), round=7), area("J2:K3"), scripted(d10=5))
    assert figures(scene) == [(4, 50, 50, 7), (1, 25, 25, 0)]
    assert (scene.state.size.name, scene.state.hp, scene.state.max_hp) == ("large", 50, 50)
    assert only(ev.BrokeOut, events) == [ev.BrokeOut(7, "J2")]


def test_a_garden_wall_does_not_make_two_houses_one():
    assert len(fires_of(drawn("###   ###", "#x#####x#", "###   ###"))) == 2
    assert len(fires_of(drawn("#####", "#x#x#", "#####"))) == 1


def test_each_fire_has_its_own_attacks_and_smoke():
    scene = two_houses("B2", "J2:K3")
    assert [(event.at, event.dice) for event in only(ev.Scorched, tick(scene, "C2", d6=[1, 2, 3])[1])] == [
        ("J4", (1, 2)),
        ("C2", (3,)),
    ]
    assert "D2" not in smoke_of(scene) and "L4" in smoke_of(scene)
    assert not only(ev.Saved, tick(with_boris(scene, "D2"), d6=1)[1])
    _, events = tick(with_boris(scene, "C2", ac=30), 1, d6=1, d20=19)
    assert [attack.bonus for attack in only(ev.Attacked, events)] == [2]


@pytest.mark.parametrize(("at", "rounds"), [("D4", 3), ("L4", 0)])
def test_severe_heat_fills_only_the_house_that_burns(at, rounds):
    scene, _ = ticks(with_boris(two_houses("B2"), at), 3, d6=1)
    assert boris(scene).severe_heat.rounds == rounds
    assert len(hazards_ahead(scene, boris(scene), smoke_of(scene))) == bool(rounds)


def test_fires_that_touch_become_one_and_never_split():
    scene = alight(changed(alight(field(dict.fromkeys(area("A1:E1"), HAY)), "A1:B1"), round=9), "D1:E1")
    for at, die in ("A1", 3), ("E1", 4):
        scene, _ = by_gm(scene, Douse("water", at=at), scripted(d6=[die]))
    scene, events = light(scene, ["C1"], scripted(d10=5))
    assert figures(scene) == [(5, 55 - 7, 55, 0)] and only(ev.Merged, events) == [ev.Merged(9, 1)]
    scene, _ = by_gm(scene, Douse("water", at="C1"), scripted(d6=[6]))
    assert [sorted(fire.squares) for fire in fires_of(scene)] == [["A1", "B1", "D1", "E1"]]


def test_opening_a_gate_between_two_fires_joins_them():
    scene = alight(field({"A1": HAY, "B1": HAY}, barriers={"A1|B1": DOOR}), "A1:B1")
    assert len(fires_of(scene)) == 2
    assert figures(by_gm(scene, SwingDoor("A1|B1"))[0]) == [(2, 30, 30, 0)]


@pytest.mark.parametrize(
    ("throw", "who", "left"),
    [
        (Douse("water", 5, at="B2"), NOBODY, {"J2", "K2"}),
        (Douse("quench", at="K2"), NOBODY, {"B2"}),
        (Douse("quench"), BORIS, {"J2", "K2"}),
        (Douse("quench"), NOBODY, set()),
    ],
)
def test_dousing_acts_on_the_fire_aimed_at(throw, who, left):
    scene, _ = by_gm(with_boris(two_houses("B2", "J2:K2"), "D4"), throw, scripted(d6=5), who=who)
    assert set(scene.state.burning) == left and all(hp == most for _, hp, most, _ in figures(scene))


def test_the_water_needed_covers_every_fire():
    one, both = (
        gallons_needed(scene.state, Fraction(1, 2)) for scene in (two_houses("B2"), two_houses("B2", "J2"))
    )
    assert (one, both) == (7, 16)


def test_each_fire_has_its_own_ten_minutes():
    scene = alight(changed(two_houses("B2"), round=60), "J2")
    scene = changed(scene, round=120, rounds_burned={"B2": 11, "J2": 11})
    assert [event.at for event in only(ev.CeilingRolled, tick(scene, d6=1, d100=[90])[1])] == ["B2"]
    scene, _ = by_gm(scene, Douse("quench", at="B2"))
    outlook = collapse_outlook(scene)
    assert (outlook.stage, outlook.rounds, [room.squares[0] for room in outlook.rooms]) == (
        "beams",
        40,
        ["J2"],
    )


def test_what_the_first_release_stored_stays_one_fire():
    stored = changed(two_houses(), lit=True, hp=30, burning={"B2": 5, "J2": 5}, damage={"B2": 5, "J2": 5})
    scene, _ = tick(alight(stored, "L4"), d6=[1])
    assert figures(scene) == [(3, 35, 35, 0)]
    assert not {"since", "lesser_fires", "wind"} & msgspec.to_builtins(scene.state).keys()


@pytest.mark.parametrize(
    "lesser",
    [(("J3",), 25), (("B2", "B2"), 25), (("B2",), 26), (("B2",), 25, 1), ((), 1), (("B2", "J2"), 25)],
)
def test_an_unsound_lesser_fire_is_found(lesser):
    scene = two_houses("B2", "J2")
    assert unsound_part(scene, Summary()) is None
    assert unsound_part(changed(scene, lesser_fires=(LesserFire(*lesser),)), Summary())


def test_sparks_land_in_the_quarter_downwind_and_twice_as_far_in_a_strong_wind():
    assert set(downwind(WEST, 10)) == {(1, -1), (1, 0), (1, 1), (2, -1), (2, 0), (2, 1)}
    assert downwind(Wind("strong", "west"), 5) == downwind(WEST, 10)
    assert set(downwind(Wind("moderate", "northeast"), 5)) == {(-1, 0), (-1, 1), (0, 1)}


@pytest.mark.parametrize(("roof", "catches"), [("thatch", True), ("plank", False)])
def test_a_spark_lies_on_the_topmost_square_as_a_torch(roof, catches):
    tiles = dict.fromkeys(area("A1:C3"), HAY) | {"F1": Tile("straw"), "F1^1": Tile(roof, outdoors=True)}
    scene = changed(alight(field(tiles), "A1:C3"), wind=WEST)
    scene, events = tick(scene, lots=[2, downwind(WEST, 15).index((3, 0))])
    assert only(ev.Spark, events) == [ev.Spark(1, "C1", "F1^1", glows=True)]
    scene, _ = tick(scene, d6=6, d10=5)
    assert len(fires_of(scene)) == 1 + catches and scene.state.objects["F1^1"][0].hp == 4


@pytest.mark.parametrize(
    ("lit", "state", "start"),
    [
        ("B2:D4", {}, None),
        ("B2:D4", {"open": frozenset({"D3|E3"})}, None),
        ("B2:E4", {"open": frozenset({"E3|F3"})}, "E3"),
        ("B2:E4", {"open": frozenset({"E3|F3"}), "wind": None}, None),
        ("B2:E3", {"open": frozenset({"E3|F3"})}, None),
        ("B2:E4", {"gone": frozenset({"C3^1"})}, "C3"),
    ],
    ids=["shut in", "an inner door", "an outer door", "no wind", "too small", "a hole in the roof"],
)
def test_only_a_huge_fire_that_is_open_to_the_air_throws_sparks(lit, state, start):
    walls = dict.fromkeys(area("A1:E5"), Tile("stone", solid=True))
    tiles = walls | dict.fromkeys(area("B2:E4"), Tile("straw")) | {"C3^1": Tile("thatch", outdoors=True)}
    doors = dict.fromkeys(["D3|E3", "E2|F2", "E3|F3", "E4|F4"], DOOR)
    scene = changed(alight(field(tiles, barriers=doors), lit), **{"wind": WEST} | state)
    assert [spark.start for spark in only(ev.Spark, tick(scene, d6=1, d10=1)[1])] == [start] * bool(start)


def test_many_fires_are_counted_as_work():
    stacks = [at for at in area("A1:T40") if ord(at[0]) % 2 and int(at[1:]) % 2]
    scene = alight(field(dict.fromkeys(stacks, HAY), "T40"), stacks)
    assert len(fires_of(scene)) == 200
    with pytest.raises(OverBudget), Budget(200 * 30):
        tick(scene)


@pytest.mark.parametrize(("name", "stands"), [("inn", "F4^1"), ("street", "H3")])
@pytest.mark.parametrize("seed", range(2))
def test_a_whole_fire_is_sound_replays_and_falls_the_same_when_stored_every_round(name, stands, seed):
    plan = builtin(name)
    start = scene = with_boris(light(plan.scene, plan.lit, seeded(seed))[0], stands, hp=900, resistance=6)
    (end, events), _ = play_rounds(start, lambda round: seeded(seed, round), 150, nonstop=True)
    for replayed in (shown.state for shown in replay(start, events, end, range(151))):
        scene, _ = play_round(scene, seeded(seed, replayed.round))
        state = msgspec.json.decode(msgspec.json.encode(scene.state, order="deterministic"), type=State)
        scene = Scene(scene.building, state)
        assert (replayed.burning, replayed.gone) == (state.burning, state.gone)
        assert (replayed.characters[0].at, replayed.objects.keys()) == (boris(scene).at, state.objects.keys())
        assert replayed.round % 10 or unsound_part(scene, Summary()) is None
    assert scene.state == end.state and only(ev.Holed, events)


def test_sparks_leave_by_a_thick_wall_that_has_burnt_away_upstairs():
    upstairs = ["=====", "=sss=", "=sss=", "=sss=", "====="]
    scene = changed(alight(plan_of({0: ["#####"] * 5, 1: upstairs}).scene, "B2^1:D4^1"), wind=WEST)
    assert not only(ev.Spark, tick(scene, d6=1)[1])
    assert only(ev.Spark, tick(changed(scene, gone=frozenset({"E3^1"})), d6=1)[1], start="D3^1")


def test_a_fire_that_throws_sparks_through_a_fallen_ceiling_has_not_stalled():
    scene = changed(drawn("#####", "#xxx#", "#xxx#", "#xxx#", "#####"), wind=WEST)
    assert stall_of(scene)
    scene = changed(scene, fallen=frozenset(area("B2:D4")))
    assert only(ev.Spark, tick(scene)[1]) and not stall_of(scene)


@pytest.mark.parametrize(
    ("source", "start", "offset", "lands"),
    [
        ("east", "A1", (-1, 0), ""),
        ("east", "B1", (-1, 0), "A1"),
        ("south", "A1", (0, -1), ""),
        ("west", "C1", (1, 0), "D1"),
        ("west", "C1", (2, 0), ""),
        ("north", "A3", (0, 1), "A4"),
        ("north", "A3", (0, 2), ""),
    ],
)
def test_a_spark_dies_off_the_map_on_bare_ground_and_in_flames(source, start, offset, lands):
    wind = Wind("moderate", source)
    stack = area("A1:C3")
    scene = changed(alight(field(dict.fromkeys(stack, HAY), "D4"), stack), wind=wind)
    scene, events = tick(scene, lots=[stack.index(start), downwind(wind, 15).index(offset)])
    assert only(ev.Spark, events) == [ev.Spark(1, start, lands, glows=False)]
    assert not scene.state.objects


def test_a_square_that_joins_two_fires_does_not_keep_a_third_from_beginning():
    scene = alight(field(dict.fromkeys([*area("A1:E1"), "J1"], HAY)), ["A1", "E1"])
    scene, events = light(changed(scene, round=4), ["D1", "B1", "C1", "J1"], scripted(d10=5))
    assert figures(scene) == [(5, 55, 55, 0), (1, 25, 25, 4)]
    assert only(ev.BrokeOut, events) == [ev.BrokeOut(4, "J1")]


def test_fires_become_one_with_the_damage_of_both_when_the_gm_takes_away_the_wall_between():
    scene = alight(field({"A1": HAY, "B1": HAY}, barriers={"A1|B1": DOOR}), "A1:B1")
    for at in "A1", "B1":
        scene, _ = by_gm(scene, Douse("water", at=at), scripted(d6=[3]))
    assert figures(by_gm(scene, SetBarriers(["A1|B1"], None))[0]) == [(2, 30 - 6, 30, 0)]


@pytest.mark.parametrize("seed", range(3))
def test_a_long_tick_of_stored_separate_fires_is_its_rounds_one_by_one(seed):
    stacks = [*area("A1:E4"), *area("J1:T9")]
    start = stepped = alight(field(dict.fromkeys(stacks, HAY)), ["A1", "B1", "M5"])
    for round in range(1, 21):
        stepped, _ = play_round(stepped, seeded(seed, round))
    (at_once, _), _ = play_rounds(start, lambda round: seeded(seed, round), 20)
    assert at_once == stepped

"""Where a throw lands, what a player may throw, and bucket lines."""

import pytest

from rules.dice import DiceExpression
from rules.fire.actions.breaking import Break
from rules.fire.actions.dousing import BUCKET, BUCKET_LINE, Douse, StopBucketLine
from rules.fire.actions.extinguishing import GetIntoWater, PutOutFriend, RollOnTheGround
from rules.fire.actions.revising import Revise
from rules.fire.actions.shooting import Volley
from rules.fire.model import events as ev
from rules.fire.model.building import Tile
from rules.fire.model.character import Turn
from rules.fire.model.scene import Dousing
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    alight,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    field,
    only,
    refusal_of,
    remarks,
    room,
    storeys,
    strict,
    tick,
    with_anna,
    with_boris,
    with_object,
)
from tests.scripted import scripted

THATCH = Tile("thatch", outdoors=True)
HAY = Tile("straw", outdoors=True)


def street():
    """The bakery at A1 burns. The house at F1 and G1, under thatch, does not."""
    tiles = dict.fromkeys(["A1", "F1", "G1"], Tile("plank")) | dict.fromkeys(["F1^1", "G1^1"], THATCH)
    return alight(field(tiles), "A1")


def with_sparks(scene, *squares):
    for square in squares:
        scene = with_object(scene, square, "torch", alight=True)
    return scene


@pytest.mark.parametrize("aim", ["F1^1", "G1"], ids=["at the spark", "at its house"])
def test_quench_on_a_neighbours_spark_spares_the_fire(aim):
    scene, _ = by_gm(with_sparks(street(), "F1^1", "M5"), Douse("quench", at=aim))
    assert (list(scene.state.burning), scene.state.burning_objects) == (["A1"], ["M5"])


def test_quench_on_a_torch_in_the_open_puts_out_only_that():
    scene, _ = by_gm(with_sparks(street(), "M5", "M6"), Douse("quench", at="M5"))
    assert (list(scene.state.burning), scene.state.burning_objects) == (["A1"], ["M6"])


def test_a_fire_that_is_put_out_takes_the_objects_in_its_reach_or_its_house_and_the_last_takes_all():
    scene = with_sparks(alight(street(), "F1"), "E1", "G1^1", "M5")
    scene, _ = by_gm(scene, Douse("quench", at="F1"))
    assert (list(scene.state.burning), scene.state.burning_objects) == (["A1"], ["M5"])
    assert by_gm(scene, Douse("quench", at="A1"))[0].state.out


@pytest.mark.parametrize("agent", ["quench", "water", "blanket"])
@pytest.mark.parametrize("aim", ["F1", "G1^1"])
def test_a_throw_at_a_house_where_nothing_burns_is_refused(agent, aim):
    assert refusal_of(by_gm, street(), Douse(agent, at=aim)) == "nothing-burns-there"


def test_a_throw_at_a_wall_lands_on_the_flames_that_touch_it():
    scene = alight(field({"A1": Tile("plank"), "B1": Tile("stone", solid=True), "C1": HAY}), "C1")
    assert only(ev.Doused, by_gm(scene, Douse("water", at="B1"), scripted(d6=1))[1], at="C1")


def test_a_throw_at_open_ground_lands_on_the_nearest_flames():
    assert only(ev.Doused, by_gm(street(), Douse("water", at="M5"), scripted(d6=1))[1], at="A1")


def test_water_on_a_burning_object_spares_the_fire_unless_its_square_burns_too():
    scene = with_sparks(room("plank", "A1"), "A1", "C1", "C1", "C1")
    on_objects, _ = by_gm(scene, Douse("water", 2, at="C1"))
    assert (on_objects.state.hp, on_objects.state.objects_alight) == (25, 2)
    on_the_fire, _ = by_gm(scene, Douse("water", at="A1"), scripted(d6=4))
    assert (on_the_fire.state.hp, on_the_fire.state.objects_alight) == (21, 4)
    chilled, _ = by_gm(scene, Douse("cold", cold=DiceExpression((), 1), at="C1"))
    assert chilled.state.burning_objects == ["A1"]


@pytest.mark.parametrize(
    ("allowed", "refused", "reason"),
    [
        (Douse("water", 10), Douse("water", 11), "gm-douses"),
        (Douse("blanket"), Douse("quench"), "gm-douses"),
        (Douse("cold", cold=DiceExpression((), 60)), Douse("cold", cold=DiceExpression((), 61)), "gm-chills"),
        (Break("D1", DiceExpression((), 100)), Break("D1", DiceExpression((), 101)), "gm-strikes"),
        (Volley(at=["A1"], shots=5), Volley(at=["A1"], shots=6), "gm-shoots"),
        (
            Volley(at=["A1"], damage=DiceExpression((), 100)),
            Volley(at=["A1"], damage=DiceExpression((), 101)),
            "gm-shoots",
        ),
    ],
)
def test_a_players_power_has_a_limit_that_the_gms_has_not(allowed, refused, reason):
    scene = with_boris(drawn("x::#"), "C1")
    assert boris(by_player(scene, allowed, scripted(d6=1))[0]).turn.actions == 1
    assert refusal_of(by_player, scene, refused) == reason
    assert boris(by_gm(scene, refused, scripted(d6=1), who=BORIS)[0]).turn.actions == 1


def test_a_strict_throw_is_one_blanket_and_cold_reaches_anywhere():
    scene = strict(with_boris(room("plank", "A1"), "L9"))
    assert refusal_of(by_player, scene, Douse("blanket", 2)) == "one-bucket"
    scene, events = by_player(scene, Douse("cold", cold=DiceExpression((), 2)), walk=True)
    assert (boris(scene).at, scene.state.hp, remarks(events)) == ("L9", 22, [])


def test_nothing_is_thrown_where_nothing_burns():
    assert refusal_of(by_gm, room("plank"), BUCKET) == "nothing-burns"


@pytest.mark.parametrize(("lit", "stands"), [("A1", "A1^1"), ("A1^1", "A1")])
def test_water_is_thrown_up_or_down_the_stairs(lit, stands):
    scene = strict(with_boris(alight(storeys(["^."], [".."]), lit), stands))
    assert by_player(scene, BUCKET, scripted(d6=1))[0].state.hp == 22


def test_the_dead_work_no_bucket_line():
    scene, _ = by_player(with_boris(room("plank", "A1"), "C1"), BUCKET_LINE, scripted(d6=1))
    assert by_gm(scene, Revise(damage=109), who=BORIS)[0].state.bucket_lines
    assert not by_gm(scene, Revise(damage=110), who=BORIS)[0].state.bucket_lines


def test_the_gms_own_line_throws_each_round_until_it_is_stopped_or_the_fire_is_out():
    scene, events = by_gm(drawn("x"), BUCKET_LINE, scripted(d6=4))
    assert (scene.state.bucket_lines, remarks(events)) == ((Dousing("water", 3),), ["line_started"])
    assert tick(scene, d6=4)[0].state.hp == 1
    assert not tick(scene, d6=5)[0].state.bucket_lines
    stopped, events = by_gm(scene, StopBucketLine())
    assert (stopped.state.bucket_lines, remarks(events)) == ((), ["line_stopped"])
    assert refusal_of(by_gm, stopped, StopBucketLine()) == "no-bucket-line"


def test_a_first_throw_that_puts_the_fire_out_starts_no_line():
    scene, events = by_gm(changed(drawn("x"), hp=3), BUCKET_LINE, scripted(d6=1))
    assert (scene.state.bucket_lines, remarks(events)) == ((), [])


@pytest.mark.parametrize(
    ("is_strict", "at", "state", "damage", "noted"),
    [
        (False, "C1", {}, 3, []),
        (False, "H1", {}, 3, ["out_of_reach"]),
        (False, "C1", {"alight_since": 0}, 3, []),
        (True, "H1", {}, 0, ["line_out_of_reach"]),
        (True, "C1", {"alight_since": 0}, 0, []),
    ],
)
def test_a_line_waits_at_a_strict_table_while_its_character_is_too_far_or_alight(
    is_strict, at, state, damage, noted
):
    scene = with_boris(drawn("x_______"), at, state=state)
    scene = changed(scene, strict=is_strict, bucket_lines=(Dousing("water", 3, by=BORIS),))
    scene, events = tick(scene, d6=1, d20=2)
    assert (25 - scene.state.hp, remarks(events)) == (damage, noted)
    assert boris(scene).turn.actions == bool(damage)


def test_a_line_turns_to_the_nearest_fire_when_its_own_is_out():
    scene = changed(street(), bucket_lines=(Dousing("water", at="F1"),))
    assert only(ev.Doused, tick(scene, d6=1)[1], at="A1")


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (PutOutFriend(ANNA, "cold"), "not-on-people"),
        (PutOutFriend(ANNA, "water", 11), "gm-douses"),
        (PutOutFriend(3, "water"), "friend-not-alight"),
        (PutOutFriend(BORIS, "water"), "help-self"),
        (PutOutFriend(ANNA, "water"), "already-rolled"),
    ],
)
def test_help_is_refused(action, reason):
    scene = with_boris(room("stone"), "A1", state={"alight_since": 0})
    scene = with_anna(scene, "A2", state={"alight_since": 0, "turn": Turn(rolled=True)})
    assert refusal_of(by_player, with_boris(scene, "A3", who=3, name="Tom"), action) == reason


def test_a_remark_on_reach_follows_the_deed_and_comes_before_what_came_of_it():
    scene = with_anna(with_boris(room("stone"), "A1"), "H1", state={"alight_since": 0})
    _, events = by_player(scene, PutOutFriend(ANNA, "blanket"), scripted(d20=11))
    assert [type(event) for event in events] == [ev.Helped, ev.Noted, ev.Saved, ev.Became, ev.Measured]
    assert only(ev.Helped, events, who="Boris", whom="Anna", count=1)


def test_on_a_map_without_water_the_tables_word_is_taken_for_an_action():
    scene, _ = by_player(with_boris(room("stone"), "A1", state={"alight_since": 0}), GetIntoWater())
    assert (boris(scene).alight, boris(scene).turn) == (False, Turn(actions=1))
    assert refusal_of(by_player, scene, GetIntoWater()) == "not-alight"
    assert refusal_of(by_player, scene, RollOnTheGround()) == "not-alight"

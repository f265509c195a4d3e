"""Water that has to be fetched, and the end of a bucket line."""

import pytest

from rules.fire.actions.actor import Actor
from rules.fire.actions.dousing import BLANKET, BUCKET, BUCKET_LINE, GALLON, Douse
from rules.fire.actions.extinguishing import PutOutFriend
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.moving import Move
from rules.fire.actions.options import SetOptions
from rules.fire.model import events as ev
from rules.fire.model.grid import OUTSIDE
from tests.rules.fire.scenes import (
    ANNA,
    BORIS,
    boris,
    by_gm,
    by_player,
    changed,
    drawn,
    only,
    refusal_of,
    remarks,
    tick,
    way,
    with_anna,
    with_boris,
)
from tests.scripted import scripted

ONES = {"d6": 1, "d20": 19}


def carried(at, row="x_______~"):
    return by_gm(with_boris(drawn(row), at), SetOptions(water="carried"))[0]


@pytest.mark.parametrize(
    ("row", "at", "full"),
    [
        ("x___~", "D1", True),
        ("x___~", "C1", False),
        ("x___~", OUTSIDE, False),
        ("x__", OUTSIDE, True),
        ("x_#~", "B1", False),
    ],
)
def test_a_bucket_fills_beside_water_or_off_a_map_that_has_none(row, at, full):
    assert boris(carried(at, row)).full_bucket == full


def test_a_bucket_is_fetched_for_free_and_any_throw_empties_it():
    scene = carried("C1")
    assert refusal_of(by_player, scene, BUCKET) == "empty-bucket"
    assert only(ev.Doused, by_player(scene, BLANKET, scripted(d6=1))[1])
    scene, events = by_player(scene, Move(way("H1", "C1")))
    assert "bucket_filled" in remarks(events) and boris(scene).turn.actions == 0
    assert refusal_of(by_player, scene, Douse("water", 4)) == "only-a-bucket"
    burning_anna = with_anna(scene, "D1", state={"alight_since": 0})
    for throw in BUCKET, GALLON, PutOutFriend(ANNA, "water", 3):
        assert not boris(by_player(burning_anna, throw, scripted(**ONES))[0]).full_bucket


def test_the_gm_needs_no_bucket():
    assert only(ev.Doused, by_gm(carried("C1"), BUCKET, scripted(d6=1), who=BORIS)[1])


def test_a_bucket_line_needs_someone_at_the_water_and_waits_when_they_leave():
    assert refusal_of(by_player, carried("C1"), BUCKET_LINE) == "nobody-at-the-water"
    scene, _ = by_player(with_anna(carried("C1"), "H1"), BUCKET_LINE, scripted(d6=1))
    assert only(ev.Doused, tick(scene, **ONES)[1])
    scene, _ = by_player(scene, Move(way("F1")), who=ANNA)
    _, events = tick(scene, **ONES)
    assert remarks(events) == ["line_dry"] and not only(ev.Doused, events)


def test_one_at_the_water_feeds_one_line_and_a_thrower_there_needs_nobody():
    scene, _ = by_player(with_anna(carried("C1"), "H1"), BUCKET_LINE, scripted(d6=1))
    scene = with_boris(scene, "C1", who=3, name="Clara")
    assert refusal_of(by_player, scene, BUCKET_LINE, who=3) == "nobody-at-the-water"
    assert by_player(carried("C1", "x__~"), BUCKET_LINE, scripted(d6=1))[0].state.bucket_lines


@pytest.mark.parametrize("is_strict", [False, True])
def test_a_bucket_line_ends_when_its_character_walks_off_the_map(is_strict):
    scene = changed(with_boris(drawn("x___"), "C1"), strict=is_strict)
    scene, _ = by_player(scene, BUCKET_LINE, scripted(d6=1))
    scene, events = by_player(scene, Move("outside"))
    assert "line_stopped" in remarks(events) and not scene.state.bucket_lines


def test_someone_in_the_throwers_arms_feeds_no_line():
    scene = with_anna(carried("H1"), "H1", state={"bystander": True, "carried_by": BORIS})
    assert BUCKET_LINE not in [
        offer.action for offer in legal_actions(scene, Actor(character=BORIS, is_gm=False))
    ]

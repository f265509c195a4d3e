"""The story of a fire in brief."""

import msgspec
import pytest

from rules.fire.model import events as ev
from rules.fire.model.events import Fortunes, Summary
from rules.fire.model.summary import combined, fates_in_order, summary_after
from tests.rules.fire.scenes import BORIS


def hurt(cause, damage, lethal=True):
    return ev.Hurt(1, "Boris", cause, (), 0, False, 0, damage, lethal, who_id=BORIS)


def became(round, condition):
    return ev.Became(round, "Boris", condition, who_id=BORIS)


def struck(hp):
    return ev.Struck(1, "Boris", "A1", "wall", None, 5, 1, hp)


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        (
            [ev.Lit(0, ("A1", "B1"), (1, 1)), ev.Measured(0, 2, 1, 1), ev.Lit(0, ("C1",), (1,))],
            Summary(origin="A1", peak=2),
        ),
        (
            [ev.ObjectCaught(0, "F1", "arrow"), ev.WentOut(2), ev.Caught(3, "A1", 5)],
            Summary(origin="A1", caught=1),
        ),
        ([ev.ObjectCaught(0, "A1", "lamp"), ev.ObjectCaught(0, "B1", "lamp")], Summary(origin="A1")),
        ([ev.Caught(1, "A1", 5), ev.Caught(1, "B1", 5)], Summary(origin="A1", caught=2)),
        (
            [ev.BurntOut(1, "A1"), ev.BurntOut(1, "B1", at_once=True)],
            Summary(origin="B1", burnt_out=2, caught=1),
        ),
        ([ev.PutOut(1, ("A1", "B1")), ev.PutOut(1, ("C1",))], Summary(put_out=3)),
        (
            [ev.Holed(1, ("A1", "B1")), ev.BrokeOut(1, "A1"), ev.Spark(1, "A1", "", False)],
            Summary(holes=2, broke_out=1, sparks=1),
        ),
        ([ev.GaveWay(1, "A1|B1", "door"), struck(0), struck(1), struck(2)], Summary(gave_way=2)),
        (
            [
                ev.Doused(1, "", "water", 3, "A1", None, 0),
                ev.Helped(1, "", "", "water", 2),
                ev.Helped(1, "", "", "blanket", 9),
            ],
            Summary(gallons=5),
        ),
        (
            [
                ev.Measured(1, 4, 1, 1),
                ev.Measured(2, 3, 1, 1, 1, 2),
                ev.Measured(3, 5, 1, 1),
                ev.Measured(4, 1, 1, 1),
            ],
            Summary(peak=5, peak_round=2, peak_apart=2),
        ),
        (
            [ev.CeilingRolled(1, "A1", "", 99, False), ev.CeilingRolled(2, "A1", "", 1, True)],
            Summary(ceilings=[ev.CeilingRolled(2, "A1", "", 1, True)]),
        ),
        ([ev.Spark(1, "A1", "", False), ev.Resumed(1, Summary(holes=4)), ev.Resumed(1)], Summary(holes=4)),
    ],
)
def test_each_event_is_counted_under_its_own_heading(events, expected):
    assert summary_after(Summary(), events) == expected


def test_harm_is_counted_by_cause_and_each_grave_condition_by_its_first_round():
    events = [hurt("fire", 3), hurt("fire", 4), hurt("beam", 0), hurt("smoke", 2, lethal=False)]
    events += [became(2, "dying"), became(3, "choking"), became(4, "alight"), became(5, "dying")]
    person = summary_after(Summary(), events).people[BORIS]
    assert person == Fortunes("Boris", {"fire": 7}, {"smoke": 2}, {"dying": 2, "alight": 4})
    assert fates_in_order(person) == [("dying", 2), ("alight", 4)]


def test_adding_to_a_summary_leaves_the_earlier_one_as_it_was():
    before = summary_after(Summary(), [hurt("fire", 3)])
    summary_after(before, [hurt("fire", 4), became(2, "dead"), ev.Resized(2, "large", True)])
    assert before == Summary(people={BORIS: Fortunes("Boris", {"fire": 3})})


def test_two_stretches_of_a_story_add_up_and_keep_the_earlier_rounds():
    earlier = Fortunes("Guest 5", {"fire": 1}, {"smoke": 2}, {"alight": 1})
    later = Fortunes("Guest 1", {"fire": 3}, {"smoke": 4}, {"alight": 8, "dead": 9}, "Anna")
    assert combined(earlier, later) == Fortunes(
        "Guest 1", {"fire": 4}, {"smoke": 6}, {"alight": 1, "dead": 9}, "Anna"
    )


def test_a_story_keeps_its_first_and_last_30_changes_of_size():
    summary = summary_after(Summary(), [ev.Resized(round, "large", True) for round in range(100)])
    assert [change.round for change in summary.sizes] == [*range(30), *range(70, 100)]


def test_a_fire_has_caught_once_any_square_has_burned():
    assert [story.ever_caught for story in (Summary(), Summary(peak=1), Summary(caught=1))] == [
        False,
        True,
        True,
    ]


def test_events_are_counted_the_same_after_being_stored():
    stored = msgspec.json.encode([ev.Doused(1, "", "water", 3, "A1", None, 0)])
    assert summary_after(Summary(), msgspec.json.decode(stored, type=list[ev.Event])).gallons == 3

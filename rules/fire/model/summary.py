"""The story of a fire in brief, kept up from its events so that catching up never reads them all again."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.fire.model import events as ev
from rules.fire.model.events import Summary

__all__ = ["Summary", "continued", "fates_in_order"]

_KEPT = 60
_FATES: tuple[ev.Condition, ...] = ("alight", "unconscious", "dying", "dead")


def continued(before: Summary, events: Iterable[ev.Event]) -> Summary:
    """A new summary, with the events added. One that a resumed fire brings takes the place of `before`."""
    summary = _copy(before)
    for event in events:
        if isinstance(event, ev.Resumed) and event.summary:
            summary = _copy(event.summary)
        _add(summary, event)
    # A fire that hovers between two sizes keeps its beginning and its latest turns.
    del summary.sizes[_KEPT // 2 : -_KEPT // 2]
    return summary


def fates_in_order(summary: Summary, who: str) -> list[tuple[ev.Condition, int]]:
    """A character's grave conditions with their rounds, as they came. JSON keeps no order of its own."""
    fates = summary.fates.get(who, {})
    return sorted(((fate, fates[fate]) for fate in _FATES if fate in fates), key=lambda met: met[1])


def _copy(summary: Summary) -> Summary:
    return replace(
        summary,
        sizes=list(summary.sizes),
        ceilings=list(summary.ceilings),
        rescuers=dict(summary.rescuers),
        harm={who: dict(causes) for who, causes in summary.harm.items()},
        nonlethal={who: dict(causes) for who, causes in summary.nonlethal.items()},
        fates={who: dict(fates) for who, fates in summary.fates.items()},
    )


def _add(summary: Summary, event: ev.Event) -> None:
    match event:
        case ev.Measured() if event.all_squares > summary.peak:
            summary.peak, summary.peak_round = event.all_squares, event.round
            summary.peak_apart = event.other_squares
        case ev.BrokeOut():
            summary.broke_out += 1
        case ev.Holed():
            summary.holes += len(event.squares)
        case ev.Spark():
            summary.sparks += 1
        case ev.Hurt() if event.damage:
            causes = (summary.harm if event.lethal else summary.nonlethal).setdefault(event.who, {})
            causes[event.cause] = causes.get(event.cause, 0) + event.damage
        case ev.Became() if event.condition in _FATES:
            summary.fates.setdefault(event.who, {}).setdefault(event.condition, event.round)
        case ev.Moved() if event.carried_by:
            summary.rescuers[event.who] = event.carried_by
        case ev.Roused():
            summary.rescuers.setdefault(event.whom, event.who)
        case ev.Lit():
            summary.origin = summary.origin or event.squares[0]
        case ev.ObjectCaught():
            summary.origin = summary.origin or event.at
        case ev.Resized():
            summary.sizes.append(event)
        case ev.CeilingRolled(fell=True):
            summary.ceilings.append(event)
        case ev.Caught():
            summary.origin = summary.origin or event.at
            summary.caught += 1
        case ev.BurntOut():
            summary.burnt_out += 1
            summary.caught += event.at_once
        case ev.PutOut():
            summary.put_out += len(event.squares)
        case ev.GaveWay() | ev.Struck(hp=0):
            summary.gave_way += 1
        case ev.Doused(agent="water") | ev.Helped(agent="water"):
            summary.gallons += event.count

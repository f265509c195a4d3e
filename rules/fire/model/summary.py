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
    story = _copy(before)
    for event in events:
        if isinstance(event, ev.Resumed) and event.summary:
            story = _copy(event.summary)
        _add(story, event)
    # A fire that hovers between two sizes keeps its beginning and its latest turns.
    del story.sizes[_KEPT // 2 : -_KEPT // 2]
    return story


def fates_in_order(story: Summary, who: str) -> list[tuple[ev.Condition, int]]:
    """A character's grave conditions with their rounds, as they came. JSON keeps no order of its own."""
    fates = story.fates.get(who, {})
    return sorted(((fate, fates[fate]) for fate in _FATES if fate in fates), key=lambda met: met[1])


def _copy(story: Summary) -> Summary:
    return replace(
        story,
        sizes=list(story.sizes),
        ceilings=list(story.ceilings),
        harm={who: dict(causes) for who, causes in story.harm.items()},
        nonlethal={who: dict(causes) for who, causes in story.nonlethal.items()},
        fates={who: dict(fates) for who, fates in story.fates.items()},
    )


def _add(story: Summary, event: ev.Event) -> None:
    match event:
        case ev.Measured() if event.squares > story.peak:
            story.peak, story.peak_round = event.squares, event.round
        case ev.Hurt() if event.damage:
            causes = (story.harm if event.lethal else story.nonlethal).setdefault(event.who, {})
            causes[event.cause] = causes.get(event.cause, 0) + event.damage
        case ev.Became() if event.condition in _FATES:
            story.fates.setdefault(event.who, {}).setdefault(event.condition, event.round)
        case ev.Lit():
            story.origin = story.origin or event.squares[0]
        case ev.ObjectCaught():
            story.origin = story.origin or event.at
        case ev.Resized():
            story.sizes.append(event)
        case ev.CeilingRolled(fell=True):
            story.ceilings.append(event)
        case ev.Caught():
            story.caught += 1
        case ev.BurntOut():
            story.burnt_out += 1
            story.caught += event.at_once
        case ev.PutOut():
            story.put_out += len(event.squares)
        case ev.GaveWay():
            story.gave_way += 1
        case ev.Doused(agent="water"):
            story.gallons += event.count

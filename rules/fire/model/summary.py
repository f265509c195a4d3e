"""The story of a fire in brief, kept up from its events so that catching up never reads them all again."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.fire.model import events as ev
from rules.fire.model.grid import Square

_KEPT = 60
_FATES = ("alight", "unconscious", "dying", "dead")


class Summary(Struct, omit_defaults=True):
    """`harm` and `nonlethal` are by character and cause; `fates` is when each first met a grave condition."""

    origin: Square = ""
    sizes: list[ev.Resized] = []
    ceilings: list[ev.CeilingRolled] = []
    harm: dict[str, dict[ev.Cause, int]] = {}
    nonlethal: dict[str, dict[ev.Cause, int]] = {}
    fates: dict[str, dict[ev.Condition, int]] = {}
    peak: int = 0
    peak_round: int = 0
    caught: int = 0
    burnt_out: int = 0
    put_out: int = 0
    gave_way: int = 0
    gallons: int = 0


def continued(before: Summary, events: Iterable[ev.Event]) -> Summary:
    story = replace(
        before,
        sizes=list(before.sizes),
        ceilings=list(before.ceilings),
        harm={who: dict(causes) for who, causes in before.harm.items()},
        nonlethal={who: dict(causes) for who, causes in before.nonlethal.items()},
        fates={who: dict(fates) for who, fates in before.fates.items()},
    )
    for event in events:
        _add(story, event)
    # A fire that hovers between two sizes keeps its beginning and its latest turns.
    del story.sizes[_KEPT // 2 : -_KEPT // 2]
    return story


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

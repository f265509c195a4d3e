"""The story of a fire in brief, kept up from its events so that catching up never reads them all again."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import assert_never

from msgspec.structs import replace

from rules.fire.model import events as ev
from rules.fire.model.events import Event, Fortunes, OpenEvent, Summary
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.scene import GALLONS_PER_BUCKET

_SIZES_KEPT = 30  # at each end of the story
_FATES: tuple[ev.Condition, ...] = ("alight", "unconscious", "dying", "dead")


def summary_after(before: Summary, events: Iterable[Event]) -> Summary:
    """A new summary, with the events added. One that a resumed fire brings takes the place of `before`."""
    summary = _copy(before)
    for event in events:
        if isinstance(event, ev.Resumed) and event.summary:
            summary = _copy(event.summary)
        _add(summary, event)
    # A fire that hovers between two sizes keeps its beginning and its latest turns.
    del summary.sizes[_SIZES_KEPT:-_SIZES_KEPT]
    return summary


def wounds_in(events: Iterable[OpenEvent]) -> Fortunes:
    """All the damage among one person's events, by its cause."""
    people: dict[int, Fortunes] = {}
    for event in events:
        if isinstance(event, ev.Hurt):
            _add_harm(people, event)
    return next(iter(people.values()), Fortunes(""))


def fates_in_order(person: Fortunes) -> list[tuple[ev.Condition, int]]:
    """A person's grave conditions with their rounds, as they came. JSON keeps no order of its own."""
    met = [(fate, person.fates[fate]) for fate in _FATES if fate in person.fates]
    return sorted(met, key=lambda fate_and_round: fate_and_round[1])


def combined(earlier: Fortunes, later: Fortunes) -> Fortunes:
    """Two stretches of one person's story as one, under their later name."""
    return replace(
        later,
        harm=dict(Counter(earlier.harm) + Counter(later.harm)),
        nonlethal=dict(Counter(earlier.nonlethal) + Counter(later.nonlethal)),
        fates=later.fates | earlier.fates,
    )


def _copy(summary: Summary) -> Summary:
    """A summary that can be added to without changing this one."""
    return replace(
        summary,
        sizes=list(summary.sizes),
        ceilings=list(summary.ceilings),
        people=_copy_people(summary.people),
        unseen=_copy_people(summary.unseen),
    )


def _copy_people(people: Mapping[int, Fortunes]) -> dict[int, Fortunes]:
    return {
        who: replace(
            person,
            harm=dict(person.harm),
            nonlethal=dict(person.nonlethal),
            fates=dict(person.fates),
            aid=dict(person.aid),
        )
        for who, person in people.items()
    }


def _add(summary: Summary, event: Event) -> None:
    """Count one event into the summary. Every kind is named here, so that a new one cannot be forgotten."""
    match event:
        case ev.Measured():
            if event.all_squares > summary.peak:
                summary.peak = event.all_squares
                summary.peak_round = event.round
                summary.peak_apart = event.other_squares
        case ev.Hurt() | ev.Became():
            _add_harm(summary.people, event)
        case ev.Unseen():
            _add_unseen(summary.unseen, event.secret)
        case ev.Moved() | ev.Fell():
            _add_arrival(summary.people, event)
        case ev.Found():
            if event.by and event.character.role != "foe":
                _add_aid(_person(summary.people, event.who_id, event.who), "found", event.by, event.round)
        case ev.Tended():
            if event.passed and event.whom_id != event.who_id:
                _add_aid(_person(summary.people, event.whom_id, event.whom), "tended", event.who, event.round)
        case ev.Roused():
            sleeper = _person(summary.people, event.whom_id, event.whom)
            sleeper.rescuer = sleeper.rescuer or event.who
            _add_aid(sleeper, "woken", event.who, event.round)
        case ev.Lit():
            _add_origin(summary, event.squares[0])
        case ev.ObjectCaught():
            summary.origin = summary.origin or event.at
        case ev.Caught():
            _add_origin(summary, event.at)
            summary.caught += 1
        case ev.BurntOut():
            summary.burnt_out += 1
            if event.at_once:
                _add_origin(summary, event.at)
                summary.caught += 1
        case ev.PutOut():
            summary.put_out += len(event.squares)
        case ev.Resized():
            summary.sizes.append(event)
        case ev.CeilingRolled():
            if event.fell:
                summary.ceilings.append(event)
        case ev.BrokeOut():
            summary.broke_out += 1
        case ev.Holed():
            summary.holes += len(event.squares)
        case ev.Spark():
            summary.sparks += 1
        case ev.GaveWay():
            summary.gave_way += 1
        case ev.Struck():
            if event.hp == 0:
                summary.gave_way += 1
        case ev.Drenched():
            summary.gallons += GALLONS_PER_BUCKET
        case ev.Doused() | ev.Helped():
            if event.agent == "water":
                summary.gallons += event.count
        case (
            ev.Scorched() | ev.Seared() | ev.ObjectDamaged() | ev.ObjectPutOut() | ev.OilBurned() | ev.Landed()
            | ev.WentOut() | ev.Merged() | ev.Blasted() | ev.Chilled() | ev.Loosed() | ev.ShotAt()
            | ev.DoorMoved() | ev.Edited() | ev.OptionSet() | ev.WindSet() | ev.Uncovered() | ev.Resumed()
            | ev.Attacked() | ev.StoodInFire() | ev.BeamRolled() | ev.Saved() | ev.Healed() | ev.ItemBurned()
            | ev.Joined() | ev.Revised() | ev.Left() | ev.Finished() | ev.Noted() | ev.Renamed()
            | ev.Searched() | ev.Bled() | ev.Swung() | ev.Ordered() | ev.DeathSaved() | ev.Marked() | ev.DeadEnd()
        ):  # fmt: skip
            pass
        case _:
            assert_never(event)


def _add_origin(summary: Summary, square: Square) -> None:
    """Note the first square to burn. Until then the origin is the first object that did, which may come to nothing."""
    if not summary.ever_caught:
        summary.origin = square


def _add_arrival(people: dict[int, Fortunes], event: ev.Moved | ev.Fell) -> None:
    """Credit whoever carried someone, and note whether someone who has been aided is now off the map."""
    if event.carried_by:
        carried = _person(people, event.who_id, event.who)
        carried.rescuer = event.carried_by
        _add_aid(carried, "carried", event.carried_by, event.round)
    person = people.get(event.who_id)
    if person and person.aid:
        at = event.at if isinstance(event, ev.Fell) else event.route[-1]
        person.got_out = event.round if at == OUTSIDE else None


def _add_aid(person: Fortunes, aid: ev.Aid, by: str, round: int) -> None:
    """Note who has done something for a person, unless the same one is only going on with it."""
    if aid not in person.aid or person.aid[aid].by != by:
        person.aid[aid] = ev.Aided(by, round)


def _add_unseen(unseen: dict[int, Fortunes], event: OpenEvent) -> None:
    """Count what befell someone hidden, and follow their changes of name."""
    if isinstance(event, ev.Hurt | ev.Became):
        _add_harm(unseen, event)
    elif isinstance(event, ev.Renamed):
        for who, name in (event.who_id, event.to), (event.swapped_id, event.who):
            if who in unseen:
                unseen[who].name = name


def _add_harm(people: dict[int, Fortunes], event: ev.Hurt | ev.Became) -> None:
    """Count damage under its cause, and note the first round of a grave condition."""
    if isinstance(event, ev.Became):
        if event.condition in _FATES:
            _person(people, event.who_id, event.who).fates.setdefault(event.condition, event.round)
    elif event.damage:
        person = _person(people, event.who_id, event.who)
        causes = person.harm if event.lethal else person.nonlethal
        causes[event.cause] = causes.get(event.cause, 0) + event.damage


def _person(people: dict[int, Fortunes], who: int, name: str) -> Fortunes:
    """This person's entry, which is begun if they have none."""
    if who not in people:
        people[who] = Fortunes(name)
    return people[who]

"""A fire's story in a dozen moments: where it began, who found, saved and lost whom, and what fell.

`/fire status`, the recap and the log all tell it. `summary.py` has the ledger that comes after it.
"""

from itertools import groupby
from typing import NamedTuple, get_args

from babel.lists import format_list

from bot.cards.card import some
from bot.cards.phrases import place_name, room_name
from bot.wording import Words
from bot.wording.text import plain
from rules.fire.model.building import Building
from rules.fire.model.events import Aid, Fortunes
from rules.fire.model.summary import fates_in_order
from rules.fire.queries.views import SeenSummary

_MOST_PEOPLE = 14
_MOST_CEILINGS = 5


class _Moment(NamedTuple):
    round: int
    text: str


def story_lines(
    summary: SeenSummary, say: Words, building: Building | None = None, *, most_people: int = _MOST_PEOPLE
) -> list[str]:
    """Tell the story in the order in which its moments began. With a `building`, the origin has its room."""
    people = [person for person in summary.people.values() if _is_in_the_story(person)]
    # In a crowd, those whom somebody helped are kept, and then the dead.
    people.sort(key=lambda person: (not person.aid, "dead" not in person.fates, person.name))
    moments = [_of_a_person(person, say) for person in people[:most_people]]
    moments += _of_the_ceilings(summary, say)
    moments.sort(key=lambda moment: moment.round)
    lines = _origin_line(summary, building, say) + [moment.text for moment in moments]
    if len(people) > most_people:
        lines.append(say("more-lines", count=len(people) - most_people))
    return lines


def in_round(what: str, round: int, say: Words) -> str:
    """Such as `Huge (round 12)`."""
    return say("story.in_round", what=what, round=str(round))


def _in_rounds(what: str, first: int, last: int, say: Words) -> str:
    """Such as `found and carried by Boris (rounds 1–2)`."""
    if first == last:
        return in_round(what, first, say)
    return say("story.in_rounds", what=what, first=str(first), last=str(last))


def _origin_line(summary: SeenSummary, building: Building | None, say: Words) -> list[str]:
    """Say where the fire began; no line if it was never lit."""
    if not summary.origin:
        return []
    where = place_name(summary.origin, say)
    room = building.room_of.get(summary.origin) if building else None
    if room and room.name:
        # The square has given the storey, so the room is named without one.
        where += f" ({room_name(room.name, at='', say=say)})"
    return [say("story.origin", where=where)]


def _is_in_the_story(person: Fortunes) -> bool:
    """Whether anyone helped them, or they fell."""
    return bool(person.aid or person.rescuer or person.fates.keys() - {"alight"})


def _of_a_person(person: Fortunes, say: Words) -> _Moment:
    """Such as `🚪 **Cook**: found and woken by Boris (round 2), walked out (round 4)`."""

    def moment(key: str, round: int) -> _Moment:
        return _Moment(round, in_round(say(key), round, say))

    # Within a round, the fire strikes before anyone can help.
    falls = [(fate, round) for fate, round in fates_in_order(person) if fate not in ("alight", "dead")]
    parts = [moment(f"fate.{fate}", round) for fate, round in falls] + _aid_given(person, say)
    if person.rescuer and not person.aid:  # a fire from an earlier release kept only that
        parts.append(_Moment(0, say("story.rescued", by=plain(person.rescuer))))
    mark = "▫️"
    if "dead" in person.fates:
        mark = "💀"
        parts.append(moment("fate.dead", person.fates["dead"]))
    elif person.got_out is not None:
        mark = "🚪"
        parts.append(
            moment("story.got_out" if "carried" in person.aid else "story.walked_out", person.got_out)
        )
    parts.sort(key=lambda part: part.round)
    story = ", ".join(part.text for part in parts)
    return _Moment(parts[0].round, f"{mark} **{plain(person.name)}**: {story}")


def _aid_given(person: Fortunes, say: Words) -> list[_Moment]:
    """What was done for someone, in order. What one helper did in a row is told together."""
    given = [(aid, person.aid[aid]) for aid in get_args(Aid) if aid in person.aid]
    given.sort(key=lambda aid_and_helper: aid_and_helper[1].round)
    moments = []
    for helper, same_helper in groupby(given, key=lambda aid_and_helper: aid_and_helper[1].by):
        run = list(same_helper)
        deeds = format_list([say(f"aid.{aid}") for aid, _ in run], locale=say.locale)
        aided = say("story.aided", deeds=deeds, by=plain(helper))
        rounds = [helped.round for _, helped in run]
        moments.append(_Moment(rounds[0], _in_rounds(aided, rounds[0], rounds[-1], say)))
    return moments


def _of_the_ceilings(summary: SeenSummary, say: Words) -> list[_Moment]:
    """One moment for all the ceilings that fell, if any did."""
    if not summary.ceilings:
        return []
    rooms = [in_round(room_name(fell.room, fell.at, say), fell.round, say) for fell in summary.ceilings]
    return [_Moment(summary.ceilings[0].round, say("story.ceilings", list=some(rooms, _MOST_CEILINGS, say)))]

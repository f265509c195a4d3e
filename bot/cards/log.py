"""The log as Markdown, for people, and as JSON, for programs."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

import msgspec

from bot.cards.events import in_order
from bot.cards.fire_status import burning_headline
from bot.cards.roll import write_roll
from bot.cards.roster_changes import change_lines
from bot.cards.shot import setup_lines
from bot.cards.shot_working import group_line, shooters_name, verdict, working_line
from bot.cards.story import story_lines
from bot.cards.summary import ledger_lines
from bot.store.formats import LOG, ROLLED, ROSTER_CHANGE, SHOTS, record_format
from bot.store.records import Shots
from bot.views import SeenEntry, story_of
from bot.wording import Words, in_system
from bot.wording.places import with_roof
from bot.wording.sides import words_of_side
from bot.wording.text import plain
from rules.fire.model import events as ev
from rules.fire.model.events import OpenEvent
from rules.fire.model.size import size_of
from rules.systems import ARTICLES


def as_json(entries: Sequence[SeenEntry]) -> Iterator[bytes]:
    """Write the entries as JSON, with their records, a piece at a time."""
    yield b'{\n "strayfire_log": %d,\n "entries": [' % LOG.version
    for number, entry in enumerate(entries):
        listed = {
            "kind": entry.kind,
            "time": _time(entry).isoformat(),
            "user": {"id": str(entry.user_id), "name": entry.user_name} if entry.user_id else None,
            "fire": {"id": str(entry.fire_id), "name": entry.fire_name} if entry.fire_id else None,
            "secret": entry.secret,
            "undone": entry.undone,
            "record": _record(entry),
        }
        if entry.kind == "gm":
            listed["new_gm"] = (
                {"id": str(entry.new_gm_id), "name": entry.new_gm_name} if entry.new_gm_id else None
            )
        yield b",\n  " if number > 0 else b"\n  "
        formatted = msgspec.json.format(msgspec.json.encode(listed), indent=1)
        yield formatted.replace(b"\n", b"\n  ")  # indented to its depth in the list
    yield b"\n ]\n}"


def _record(entry: SeenEntry) -> object:
    """An entry's record, ready to be written as JSON."""
    if entry.fire_id is None:
        return msgspec.Raw(record_format(entry.kind).json(entry.record))
    return [_resumed(event) if isinstance(event, ev.Resumed) else event for event in entry.events()]


def _resumed(event: ev.Resumed) -> object:
    """A resumed fire's event. Its summary also lists people's fortunes by name, as version 1 of the log promises."""
    written = msgspec.to_builtins(event, str_keys=True)
    people = event.summary.people.values() if event.summary else ()
    by_name = {
        "harm": {person.name: person.harm for person in people if person.harm},
        "nonlethal": {person.name: person.nonlethal for person in people if person.nonlethal},
        "fates": {person.name: person.fates for person in people if person.fates},
        "rescuers": {person.name: person.rescuer for person in people if person.rescuer},
    }
    for field, listed in by_name.items():
        if listed:
            written["summary"][field] = listed
    return written


def as_markdown(entries: Sequence[SeenEntry], say: Words) -> Iterator[bytes]:
    """Write each fire in brief, then every entry with all its dice, day by day. Yields a line at a time."""
    # Unlike Discord, a Markdown reader would take a name such as "&lt;" for an entity.
    return (f"{line}\n".replace("&", "&amp;").encode() for line in _lines(entries, say))


def _lines(entries: Sequence[SeenEntry], say: Words) -> Iterator[str]:
    """The lines of the whole Markdown file."""
    yield f"# {say('log.title')}"
    for fire_id in dict.fromkeys(entry.fire_id for entry in entries if entry.fire_id):
        yield from _lines_in_brief([entry for entry in entries if entry.fire_id == fire_id], say)
    for day, same_day in groupby(entries, key=lambda entry: _time(entry).date()):
        yield ""
        yield f"## {day} (UTC)"
        for entry in same_day:
            yield from _entry_lines(entry, _words_of(entry, say))


def _lines_in_brief(entries: Sequence[SeenEntry], say: Words) -> list[str]:
    """The entries of one fire in brief, under a heading. Nothing, if nothing has happened in them."""
    latest = entries[-1]
    story = story_of(entries)
    say = _words_of(latest, say)
    lines = story_lines(story, say) + ledger_lines(story, say)
    if not lines:
        return []
    if latest.gm_name:
        lines.insert(0, say("log.gm_is", gm=plain(latest.gm_name)))
    return ["", f"## {say('log.in_brief', fire=plain(latest.fire_name or ''))}", "", *_bullets(lines)]


def _words_of(entry: SeenEntry, say: Words) -> Words:
    """The words for an entry of a fire, which has its own system and roof. Any other keeps those of the channel."""
    if entry.fire_id is None:
        return say
    return with_roof(entry.roof, in_system(say, entry.fire_system or ARTICLES.name))


def _time(entry: SeenEntry) -> datetime:
    return datetime.fromtimestamp(entry.made_at, UTC)


def _entry_lines(entry: SeenEntry, say: Words) -> Iterator[str]:
    """One entry: its heading, and its record as a list."""
    yield ""
    yield _entry_heading(entry, say)
    if entry.kind == "shot":
        yield ""
        yield from _shot_lines(SHOTS.unpack(entry.record), say)
    elif entry.kind == "roster":
        yield ""
        yield from _bullets(change_lines(ROSTER_CHANGE.unpack(entry.record), say))
    elif entry.kind == "roll":
        rolled = ROLLED.unpack(entry.record)
        label = f"{plain(rolled.label)}: " if rolled.label else ""
        yield ""
        yield from _bullets(label + write_roll(roll, say) for roll in rolled.rolls)
    elif events := entry.events():
        yield ""
        if entry.kind == "tick":
            yield from _tick_lines(events, say)
        else:
            yield from _bullets(in_order(events, say))


def _entry_heading(entry: SeenEntry, say: Words) -> str:
    """When, who and what, and whether it was secret or undone. The start of a fire is a Markdown heading."""
    who = plain(entry.user_name) or say("log.someone")
    if entry.new_gm_name:
        did = say("log.handed_to", who=f"**{who}**", gm=f"**{plain(entry.new_gm_name)}**")
    else:
        did = say(f"log.{entry.kind}", who=f"**{who}**", fire=plain(entry.fire_name or ""))
    heading = f"{_time(entry):%H:%M:%S} · {did}"
    if entry.secret:
        heading += f" — **{say('log.secret')}**"
    if entry.undone:
        heading += f" — **{say('log.undone')}**"
    return f"### {heading}" if entry.kind == "start" else heading


def _shot_lines(shots: Shots, say: Words) -> Iterator[str]:
    """The group and the setup, each shot with its working, and the casualties."""
    shot = shots.shot
    say = words_of_side(in_system(say, shot.system), enemies=shots.shooters.enemies)
    if shooters := shooters_name(shots.shooters, say):
        yield f"- {say('odds.by', by=shooters)}"
    yield f"- {say('odds.group', group=group_line(shot.group, say, None))}"
    if shots.results[0].course != "loosed":  # an unaimed shot has no setup
        yield from _bullets(setup_lines(shot, say))
    for result in shots.results:
        yield f"- {verdict(shot, result, say)}"
        yield f"  - {working_line(shot, result, say)}"
    change = shots.change
    if change is None:
        return
    if change.deed == "spared" and any(member.hp for member in change.group):
        yield f"- {say('casualties.secret')}"
    if change.wounds:
        yield from _bullets(change_lines(change, say))


def _tick_lines(events: Sequence[OpenEvent], say: Words) -> Iterator[str]:
    """A tick's events, round by round.

    A fire can smoulder for hundreds of rounds in which no die is rolled, so such rounds share a line.
    """
    rounds = [list(same_round) for _, same_round in groupby(events, key=lambda event: event.round)]
    for quiet, run in groupby(rounds, key=_is_quiet):
        stretch = list(run)
        if quiet and len(stretch) > 1:
            numbers = [event.round for (event,) in stretch]
            yield f"- {say('log.quiet', first=str(numbers[0]), last=str(numbers[-1]))}"
            continue
        for round_events in stretch:
            yield f"- **{_round_heading(round_events, say)}**"
            yield from (f"  - {line}" for line in in_order(round_events, say))


def _is_quiet(round_events: Sequence[OpenEvent]) -> bool:
    """Whether a round has only the `Measured` that ends every round."""
    return len(round_events) == 1


def _round_heading(round_events: Sequence[OpenEvent], say: Words) -> str:
    """A round's number, and how the fire stood at its end."""
    measured = round_events[-1]
    assert isinstance(measured, ev.Measured)
    size = size_of(measured.squares)
    if size is None:
        return say("log.round", round=str(measured.round))
    return burning_headline(measured, size, say)


def _bullets(lines: Iterable[str]) -> Iterator[str]:
    """The lines as a Markdown list."""
    return (f"- {line}" for line in lines)

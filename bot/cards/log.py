"""The log as Markdown, for people, and as JSON, for programs."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

import msgspec

from bot.cards.events import in_order
from bot.cards.fire_status import counting_others
from bot.cards.roll import write_roll
from bot.cards.roster import change_lines
from bot.cards.shot import setup_lines
from bot.cards.shot_working import group_line, verdict, working_line
from bot.cards.summary import summary_lines
from bot.store.formats import EVENTS, LOG, ROLLED, ROSTER_CHANGE, SHOTS, record_format
from bot.store.records import Entry, Shots
from bot.wording import Words
from bot.wording.places import with_roof
from bot.wording.text import plain
from rules.fire import Summary, continued, size_of
from rules.fire import events as ev


def as_json(entries: Sequence[Entry]) -> Iterator[bytes]:
    """The entries with their records as stored, under the format's version. One piece for each."""
    yield b'{\n "strayfire_log": %d,\n "entries": [' % LOG.version
    for number, entry in enumerate(entries):
        listed = {
            "kind": entry.kind,
            "time": _time(entry).isoformat(),
            "user": {"id": str(entry.user_id), "name": entry.user_name} if entry.user_id else None,
            "fire": {"id": str(entry.fire_id), "name": entry.fire_name} if entry.fire_id else None,
            "secret": entry.secret,
            "undone": entry.undone,
            "record": msgspec.Raw(record_format(entry.kind).json(entry.record)),
        }
        yield b",\n  " if number else b"\n  "
        yield msgspec.json.format(msgspec.json.encode(listed), indent=1).replace(b"\n", b"\n  ")
    yield b"\n ]\n}"


def as_markdown(entries: Sequence[Entry], say: Words) -> Iterator[bytes]:
    """Each fire in brief, then every entry with all its dice, day by day. One piece for each line."""
    # Unlike Discord, a Markdown reader would take a name such as "&lt;" for an entity.
    return (f"{line}\n".replace("&", "&amp;").encode() for line in _lines(entries, say))


def _lines(entries: Sequence[Entry], say: Words) -> Iterator[str]:
    yield f"# {say('log.title')}"
    for (_, name, gm), story in _stories(entries).items():
        if told := summary_lines(story, say):
            yield from ("", f"## {say('log.in_brief', fire=plain(name or ''))}", "")
            yield from (f"- {line}" for line in [*[say("log.gm_is", gm=plain(gm or ""))] * bool(gm), *told])
    for day, same_day in groupby(entries, key=lambda entry: _time(entry).date()):
        yield from ("", f"## {day} (UTC)")
        for entry in same_day:
            yield from _entry(entry, with_roof(entry.roof, say))


def _stories(entries: Sequence[Entry]) -> dict[tuple[int, str | None, str | None], Summary]:
    stories: dict[tuple[int, str | None, str | None], Summary] = {}
    for entry in entries:
        if entry.fire_id and not entry.undone:
            fire = entry.fire_id, entry.fire_name, entry.gm_name
            stories[fire] = continued(stories.get(fire, Summary()), EVENTS.unpack(entry.record))
    return stories


def _time(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.made_at, UTC)


def _entry(entry: Entry, say: Words) -> Iterator[str]:
    who = plain(entry.user_name) or say("log.someone")
    marks = "".join(f" — **{say(f'log.{mark}')}**" for mark in ("secret", "undone") if getattr(entry, mark))
    did = say(f"log.{entry.kind}", who=f"**{who}**", fire=plain(entry.fire_name or ""))
    yield from ("", f"{'### ' * (entry.kind == 'start')}{_time(entry):%H:%M:%S} · {did}{marks}")
    if entry.kind == "shot":
        yield from ("", *_shots(SHOTS.unpack(entry.record), say))
    elif entry.kind == "roster":
        yield from ("", *(f"- {line}" for line in change_lines(ROSTER_CHANGE.unpack(entry.record), say)))
    elif entry.kind == "roll":
        rolled = ROLLED.unpack(entry.record)
        label = f"{plain(rolled.label)}: " if rolled.label else ""
        yield from ("", *(f"- {label}{write_roll(roll, say)}" for roll in rolled.rolls))
    elif events := EVENTS.unpack(entry.record):
        yield ""
        yield from _step(events, by_round=entry.kind == "tick", say=say)


def _shots(shots: Shots, say: Words) -> Iterator[str]:
    shot = shots.shot
    yield f"- {say('odds.group', group=group_line(shot.group, say, None))}"
    if shots.results[0].course != "loosed":
        yield from (f"- {line}" for line in setup_lines(shot, say))
    for result in shots.results:
        yield from (f"- {verdict(shot, result, say)}", f"  - {working_line(shot, result, say)}")
    if shots.change and shots.change.deed == "spared" and any(member.hp for member in shots.change.group):
        yield f"- {say('casualties.secret')}"
    if shots.change and shots.change.wounds:
        yield from (f"- {line}" for line in change_lines(shots.change, say))


def _step(events: Sequence[ev.Event], *, by_round: bool, say: Words) -> Iterator[str]:
    if not by_round:
        yield from (f"- {line}" for line in in_order(events, say))
        return
    rounds = [list(same) for _, same in groupby(events, key=lambda event: event.round)]
    # A fire can smoulder for hundreds of rounds in which no die is rolled. They share a line.
    for quiet, run in groupby(rounds, key=lambda happened: len(happened) == 1):
        stretch = list(run)
        if quiet and len(stretch) > 1:
            yield f"- {say('log.quiet', first=str(stretch[0][0].round), last=str(stretch[-1][0].round))}"
            continue
        for happened in stretch:
            yield f"- {_round_heading(happened[-1], say)}"
            yield from (f"  - {line}" for line in in_order(happened, say))


def _round_heading(close: ev.Event, say: Words) -> str:
    assert isinstance(close, ev.Measured)
    size, round = size_of(close.squares), str(close.round)
    if size is None:
        return f"**{say('log.round', round=round)}**"
    facts = {"hp": str(close.hp), "most": str(close.max_hp), "size": say(f"size.{size.name}")}
    largest = say("headline.burning", round=round, count=close.squares, **facts)
    return f"**{counting_others(largest, close.others, say)}**"

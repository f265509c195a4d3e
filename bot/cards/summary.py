"""A stretch of a fire in a few lines: a long tick, the story so far, or the whole of it."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from bot.cards.card import some, without_middle
from bot.cards.phrases import place_name, room_name
from bot.wording import Words
from bot.wording.text import plain
from rules.fire.model import events as ev
from rules.fire.model.building import Building
from rules.fire.model.events import Fortunes
from rules.fire.model.summary import fates_in_order
from rules.fire.queries.views import SeenSummary

_MOST_FATES_WITHOUT_A_TALLY = 4


def summary_lines(summary: SeenSummary, say: Words) -> list[str]:
    """Tell what fell, how the size changed, what burned, and who was hurt, the worst hurt first."""
    lines = []
    if summary.ceilings:
        rooms = [
            _in_round(room_name(ceiling.room, ceiling.at, say), ceiling.round, say)
            for ceiling in summary.ceilings
        ]
        lines.append(say("story.ceilings", list=some(rooms, most=5, say=say)))
    if summary.sizes:
        # A fire that is put out and lit again may begin at the size that it had.
        changes = [next(same) for _, same in groupby(summary.sizes, key=lambda change: change.size)]
        sizes = [_in_round(say(f"size.{change.size}"), change.round, say) for change in changes]
        lines.append(say("story.sizes", list=" → ".join(without_middle(sizes, most=7, first=4, last=2))))
    casualties = _casualties(summary)
    lines += _counts_line(summary, say)
    lines += _fates_line(casualties, say)
    worst_hurt_first = sorted(casualties, key=lambda casualty: -sum(casualty.harm.values()))
    return lines + [_casualty_line(casualty, say) for casualty in worst_hurt_first]


def origin_line(summary: SeenSummary, building: Building, say: Words) -> list[str]:
    """Say where the fire began; no line if it was never lit."""
    if not summary.origin:
        return []
    where = place_name(summary.origin, say)
    room = building.room_of.get(summary.origin)
    if room and room.name:
        # The square has given the storey, so the room is named without one.
        where += f" ({room_name(room.name, at='', say=say)})"
    return [say("story.origin", where=where)]


def _casualties(summary: SeenSummary) -> list[Fortunes]:
    """Everyone who was hurt or met a grave condition, in the order of their names."""
    hurt = [person for person in summary.people.values() if person.harm or person.nonlethal or person.fates]
    return sorted(hurt, key=lambda person: person.name)


def _counts_line(summary: SeenSummary, say: Words) -> list[str]:
    """Such as `9 squares caught fire · 2 squares burnt out`; no line if there is nothing to count."""
    counts = {
        "story.caught": summary.caught,
        "story.burnt_out": summary.burnt_out,
        "story.put_out": summary.put_out,
        "story.gave_way": summary.gave_way,
        "story.holes": summary.holes,
        "story.sparks": summary.sparks,
        "story.broke_out": summary.broke_out,
        "story.gallons": summary.gallons,
    }
    parts = [say(key, count=count) for key, count in counts.items() if count]
    return [" · ".join(parts)] if parts else []


def _fates_line(casualties: list[Fortunes], say: Words) -> list[str]:
    """Count how many met each fate, if they are so many that their own lines may not all fit."""
    stricken = [casualty for casualty in casualties if casualty.fates]
    if len(stricken) <= _MOST_FATES_WITHOUT_A_TALLY:
        return []
    tally = Counter(fate for casualty in stricken for fate, _ in fates_in_order(casualty))
    parts = [f"{say(f'fate.{fate}')}: {count}" for fate, count in tally.most_common()]
    return [say("story.fates", list=" · ".join(parts))]


def _casualty_line(casualty: Fortunes, say: Words) -> str:
    """Such as `**Boris**: 12 damage (fire), died (round 7)`."""
    parts = []
    if casualty.harm:
        parts.append(_damage("damage-total", casualty.harm, say))
    if casualty.nonlethal:
        parts.append(_damage("nonlethal-total", casualty.nonlethal, say))
    parts += [_in_round(say(f"fate.{fate}"), round, say) for fate, round in fates_in_order(casualty)]
    return f"**{plain(casualty.name)}**: {', '.join(parts)}"


def _damage(total_key: str, by_cause: Mapping[ev.Cause, int], say: Words) -> str:
    """A total with its causes, the worst first: `12 damage (fire 9, smoke 3)`, or `9 damage (fire)`."""
    causes = sorted(by_cause, key=lambda cause: (-by_cause[cause], cause))
    if len(causes) == 1:
        detail = say(f"cause.{causes[0]}")
    else:
        detail = ", ".join(f"{say(f'cause.{cause}')} {by_cause[cause]}" for cause in causes)
    return f"{say(total_key, count=sum(by_cause.values()))} ({detail})"


def _in_round(what: str, round: int, say: Words) -> str:
    """Such as `Huge (round 12)`."""
    return say("story.in_round", what=what, round=str(round))

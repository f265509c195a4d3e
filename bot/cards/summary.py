"""A stretch of a fire in a few lines: a long tick, the story so far, or the whole of it."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from bot.cards.card import some, without_middle
from bot.cards.phrases import place_name, room_name
from bot.wording import Words
from bot.wording.text import plain
from rules.fire import Building, Summary, fates_in_order
from rules.fire import events as ev

_MOST_FATES_WITHOUT_A_TALLY = 4


class _Casualty(Struct, frozen=True, kw_only=True):
    """All that a summary holds of one character: damage by its cause, and grave conditions with their rounds."""

    name: str
    harm: Mapping[ev.Cause, int]
    nonlethal: Mapping[ev.Cause, int]
    fates: list[tuple[ev.Condition, int]]


def summary_lines(summary: Summary, say: Words) -> list[str]:
    """Tell what fell, how the size changed, what burned, and who was hurt, the worst hurt first."""
    lines = []
    if summary.ceilings:
        rooms = [
            _in_round(room_name(ceiling.room, ceiling.at, say), ceiling.round, say)
            for ceiling in summary.ceilings
        ]
        lines.append(say("story.ceilings", list=some(rooms, most=5, say=say)))
    if summary.sizes:
        sizes = [_in_round(say(f"size.{change.size}"), change.round, say) for change in summary.sizes]
        lines.append(say("story.sizes", list=" → ".join(without_middle(sizes, most=7, first=4, last=2))))
    casualties = _casualties(summary)
    lines += _counts_line(summary, say)
    lines += _fates_line(casualties, say)
    worst_hurt_first = sorted(casualties, key=lambda casualty: -sum(casualty.harm.values()))
    return lines + [_casualty_line(casualty, say) for casualty in worst_hurt_first]


def origin_line(summary: Summary, building: Building, say: Words) -> list[str]:
    """Say where the fire began; no line if it was never lit."""
    if not summary.origin:
        return []
    where = place_name(summary.origin, say)
    room = building.room_of.get(summary.origin)
    if room and room.name:
        # The square has given the storey, so the room is named without one.
        where += f" ({room_name(room.name, at='', say=say)})"
    return [say("story.origin", where=where)]


def _casualties(summary: Summary) -> list[_Casualty]:
    """Everyone who was hurt or met a grave condition, in the order of their names."""
    return [
        _Casualty(
            name=who,
            harm=summary.harm.get(who, {}),
            nonlethal=summary.nonlethal.get(who, {}),
            fates=fates_in_order(summary, who),
        )
        for who in sorted({*summary.harm, *summary.nonlethal, *summary.fates})
    ]


def _counts_line(summary: Summary, say: Words) -> list[str]:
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


def _fates_line(casualties: list[_Casualty], say: Words) -> list[str]:
    """Count how many met each fate, if they are so many that their own lines may not all fit."""
    stricken = [casualty for casualty in casualties if casualty.fates]
    if len(stricken) <= _MOST_FATES_WITHOUT_A_TALLY:
        return []
    tally = Counter(fate for casualty in stricken for fate, _ in casualty.fates)
    parts = [f"{say(f'fate.{fate}')}: {count}" for fate, count in tally.most_common()]
    return [say("story.fates", list=" · ".join(parts))]


def _casualty_line(casualty: _Casualty, say: Words) -> str:
    """Such as `**Boris**: 12 damage (fire), died (round 7)`."""
    parts = []
    if casualty.harm:
        parts.append(_damage("damage-total", casualty.harm, say))
    if casualty.nonlethal:
        parts.append(_damage("nonlethal-total", casualty.nonlethal, say))
    parts += [_in_round(say(f"fate.{fate}"), round, say) for fate, round in casualty.fates]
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

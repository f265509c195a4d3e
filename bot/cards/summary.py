"""A stretch of a fire in a few lines: a long tick, the story so far, or the whole of it."""

from collections import Counter

from bot.cards.card import some
from bot.cards.phrases import place_name, room_name
from bot.wording import Words
from bot.wording.text import plain
from rules.fire import Building, Summary, fates_in_order

_FEW = 4
_COUNTED = ("caught", "burnt_out", "put_out", "gave_way", "holes", "sparks", "broke_out", "gallons")


def summary_lines(summary: Summary, say: Words) -> list[str]:
    """What fell, how the size changed, what burned, and who was hurt."""
    lines = []
    if summary.ceilings:
        rooms = [_in_round(room_name(it.room, it.at, say), it.round, say) for it in summary.ceilings]
        lines.append(say("story.ceilings", list=some(rooms, 5, say)))
    if summary.sizes:
        sizes = [_in_round(say(f"size.{change.size}"), change.round, say) for change in summary.sizes]
        lines.append(
            say("story.sizes", list=" → ".join(sizes if len(sizes) < 8 else [*sizes[:4], "…", *sizes[-2:]]))
        )
    counts = {name: getattr(summary, name) for name in _COUNTED}
    if any(counts.values()):
        lines.append(" · ".join(say(f"story.{name}", count=count) for name, count in counts.items() if count))
    if len(summary.fates) > _FEW:
        fates = Counter(fate for who in sorted(summary.fates) for fate, _ in fates_in_order(summary, who))
        lines.append(
            say(
                "story.fates",
                list=" · ".join(f"{say(f'fate.{fate}')}: {n}" for fate, n in fates.most_common()),
            )
        )
    return lines + _harm_lines(summary, say)


def origin_line(summary: Summary, building: Building, say: Words) -> list[str]:
    """Where the fire began; no line if it was never lit."""
    if not summary.origin:
        return []
    room = building.room_of.get(summary.origin)
    where = place_name(summary.origin, say)
    where += f" ({room_name(room.name, '', say)})" if room and room.name else ""
    return [say("story.origin", where=where)]


def _harm_lines(summary: Summary, say: Words) -> list[str]:
    """The worst hurt first."""
    lines = []
    for who in sorted(
        summary.harm | summary.nonlethal | summary.fates,
        key=lambda who: (-sum(summary.harm.get(who, {}).values()), who),
    ):
        parts = []
        for key, causes in (
            ("damage-total", summary.harm.get(who)),
            ("nonlethal-total", summary.nonlethal.get(who)),
        ):
            if causes:
                worst_first = sorted(causes.items(), key=lambda share: (-share[1], share[0]))
                shares = [f"{say(f'cause.{cause}')} {damage}" for cause, damage in worst_first]
                detail = ", ".join(shares) if len(causes) > 1 else say(f"cause.{next(iter(causes))}")
                parts.append(f"{say(key, count=sum(causes.values()))} ({detail})")
        parts += [_in_round(say(f"fate.{fate}"), round, say) for fate, round in fates_in_order(summary, who)]
        lines.append(f"**{plain(who)}**: {', '.join(parts)}")
    return lines


def _in_round(what: str, round: int, say: Words) -> str:
    return say("story.in_round", what=what, round=str(round))

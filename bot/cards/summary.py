"""The ledger of a stretch of a fire: its sizes, what burned, and who was hurt."""

from collections import Counter
from itertools import groupby

from bot.cards.card import without_middle
from bot.cards.phrases import harm_in_all
from bot.cards.story import in_round
from bot.wording import Words
from bot.wording.text import plain
from rules.fire.model.events import Fortunes
from rules.fire.model.summary import fates_in_order
from rules.fire.queries.views import SeenSummary

_MOST_FATES_WITHOUT_A_TALLY = 4


def ledger_lines(summary: SeenSummary, say: Words) -> list[str]:
    """Tell how the size changed, what burned, and who was hurt, the worst hurt first."""
    lines = []
    if summary.sizes:
        # A fire that is put out and lit again may begin at the size that it had.
        changes = [next(same) for _, same in groupby(summary.sizes, key=lambda change: change.size)]
        sizes = [in_round(say(f"size.{change.size}"), change.round, say) for change in changes]
        lines.append(say("story.sizes", list=" → ".join(without_middle(sizes, most=7, first=4, last=2))))
    casualties = _casualties(summary)
    lines += counts_line(summary, say)
    lines += _fates_line(casualties, say)
    worst_hurt_first = sorted(casualties, key=lambda casualty: -sum(casualty.harm.values()))
    return lines + [_casualty_line(casualty, say) for casualty in worst_hurt_first]


def _casualties(summary: SeenSummary) -> list[Fortunes]:
    """Everyone who was hurt, in the order of their names."""
    hurt = [person for person in summary.people.values() if person.harm or person.nonlethal]
    return sorted(hurt, key=lambda person: person.name)


def counts_line(summary: SeenSummary, say: Words) -> list[str]:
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
    """Such as `**Boris**: 12 damage (fire), caught fire (round 7)`. The story tells of graver fates."""
    parts = [harm_in_all(casualty, say)]
    if "alight" in casualty.fates:
        parts.append(in_round(say("fate.alight"), casualty.fates["alight"], say))
    return f"**{plain(casualty.name)}**: {', '.join(filter(None, parts))}"

"""Autocomplete for the options that the shooting commands share."""

from bot.cards.card import MOST_OPTIONS
from bot.cards.refusal import refusal_card
from bot.cards.shot_working import typed_name
from bot.games.rosters import group_of, roster_called, saved_rosters
from bot.interactions.choice_names import value_of
from bot.interactions.context import Context
from bot.interactions.suggest import Suggestion, matching, suggesting
from bot.parsing.roster import write_group
from bot.parsing.text import tidy
from bot.wording.text import unmarked
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.casualties import Roster
from rules.shooting.group import enemies, neighbours


async def reading_of(context: Context, typed: str) -> list[Suggestion]:
    """How the text so far would be read, or what is wrong with it."""
    try:
        group = await group_of(context.services, context.caller, typed)
    except Refusal as refusal:
        return [(typed, unmarked(refusal_card(refusal, context.user_words).content))]
    say = context.user_words
    return [(typed, say("suggest.group", count=str(neighbours(group)), group=write_group(group, say)))]


async def rosters_like(context: Context, typed: str) -> list[Suggestion]:
    """The saved rosters whose names hold the text."""
    return [
        (it.name, f"💾 {write_group(it.roster.group, context.user_words)}")
        for it in await saved_rosters(context.services, context.caller)
        if matching([(it.name, "")], typed)
    ]


@suggesting
async def suggest_group(context: Context, typed: str) -> list[Suggestion]:
    """Saved rosters, and how the text so far would be read."""
    saved = await rosters_like(context, typed)
    if not typed or any(name_key(name) == name_key(tidy(typed)) for name, _ in saved):
        return saved
    return saved[: MOST_OPTIONS - 1] + await reading_of(context, typed)


@suggesting
async def suggest_target(context: Context, typed: str) -> list[Suggestion]:
    """The enemies of the group that has been typed."""
    names, group = [], value_of(context.interaction.namespace.group or "0")
    if (saved := await roster_called(context.services, context.caller, group)) and any(saved.roster.down):
        return matching(_fighters(context, saved.roster, only_targets=True), typed)
    for member in enemies(await group_of(context.services, context.caller, group)):
        numbered = [
            f"{member.name} {n}".strip()
            for n in range(1, min(member.count, MOST_OPTIONS) + 1)
            if member.count > 1
        ]
        names += [(0, member.name), *((1, name) for name in numbered)]
    return matching([(name, "") for _, name in sorted(names, key=lambda it: it[0])], typed)


@suggesting
async def suggest_fighter(context: Context, typed: str) -> list[Suggestion]:
    """The fighters of the roster that has been named, or else of the first."""
    name = name_key(value_of(context.interaction.namespace.name or ""))
    saved = await saved_rosters(context.services, context.caller)
    named = [it for it in saved if not name or name_key(it.name) == name]
    return matching(_fighters(context, named[0].roster, only_targets=False), typed) if named else []


def _fighters(context: Context, roster: Roster, *, only_targets: bool) -> list[Suggestion]:
    say = context.user_words
    conditions = {name: say(f"condition.{name}") for name in ("standing", "hurt", "down")}
    return [
        (typed_name(fighter, say), conditions[health.condition])
        for fighter, health in roster.fighters()
        if not only_targets or (fighter.member.side == "enemy" and not health.down)
    ]

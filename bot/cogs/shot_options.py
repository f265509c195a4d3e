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
from rules.names import name_key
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
        (saved.name, f"💾 {write_group(saved.roster.group, context.user_words)}")
        for saved in await saved_rosters(context.services, context.caller)
        if matching([(saved.name, "")], typed)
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
    """The enemies of the group that has been typed: each member's name first, and then their fighters."""
    group_text = value_of(context.interaction.namespace.group or "0")
    saved = await roster_called(context.services, context.caller, group_text)
    if saved and any(saved.roster.down):
        return matching(_fighters(context, saved.roster, only_targets=True), typed)
    members = enemies(await group_of(context.services, context.caller, group_text))
    names = [member.name for member in members]
    for member in members:
        if member.count > 1:
            numbers = range(1, min(member.count, MOST_OPTIONS) + 1)
            names += [f"{member.name} {number}".strip() for number in numbers]
    return matching([(name, "") for name in names], typed)


@suggesting
async def suggest_fighter(context: Context, typed: str) -> list[Suggestion]:
    """The fighters of the roster that has been named, or else of the first."""
    name = name_key(value_of(context.interaction.namespace.name or ""))
    for saved in await saved_rosters(context.services, context.caller):
        if not name or name_key(saved.name) == name:
            return matching(_fighters(context, saved.roster, only_targets=False), typed)
    return []


def _fighters(context: Context, roster: Roster, *, only_targets: bool) -> list[Suggestion]:
    """Each fighter with their condition; with `only_targets`, just the enemies who stand."""
    say = context.user_words
    conditions = {name: say(f"condition.{name}") for name in ("standing", "hurt", "down")}
    return [
        (typed_name(fighter, say), conditions[health.condition])
        for fighter, health in roster.fighters()
        if not only_targets or (fighter.member.side == "enemy" and not health.down)
    ]

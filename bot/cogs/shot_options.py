"""Autocomplete for the options that the shooting commands share, and the fighters that their forms offer."""

from collections.abc import Iterable, Iterator

from bot.cards.card import LONGEST_LABEL, MOST_OPTIONS
from bot.cards.refusal import refusal_card
from bot.cards.shot_working import fighter_name
from bot.games.rosters.finding import find_saved_lineup, read_lineup, rosters_here, still_standing
from bot.games.rosters.saving import members_to_be
from bot.games.rosters.sides import ROSTERS_SEARCHED, stance_of
from bot.interactions.choice_names import value_of
from bot.interactions.context import Context
from bot.interactions.suggest import Suggestion, matching, suggesting
from bot.parsing.roster import write_fighter, write_group
from bot.parsing.text import tidy
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import Aim, SavedRoster
from bot.wording import Words
from bot.wording.text import clipped, unmarked
from rules.refusal import Refusal
from rules.shooting.casualties import FighterHealth, Roster
from rules.shooting.group import Fighter, Group, Member, enemies, neighbours


@suggesting
async def suggest_roster(context: Context, typed: str) -> list[Suggestion]:
    """The saved rosters whose names hold the text."""
    return _rosters_like(await rosters_here(context.services, context.caller), typed, context.user_words)


@suggesting
async def suggest_group(context: Context, typed: str) -> list[Suggestion]:
    """Saved rosters, and how the text so far would be read."""
    rosters = await rosters_here(context.services, context.caller)
    say = context.user_words
    saved = _rosters_like(rosters, typed, say)
    if not typed or rosters.named(tidy(typed)):
        return saved
    try:
        roster = read_lineup(rosters, typed).roster
        reading = _reading(still_standing(roster.group, roster.down), say)
    except Refusal as refusal:
        reading = _fault(refusal, say)
    return [*saved[: MOST_OPTIONS - 1], (typed, reading)]


@suggesting
async def suggest_members(context: Context, typed: str) -> list[Suggestion]:
    """How the text so far would be read as the members of the roster that has been named, or what is wrong with it."""
    say = context.user_words
    try:
        group = await members_to_be(context.services, context.caller, _option(context, "name"), typed)
    except Refusal as refusal:
        return [(typed, _fault(refusal, say))]
    return [(typed, _reading(group, say))]


@suggesting
async def suggest_target(context: Context, typed: str) -> list[Suggestion]:
    """Those of the typed group whom the shooter can aim at: each member's name first, and then their fighters."""
    rosters = await rosters_here(context.services, context.caller)
    aim = Aim(_option(context, "group") or "0", by=_option(context, "by") or None)
    roster = stance_of(rosters, aim).lineup.seen.roster
    if any(roster.down):
        targets = _fighters(roster, context.user_words, only_standing=True, among=enemies(roster.group))
        return matching(targets, typed)
    members = enemies(roster.group)
    names = [member.name for member in members]
    for member in members:
        if member.count > 1:
            numbers = range(1, min(member.count, MOST_OPTIONS) + 1)
            names += [f"{member.name} {number}".strip() for number in numbers]
    return matching([(name, "") for name in names], typed)


@suggesting
async def suggest_shooter(context: Context, typed: str) -> list[Suggestion]:
    """The enemies; those of the typed group who stand; and the other rosters, with their lone fighters."""
    rosters = await rosters_here(context.services, context.caller)
    say = context.user_words
    lineup = read_lineup(rosters, _option(context, "group") or "0")
    roster = lineup.seen.roster

    def shooters() -> Iterator[Suggestion]:
        yield say("suggest.enemies"), ""
        yield from ((member.name, "") for member in roster.standing)
        for saved in rosters.latest(ROSTERS_SEARCHED):
            if saved.name not in lineup.rosters:
                yield _as_suggestion(saved, say)
                yield from (
                    (member.name, saved.name) for member in saved.roster.standing if member.count == 1
                )
        several = tuple(member for member in roster.group if member.count > 1)
        yield from _fighters(roster, say, only_standing=True, among=several)

    return matching(shooters(), typed)


@suggesting
async def suggest_fighter(context: Context, typed: str) -> list[Suggestion]:
    """The fighters of the roster that has been named, or else of the first."""
    rosters = await rosters_here(context.services, context.caller)
    lineup = find_saved_lineup(rosters, _option(context, "name") or next(iter(rosters.names), ""))
    if lineup is None:
        return []
    roster = lineup.seen.roster
    return matching(_fighters(roster, context.user_words, only_standing=False, among=roster.group), typed)


def fighter_options(fighters: Iterable[tuple[Fighter, FighterHealth]], say: Words) -> list[tuple[str, str]]:
    """The value and the label of each fighter in a menu. Of two who would be typed alike, one is offered."""
    options = {}
    for fighter, health in fighters:
        state = "" if health.condition == "standing" else f" · {say(f'condition.{health.condition}')}"
        options[write_fighter(fighter, say)] = clipped(
            unmarked(fighter_name(fighter, say)) + state, LONGEST_LABEL
        )
    return list(options.items())


def _option(context: Context, name: str) -> str:
    """What has been typed for another option of the command."""
    return value_of(getattr(context.interaction.namespace, name) or "")


def _rosters_like(rosters: ChannelRosters, typed: str, say: Words) -> list[Suggestion]:
    names = matching(((name, "") for name in rosters.names), typed)
    return [_as_suggestion(saved, say) for name, _ in names if (saved := rosters.named(name))]


def _as_suggestion(saved: SavedRoster, say: Words) -> Suggestion:
    """A roster's name, and its entries. A private one's hit points are left out, whoever is typing."""
    if not saved.private:
        return saved.name, f"💾 {write_group(saved.parts, say)}"
    untold = [part.untold() if isinstance(part, Member) else part for part in saved.parts]
    return saved.name, f"🔒 {write_group(untold, say)}"


def _reading(group: Group, say: Words) -> str:
    return say("suggest.group", count=str(neighbours(group)), group=write_group(group, say))


def _fault(refusal: Refusal, say: Words) -> str:
    return unmarked(refusal_card(refusal, say).content)


def _fighters(roster: Roster, say: Words, *, only_standing: bool, among: Group) -> Iterator[Suggestion]:
    """Each fighter of some members, with their condition."""
    conditions = {name: say(f"condition.{name}") for name in ("standing", "hurt", "down")}
    members = set(among)
    for fighter, health in roster.fighters():
        if fighter.member in members and not (only_standing and health.down):
            yield write_fighter(fighter, say), conditions[health.condition]

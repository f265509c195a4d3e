"""The options that the shooting commands share, and their autocomplete."""

import re
from difflib import get_close_matches

from bot.cards.refusal import refusal_card
from bot.interactions.context import Context
from bot.interactions.suggest import Suggestion, matching, suggesting
from bot.parsing.armour import read_ac
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet
from bot.parsing.roster import read_group, read_target, write_group
from bot.parsing.text import listed, tidy, within
from bot.wording.text import unmarked
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.group import Group, enemies, neighbours
from rules.shooting.shot import Shot

LARGEST_MODIFIER = 100
MOST_SHOTS = 1000


async def group_of(context: Context, text: str) -> Group:
    """A group typed out, in which a saved roster's name stands for its members."""
    typed = name_key(tidy(text))
    saved = {} if typed.isdigit() else await context.store.keeping.rosters(context.channel_id)
    if typed in saved:
        return read_group(saved[typed][1])
    if re.fullmatch(r"[^\d,;]+", typed) and (alike := get_close_matches(typed, saved, 1, 0.8)):
        raise Refusal("roster-misspelt", text=text, name=saved[alike[0]][0])
    entries = listed(text)
    if not any(name_key(entry) in saved for entry in entries):
        return read_group(text)
    return read_group(", ".join(saved.get(name_key(entry), ("", entry))[1] for entry in entries))


async def shot_of(
    context: Context,
    group: str,
    *,
    distance: str | None = None,
    bonus: int = 0,
    ac: str | None = None,
    target: str | None = None,
    magic: int = 0,
    vs_armor: int = 0,
    damage: str | None = None,
    shortcut: bool | None = None,
    smoke: bool = False,
) -> Shot:
    settings, members = await context.settings(), await group_of(context, group)
    for name, modifier in {"bonus": bonus, "magic": magic, "vs_armor": vs_armor}.items():
        within(modifier, name, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    return Shot(
        members,
        feet=0 if distance is None else read_feet(distance),
        bonus=bonus,
        ac=None if ac is None else read_ac(ac),
        target=None if target is None else read_target(target, members),
        magic=magic,
        vs_armor=vs_armor,
        damage=None if damage is None else read_dice(damage),
        smoke=smoke,
        shortcut=settings.shortcut if shortcut is None else "always" if shortcut else "off",
        fumbles=settings.fumbles,
        round_group=settings.round_groups,
    )


async def reading_of(context: Context, typed: str) -> list[Suggestion]:
    """How the text so far would be read, or what is wrong with it."""
    try:
        group = await group_of(context, typed)
    except Refusal as refusal:
        return [(unmarked(refusal_card(refusal, context.user_words).content), typed)]
    return [
        (
            context.user_words(
                "suggest.group", count=str(neighbours(group)), group=write_group(group, context.user_words)
            ),
            typed,
        )
    ]


async def saved_rosters(context: Context, typed: str) -> list[Suggestion]:
    saved = (await context.store.keeping.rosters(context.channel_id)).values()
    names = matching([(name, name) for name, _ in saved], typed)
    return [
        (f"💾 {name}: {write_group(read_group(members), context.user_words)}", name)
        for name, members in saved
        if (name, name) in names
    ]


@suggesting
async def suggest_group(context: Context, typed: str) -> list[Suggestion]:
    saved = await saved_rosters(context, typed)
    if not typed.strip() or any(name_key(name) == name_key(tidy(typed)) for _, name in saved):
        return saved
    return saved[:24] + await reading_of(context, typed)


@suggesting
async def suggest_target(context: Context, typed: str) -> list[Suggestion]:
    names = []
    for member in enemies(await group_of(context, context.interaction.namespace.group or "0")):
        numbered = [
            f"{member.name} {n}".strip() for n in range(1, min(member.count, 25) + 1) if member.count > 1
        ]
        names += [(0, member.name), *((1, name) for name in numbered)]
    return matching([(name, name) for _, name in sorted(names, key=lambda it: it[0])], typed)

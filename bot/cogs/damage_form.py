"""The Damage button of a roster, and its form."""

from collections.abc import Mapping

from bot import custom_ids as ids
from bot.cards.card import MOST_OPTIONS
from bot.cogs.roster_replies import show_change
from bot.cogs.shot_options import fighter_options
from bot.games.rosters import casualties
from bot.games.rosters.finding import rosters_here, saved_lineup
from bot.interactions.context import Context
from bot.interactions.forms import (
    LONGEST_TITLE,
    Field,
    choice_field,
    filled_in,
    form,
    keeping_answers,
    kept_answers,
    text_field,
)
from bot.interactions.routes import Routes
from bot.wording import Words
from bot.wording.text import clipped
from rules.shooting.casualties import Roster

routes = Routes()

_DAMAGE_KEYS = ("who", "damage", "heal")


@routes.on(ids.DamageButton, "form")
async def _ask_for_damage(context: Context, button: ids.DamageButton) -> None:
    """Open the form for damage and healing by hand."""
    await _show_damage_form(context, button.name, dict.fromkeys(_DAMAGE_KEYS, ""))


@routes.on(ids.ReopenDamage, "form")
async def _reopen_damage_form(context: Context, button: ids.ReopenDamage) -> None:
    """Open a refused Damage form again, as it was typed."""
    await _show_damage_form(context, button.name, kept_answers(context, _DAMAGE_KEYS))


async def _show_damage_form(context: Context, name: str, answers: Mapping[str, str]) -> None:
    """Open the Damage form of the roster of this name, filled in with these answers."""
    seen = saved_lineup(await rosters_here(context.services, context.caller), name).seen
    say = context.user_words
    fields = [
        _who_field(seen.roster, answers["who"], say),
        text_field(
            "damage", say("damage-form.damage"), value=answers["damage"], hint=say("damage-form.hint")
        ),
        text_field("heal", say("damage-form.heal"), value=answers["heal"]),
    ]
    title = clipped(say("damage-form.title", name=seen.name), LONGEST_TITLE)
    await context.reply.show_form(form(title, ids.DamageForm(seen.name), *fields))


def _who_field(roster: Roster, picked: str, say: Words) -> Field:
    """The choice among those who have hit points, the fallen last; or a box to type in, if a menu will not do."""
    with_hp = [(fighter, health) for fighter, health in roster.fighters() if fighter.member.hp]
    standing = [(fighter, health) for fighter, health in with_hp if not health.down]
    fallen = [(fighter, health) for fighter, health in with_hp if health.down]
    options = fighter_options(standing + fallen, say)
    label = say("damage-form.who")
    if 1 < len(options) <= MOST_OPTIONS:
        return choice_field("who", label, options, picked)
    first = next((value for value, _ in options), "")
    return text_field("who", label, value=picked or first, required=True)


@routes.on(ids.DamageForm)
async def _damage(context: Context, sent: ids.DamageForm) -> None:
    answers = filled_in(context)
    labels = {key: context.user_words(f"damage-form.{key}") for key in _DAMAGE_KEYS}
    with keeping_answers(answers, labels, ids.ReopenDamage(sent.name), context.user_words):
        change = await casualties.hit(
            context.services,
            context.caller,
            sent.name,
            who=answers.get("who", ""),
            damage=answers.get("damage", "").strip() or None,
            heal=answers.get("heal", "").strip() or None,
        )
    await show_change(context, change)

"""The form that asks a character for their weapons, the first time that they attack."""

from collections.abc import Mapping

from bot import custom_ids as ids
from bot.interactions.context import Context
from bot.interactions.forms import form, kept_answers, text_field
from bot.interactions.routes import Routes

routes = Routes()

WEAPONS = ("attack", "bow")
_USUAL_FIGURES = {"attack": "+3 1d8", "bow": "+3 1d6"}  # so that a newcomer need type nothing


async def ask_for_weapons(
    context: Context, moment: ids.Moment, who: int, answers: Mapping[str, str] = _USUAL_FIGURES
) -> None:
    """Show the form, filled in with these answers."""
    say = context.user_words
    fields = [text_field(key, say(f"weapons.{key}"), value=answers[key]) for key in WEAPONS]
    form_id = ids.WeaponsForm(moment.fire_id, moment.version, who)
    await context.reply.show_form(form(say("weapons.title"), form_id, *fields))


@routes.on(ids.WeaponsButton, "form")
async def _weapons_button(context: Context, button: ids.WeaponsButton) -> None:
    await ask_for_weapons(context, button, button.who)


@routes.on(ids.ReopenWeapons, "form")
async def _reopen(context: Context, button: ids.ReopenWeapons) -> None:
    """Show a refused form again, as it was typed."""
    await ask_for_weapons(context, button, button.who, kept_answers(context, WEAPONS))

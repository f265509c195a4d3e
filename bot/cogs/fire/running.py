"""The GM's buttons."""

from bot import custom_ids as ids
from bot.cards.recap import recap_card
from bot.cogs.fire.playing import play_and_show
from bot.games.fire.loading import open_any_fire
from bot.games.fire.reports import draw_recap
from bot.games.fire.steps import Tick, Undo
from bot.interactions.context import Context
from bot.interactions.routes import Routes
from bot.wording import words
from rules.fire import ROUNDS_PER_MINUTE

routes = Routes()


@routes.on(ids.NextRound)
async def _next_round(context: Context, button: ids.NextRound) -> None:
    await play_and_show(context, Tick(), button)


@routes.on(ids.NextMinute)
async def _next_minute(context: Context, button: ids.NextMinute) -> None:
    await play_and_show(context, Tick(ROUNDS_PER_MINUTE), button)


@routes.on(ids.UndoButton)
async def _undo(context: Context, button: ids.UndoButton) -> None:
    await play_and_show(context, Undo(), button)


@routes.on(ids.DrawRecap)
async def _draw_recap(context: Context, button: ids.DrawRecap) -> None:
    access = await open_any_fire(context.services, context.caller, button.fire_id)
    pictures = await draw_recap(context.services, context.caller, access.fire, access.language)
    await context.reply.send(recap_card(access.fire, pictures, words(access.language)))

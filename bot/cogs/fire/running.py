"""The buttons of a card that act for no character."""

from bot import custom_ids as ids
from bot.cards.actions import dice_card
from bot.cards.recap import recap_card
from bot.cogs.fire.playing import tick, undo
from bot.games.fire.changes import Tick
from bot.games.fire.loading import open_any_fire, open_fire
from bot.games.fire.reports import recap_job, recap_viewer
from bot.interactions.context import Context
from bot.interactions.routes import Routes
from bot.views import view_of
from bot.wording import words
from rules.fire.model.size import ROUNDS_PER_MINUTE

routes = Routes()


@routes.on(ids.NextRound)
async def _next_round(context: Context, button: ids.NextRound) -> None:
    await tick(context, Tick(), button)


@routes.on(ids.NextMinute)
async def _next_minute(context: Context, button: ids.NextMinute) -> None:
    await tick(context, Tick(rounds=ROUNDS_PER_MINUTE, watchful=True), button)


@routes.on(ids.UndoButton, "update")
async def _undo(context: Context, button: ids.UndoButton) -> None:
    await undo(context, button, quietly=True)


@routes.on(ids.DiceButton, "private", for_readers=True)
async def _dice(context: Context, button: ids.DiceButton) -> None:
    access = await open_fire(context.services, context.caller, button)
    access.require_round_of(button.version)
    await context.reply.send(dice_card(access.fire, context.user_words))


@routes.on(ids.DrawRecap)
async def _draw_recap(context: Context, button: ids.DrawRecap) -> None:
    access = await open_any_fire(context.services, context.caller, button.fire_id)
    viewer = await recap_viewer(context.services, button.fire_id)
    fire = view_of(access.stored, viewer)
    job = await recap_job(
        context.services, access.stored, viewer, access.language, context.caller.upload_limit
    )
    pictures = await context.services.report(context.caller, job)
    await context.reply.send(recap_card(fire, pictures, words(access.language)))

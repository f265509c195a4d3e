"""The buttons of a card that act for no character."""

from bot import custom_ids as ids
from bot.cards.actions import dice_card
from bot.cards.card import Button, Card
from bot.cards.recap import recap_card
from bot.cogs.fire.playing import end, tick, undo
from bot.games.fire.changes import Tick
from bot.games.fire.loading import open_any_fire, open_fire
from bot.games.fire.ownership import require_may_end
from bot.games.fire.reports import recap_job, recap_viewer, round_before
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
    await context.reply.send(dice_card(access.fire, context.user_words, is_present=True))


@routes.on(ids.EarlierDice, "private", for_readers=True)
async def _earlier_dice(context: Context, button: ids.EarlierDice) -> None:
    access = await open_fire(context.services, context.caller, button)
    access.require_round_of(button.version)
    earlier = await round_before(context.services, access)
    await context.reply.send(dice_card(earlier, context.user_words, is_present=False))


@routes.on(ids.EndButton, "private")
async def _ask_before_ending(context: Context, button: ids.EndButton) -> None:
    """Ask first, since ending cannot be undone and the button lies among the players'."""
    say = context.user_words
    access = await open_fire(context.services, context.caller, button)
    await require_may_end(context.services, context.caller, access)
    for_good = Button(say("button.end_now"), ids.EndNow(access.fire.id, access.fire.version), "danger")
    await context.reply.send(Card(say("ask-before-ending"), rows=[[for_good]]))


@routes.on(ids.EndNow)
async def _end(context: Context, button: ids.EndNow) -> None:
    await end(context, button)


@routes.on(ids.DrawRecap)
async def _draw_recap(context: Context, button: ids.DrawRecap) -> None:
    access = await open_any_fire(context.services, context.caller, button.fire_id)
    viewer = await recap_viewer(context.services, button.fire_id)
    fire = view_of(access.stored, viewer)
    job = await recap_job(
        context.services, access.stored, viewer, access.language, context.caller.upload_limit
    )
    pictures = await context.services.report(context.caller, job)
    await context.reply.send(
        recap_card(fire, pictures, words(access.language), ended=viewer == "after_the_end")
    )

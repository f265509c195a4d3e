"""/fire forecast."""

from bot.cards.forecast import forecast_card
from bot.games.fire.loading import open_fire
from bot.games.fire.reports import foresee
from bot.interactions.context import Context


async def show_forecast(context: Context, channel_id: int, rounds: int) -> None:
    """Tell the GM where the channel's fire will probably be."""
    access = await open_fire(context.services, context.caller, channel_id)
    forecast = await foresee(context.services, context.caller, access, rounds)
    card = await context.services.build(
        context.caller, lambda: forecast_card(access.fire, forecast, context.user_words)
    )
    await context.reply.send(card)

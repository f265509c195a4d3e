"""/fire forecast."""

from bot.cards.forecast import forecast_card
from bot.cards.rehearsal import rehearsal_card
from bot.games.fire.loading import open_fire
from bot.games.fire.rehearsing import rehearse
from bot.games.fire.reports import foresee
from bot.interactions.context import Context
from rules.fire.model.size import ROUNDS_PER_MINUTE
from rules.refusal import Refusal


async def show_forecast(context: Context, channel_id: int, rounds: int | None, party: int | None) -> None:
    """Tell the GM where the channel's fire will probably be or, given a `party`, how that would fare."""
    if party is None:
        await _show_spread(context, channel_id, ROUNDS_PER_MINUTE if rounds is None else rounds)
    elif rounds is None:
        await _show_rehearsal(context, channel_id, party)
    else:
        raise Refusal("rehearsal-has-no-rounds")


async def _show_spread(context: Context, channel_id: int, rounds: int) -> None:
    access = await open_fire(context.services, context.caller, channel_id)
    forecast = await foresee(context.services, context.caller, access, rounds)
    card = await context.services.build(
        context.caller, lambda: forecast_card(access.fire, forecast, context.user_words)
    )
    await context.reply.send(card)


async def _show_rehearsal(context: Context, channel_id: int, party: int) -> None:
    access = await open_fire(context.services, context.caller, channel_id)
    stage, endings = await rehearse(context.services, context.caller, access, party)
    card = await context.services.build(
        context.caller, lambda: rehearsal_card(access.fire, party, stage, endings, context.user_words)
    )
    await context.reply.send(card)

"""From a committed change to what the table sees: its own line, and then all that it owes the channel."""

from msgspec.structs import replace

from bot.cards.actions import action_text, casualties_text, secrets_text, undo_text
from bot.cards.card import Card
from bot.cards.metric import with_metric
from bot.cogs.fire.delivery import Ready
from bot.cogs.fire.sender import sender_of
from bot.games.fire.changes import End, Played, Tick, Undo
from bot.games.fire.loading import Where, channel_of
from bot.games.fire.owed import open_card
from bot.games.fire.requests import Request
from bot.games.fire.steps import play
from bot.interactions.context import Context
from bot.interactions.ways_in import bot_may_post_here
from bot.parsing.measures import Metric
from bot.views import FireView
from bot.wording import Language, words
from bot.wording.places import words_at


async def act(context: Context, asked: Request, where: Where = None, *, metric: Metric | None = None) -> None:
    """Play a slash command's action: its own line goes out in public, and then the card follows.

    `metric` is any metres or litres that were typed, for the line to echo.
    """
    played = await play(context.services, context.caller, asked, where)
    if not played.only_secrets:
        say = words(played.language)
        line = with_metric(Card(action_text(played.after_action.scene, played.events, say)), metric, say)
        if played.names_hidden:  # Discord shows an answer's command to all, with the name in it
            await context.reply.send(line, private=True)
            await _post_apart(context, played.fire, line)
        else:
            await publish(context, played.fire, line)
    if played.secrets:
        text = secrets_text(played.secrets.scene, played.secrets.events, context.user_words)
        await context.reply.send(Card(text), private=True)
    await show_action(context, played)


async def show_action(context: Context, played: Played) -> None:
    """Deliver what an action owes the channel, once the action has been answered."""
    if not played.only_secrets:
        ready = await _ready(context, played.fire, played.language)
        await sender_of(context).deliver(played.fire.channel_id, context, ready)


async def tick(context: Context, change: Tick, where: Where) -> None:
    """Play a tick, and answer with the new round's card."""
    played = await play(context.services, context.caller, change, where)
    await answer_with_card(context, played.fire, played.language)
    if played.casualties:
        await context.reply.send(Card(casualties_text(played.casualties, context.user_words)), private=True)


async def undo(context: Context, where: Where, *, quietly: bool = False) -> None:
    """Take back the latest step. Rounds get a new card; an action leaves the card, and is told unless `quietly`."""
    played = await play(context.services, context.caller, Undo(), where)
    who = context.caller.origin.user_name
    fire = played.fire
    if played.only_secrets and played.secrets:
        say = words_at(played.secrets.scene, context.user_words)
        await context.reply.send(Card(undo_text(who, 0, played.secrets.events, say)), private=True)
        return

    rounds = played.before.scene.state.round - fire.scene.state.round
    text = undo_text(who, rounds, played.events, words_at(fire.scene, words(played.language)))
    if played.new_round:
        await answer_with_card(context, fire, played.language, opening=text)
        return
    if quietly:
        await context.reply.defer()
    else:
        await publish(context, fire, Card(text))
    await show_action(context, played)


async def end(context: Context, where: Where) -> None:
    """End the fire, answer with its recap, and take the buttons off its card."""
    await play(context.services, context.caller, End(), where)  # not kept: a vast fire must not be held twice
    await _answer_with_post(context, channel_of(context.caller, where))


async def answer_with_card(context: Context, fire: FireView, language: Language, opening: str = "") -> None:
    """Answer with the card of a round that has just begun, under any `opening` line. `fire` is the players' view."""
    await _answer_with_post(context, fire.channel_id, await _ready(context, fire, language, opening))


def is_here(context: Context, channel_id: int) -> bool:
    """Whether this is the channel that the caller writes in."""
    return channel_id == context.caller.origin.channel_id


async def publish(context: Context, fire: FireView, card: Card) -> None:
    """Send a public message to the fire's channel. A caller who is elsewhere gets a link to it."""
    if is_here(context, fire.channel_id):
        await context.reply.send(card, private=False)
        return
    message_id = await context.reply.post(fire.channel_id, card)
    await _link(context, fire.channel_id, message_id)


async def _link(context: Context, channel_id: int, message_id: int) -> None:
    """Tell a caller in another channel where the answer went."""
    if is_here(context, channel_id):
        return
    interaction = context.interaction
    channel = interaction.client.get_partial_messageable(channel_id, guild_id=interaction.guild_id)
    url = channel.get_partial_message(message_id).jump_url
    await context.reply.send(Card(context.user_words("posted", link=url)))


async def _ready(context: Context, fire: FireView, language: Language, opening: str = "") -> Ready:
    """The present round's card, from the fire as it was just committed."""
    content = await context.services.build(context.caller, lambda: open_card(fire, language))
    if opening and content.card:
        card = replace(content.card, description=f"{opening}\n{content.card.description}")
        content = replace(content, card=card)
    return Ready(fire.id, fire.round_version, content)


async def _answer_with_post(context: Context, channel_id: int, ready: Ready | None = None) -> None:
    """Deliver what a command owes the channel, which is also its answer. If that must wait, the caller is told."""
    delivered = await sender_of(context).deliver(channel_id, context, ready)
    if delivered.message_id:
        await _link(context, channel_id, delivered.message_id)
    elif not (delivered.all and context.reply.acknowledged and is_here(context, channel_id)):
        await context.reply.send(Card(context.user_words("card-is-late")), private=True)


async def _post_apart(context: Context, fire: FireView, line: Card) -> None:
    """Show the table a line whose command it must not see. A follow-up shows only that there was a private answer."""
    if is_here(context, fire.channel_id) and not bot_may_post_here(context.interaction):
        await context.reply.send(line, private=False)
    else:
        await context.reply.post(fire.channel_id, line)

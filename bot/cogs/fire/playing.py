"""From a committed change to what the table sees: a line, the round's card, pings and the recap."""

from bot.cards.actions import action_text, casualties_text, secrets_text, undo_text
from bot.cards.card import Card
from bot.cards.metric import with_metric
from bot.cards.recap import recap_card
from bot.cogs.fire.round_card import RoundCard
from bot.games.fire.action import Action
from bot.games.fire.loading import Where
from bot.games.fire.reports import draw_recap
from bot.games.fire.steps import Played, Tick, Undo, play, summons_for
from bot.interactions.context import Context
from bot.store.records import Fire
from bot.wording import Language, words
from bot.wording.places import about
from rules.refusal import Refusal


async def act(context: Context, action: Action, where: Where = None) -> None:
    """A slash command's action: its own line in public, and then the card."""
    played = await play(context.services, context.caller, action, where)
    if not played.secret:
        text = action_text((played.acted or played.fire).scene, played.events, words(played.language))
        card = with_metric(Card(text), action.metric(), words(played.language))
        if played.names_hidden:  # Discord shows an answer's command to all, with the name in it
            await context.reply.send(card, private=True)
            await context.reply.post(played.fire.channel_id, card)
        else:
            await publish(context, played.fire, card)
    if played.secrets:
        await context.reply.send(Card(secrets_text(*played.secrets, context.user_words)), private=True)
    await show_action(context, played)


async def show_action(context: Context, played: Played) -> None:
    """Bring the card up to date, once the action has been answered."""
    if played.secret:
        return
    card = card_of(context, played.fire, played.language)
    await (card.post(played.fire, played.acted) if played.new_round else card.refresh(played.fire))
    await _follow_up(context, played)


async def tick(context: Context, change: Tick, where: Where) -> None:
    """The answer is the new round's card."""
    played = await play(context.services, context.caller, change, where)
    await link(
        context,
        played.fire,
        await card_of(context, played.fire, played.language).post(played.fire, played.before),
    )
    if played.casualties:
        await context.reply.send(Card(casualties_text(played.casualties, context.user_words)), private=True)
    await _follow_up(context, played)


async def undo(context: Context, where: Where, *, quietly: bool = False) -> None:
    """Rounds taken back get a card; an action taken back leaves the card, and is told unless `quietly`."""
    played = await play(context.services, context.caller, Undo(), where)
    if played.secret and played.secrets:
        text = undo_text(
            context.caller.origin.user_name,
            0,
            played.secrets[1],
            about(played.secrets[0].building, context.user_words),
        )
        await context.reply.send(Card(text), private=True)
        return
    fire, card = played.fire, card_of(context, played.fire, played.language)
    rounds = played.before.scene.state.round - fire.scene.state.round
    text = undo_text(
        context.caller.origin.user_name,
        rounds,
        played.events,
        about(fire.scene.building, words(played.language)),
    )
    if played.new_round:
        await link(context, fire, await card.post(fire, played.before, opening=text))
        return
    await (context.reply.defer() if quietly else publish(context, fire, Card(text)))
    await card.refresh(fire)


def card_of(context: Context, fire: Fire, language: Language) -> RoundCard:
    """The round card of a fire, here or in another channel."""
    reply = context.reply if fire.channel_id == context.caller.origin.channel_id else None
    return RoundCard(
        context.interaction.client, context.services, fire.channel_id, language, reply, context.caller.waiting
    )


async def publish(context: Context, fire: Fire, card: Card, *, linked: bool = True) -> None:
    """A public message goes to the fire's channel. A caller who is elsewhere gets a link to it."""
    if fire.channel_id == context.caller.origin.channel_id:
        await context.reply.send(card, private=False)
        return
    message_id = await context.reply.post(fire.channel_id, card)
    if linked:
        await link(context, fire, message_id)


async def link(context: Context, fire: Fire, message_id: int) -> None:
    """Tell a caller in another channel where the answer went."""
    if fire.channel_id != context.caller.origin.channel_id:
        channel = context.interaction.client.get_partial_messageable(
            fire.channel_id, guild_id=context.interaction.guild_id
        )
        await context.reply.send(
            Card(context.user_words("posted", link=channel.get_partial_message(message_id).jump_url))
        )


async def recap_of(context: Context, fire: Fire, language: Language) -> Card:
    """If the worker's queue is full, the tally comes without its pictures."""
    try:
        pictures = await draw_recap(context.services, context.caller, fire, language)
    except Refusal:
        pictures = None
    return recap_card(fire, pictures, words(language))


async def _follow_up(context: Context, played: Played) -> None:
    fire = played.fire
    if summons := await summons_for(context.services, context.caller, played):
        # A message of its own, since an edit pings nobody, and a deferred answer is an edit.
        who = " ".join(f"<@{user_id}>" for user_id in summons.user_ids)
        text = words(played.language)(f"summons.{summons.reason}", who=who, round=str(fire.scene.state.round))
        await publish(context, fire, Card(text, pings=summons.user_ids), linked=False)
    if fire.scene.state.over and not played.before.scene.state.over and fire.summary.ever_caught:
        await publish(context, fire, await recap_of(context, fire, played.language), linked=False)

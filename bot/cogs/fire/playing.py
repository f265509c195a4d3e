"""From a committed change to what the table sees: a line, the round's card, pings and the recap."""

from bot.cards.actions import action_text, casualties_text, secrets_text, undo_text
from bot.cards.card import Card
from bot.cards.metric import with_metric
from bot.cards.recap import recap_card
from bot.cogs.fire.round_card import RoundCard
from bot.games.fire.changes import End, Played, Tick, Undo
from bot.games.fire.loading import Where
from bot.games.fire.reports import draw_recap
from bot.games.fire.requests import Request
from bot.games.fire.steps import play, summons_for
from bot.interactions.context import Context
from bot.parsing.measures import Metric
from bot.views import FireView
from bot.wording import Language, words
from bot.wording.places import words_for
from rules.refusal import Refusal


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
            await context.reply.post(played.fire.channel_id, line)
        else:
            await publish(context, played.fire, line)
    if played.secrets:
        text = secrets_text(played.secrets.scene, played.secrets.events, context.user_words)
        await context.reply.send(Card(text), private=True)
    await show_action(context, played)


async def show_action(context: Context, played: Played) -> None:
    """Bring the card up to date, once the action has been answered."""
    if played.only_secrets:
        return
    card = card_of(context, played.fire, played.language)
    if played.new_round:
        await card.post(played.fire, before=played.after_action)
    else:
        await card.refresh(played.fire)
    await _follow_up(context, played)


async def tick(context: Context, change: Tick, where: Where) -> None:
    """Play a tick, and answer with the new round's card."""
    played = await play(context.services, context.caller, change, where)
    message_id = await card_of(context, played.fire, played.language).post(played.fire, before=played.before)
    await link(context, played.fire, message_id)
    if played.casualties:
        await context.reply.send(Card(casualties_text(played.casualties, context.user_words)), private=True)
    await _follow_up(context, played)


async def undo(context: Context, where: Where, *, quietly: bool = False) -> None:
    """Take back the latest step. Rounds get a new card; an action leaves the card, and is told unless `quietly`."""
    played = await play(context.services, context.caller, Undo(), where)
    who = context.caller.origin.user_name
    fire = played.fire
    if played.only_secrets and played.secrets:
        say = words_for(played.secrets.scene.building, context.user_words)
        await context.reply.send(Card(undo_text(who, 0, played.secrets.events, say)), private=True)
        return

    rounds = played.before.scene.state.round - fire.scene.state.round
    text = undo_text(who, rounds, played.events, words_for(fire.scene.building, words(played.language)))
    card = card_of(context, fire, played.language)
    if played.new_round:
        message_id = await card.post(fire, before=played.before, opening=text)
        await link(context, fire, message_id)
        return
    if quietly:
        await context.reply.defer()
    else:
        await publish(context, fire, Card(text))
    await card.refresh(fire)


async def end(context: Context, where: Where) -> None:
    """End the fire, answer with its recap, and take the buttons off its card."""
    played = await play(context.services, context.caller, End(), where)
    fire = played.fire
    if fire.scene.state.over:  # it had its pictures when it went out
        recap = recap_card(fire, None, words(played.language))
    else:
        recap = await _recap_with_pictures(context, fire, played.language)
    await publish(context, fire, recap)
    await card_of(context, fire, played.language).close(fire)


def is_here(context: Context, fire: FireView) -> bool:
    """Whether a fire is in the channel that the caller writes in."""
    return fire.channel_id == context.caller.origin.channel_id


def card_of(context: Context, fire: FireView, language: Language) -> RoundCard:
    """The round card of a fire, here or in another channel."""
    return RoundCard(
        context.interaction.client,
        context.services,
        fire.channel_id,
        language,
        reply=context.reply if is_here(context, fire) else None,
        waiting=context.caller.waiting,
    )


async def publish(context: Context, fire: FireView, card: Card, *, linked: bool = True) -> None:
    """Send a public message to the fire's channel. If `linked`, a caller who is elsewhere gets a link to it."""
    if is_here(context, fire):
        await context.reply.send(card, private=False)
        return
    message_id = await context.reply.post(fire.channel_id, card)
    if linked:
        await link(context, fire, message_id)


async def link(context: Context, fire: FireView, message_id: int) -> None:
    """Tell a caller in another channel where the answer went."""
    if is_here(context, fire):
        return
    interaction = context.interaction
    channel = interaction.client.get_partial_messageable(fire.channel_id, guild_id=interaction.guild_id)
    url = channel.get_partial_message(message_id).jump_url
    await context.reply.send(Card(context.user_words("posted", link=url)))


async def _recap_with_pictures(context: Context, fire: FireView, language: Language) -> Card:
    """A fire's recap. If the worker's queue is full, it comes with a button in place of its pictures."""
    try:
        pictures = await draw_recap(context.services, context.caller, fire, language)
    except Refusal:
        pictures = None
    return recap_card(fire, pictures, words(language))


async def _follow_up(context: Context, played: Played) -> None:
    """Ping whoever is awaited, and post the recap of a fire that has just gone out."""
    fire = played.fire
    if summons := await summons_for(context.services, context.caller, played):
        # A message of its own, since an edit pings nobody, and a deferred answer is an edit.
        who = " ".join(f"<@{user_id}>" for user_id in summons.user_ids)
        text = words(played.language)(f"summons.{summons.reason}", who=who, round=str(fire.scene.state.round))
        await publish(context, fire, Card(text, pings=summons.user_ids), linked=False)
    just_went_out = fire.scene.state.over and not played.before.scene.state.over
    if just_went_out and fire.summary.ever_caught:
        await publish(context, fire, await _recap_with_pictures(context, fire, played.language), linked=False)

"""From a change to its card."""

from bot.cards.card import Card
from bot.cards.events import in_order
from bot.cards.fire import News, round_card
from bot.cards.recap import recap_card
from bot.games.fire.characters import Join
from bot.games.fire.loading import Where
from bot.games.fire.reports import draw_recap
from bot.games.fire.steps import Change, Played, Undo, play
from bot.interactions.context import Context
from bot.store.formats import EVENTS
from bot.store.records import Fire
from bot.wording import Language, Words, words
from bot.wording.text import plain
from rules.refusal import Refusal


async def play_and_show(context: Context, change: Change, where: Where = None) -> None:
    """Post the round card; then the recap, if the change ended the fire."""
    played = await play(context.services, context.caller, change, where)
    fire, say = played.fire, words(played.language)
    await publish(
        context, fire, round_card(fire, _news(change, played, context.caller.origin.user_name, say), say)
    )
    if fire.scene.state.over and not played.before.scene.state.over:
        await publish(context, fire, await recap_of(context, fire, played.language), linked=False)


async def publish(context: Context, fire: Fire, card: Card, *, linked: bool = True) -> None:
    """A public card goes to the fire's channel. A caller who is elsewhere gets a link to it."""
    if fire.channel_id == context.caller.origin.channel_id:
        await context.reply.send(card, private=False)
        return
    message = await context.reply.post(fire.channel_id, card)
    if linked:
        await context.reply.send(Card(context.user_words("posted", link=message.jump_url)))


async def recap_of(context: Context, fire: Fire, language: Language) -> Card:
    """If the worker's queue is full, the tally comes without its pictures."""
    try:
        pictures = await draw_recap(context.services, context.caller, fire, language)
    except Refusal:
        pictures = None
    return recap_card(fire, pictures, words(language))


def _news(change: Change, played: Played, who: str, say: Words) -> News:
    rounds, ticked = abs(played.fire.scene.state.round - played.before.scene.state.round), played.ticked
    if isinstance(change, Undo):
        what = in_order(EVENTS.unpack(played.events), say, brief=True)[:1] if played.kind == "action" else []
        opening = say(f"undone-by.{played.kind}", who=plain(who), count=rounds)
        return News([opening, *(f"~~{line}~~" for line in what)])
    if ticked is None:
        return News([say("hint.joined")] if isinstance(change, Join) else [], EVENTS.unpack(played.events))
    lines = [say("ticked-by", who=plain(who), count=rounds)]
    if ticked.halt:
        lines.append(say(f"halt.{ticked.halt}", played=str(rounds), asked=str(getattr(change, "rounds", 1))))
    return News(lines, ticked.last_round, ticked.stretch if rounds > 1 else None, rounds)

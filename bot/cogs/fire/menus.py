"""The players' buttons, and the private menu behind them: a whole turn without typing a command."""

from collections.abc import Sequence
from typing import cast

from bot import custom_ids as ids
from bot.cards.actions import action_text, secrets_text
from bot.cards.card import Card
from bot.cards.menus import turn_menu, who_menu
from bot.cards.phrases import with_storey
from bot.cards.refusal import refusal_card
from bot.cogs.fire.playing import show_action
from bot.games.fire.access import FireAccess
from bot.games.fire.action import Action
from bot.games.fire.breaking_out import Break, Jump
from bot.games.fire.characters import Done
from bot.games.fire.loading import open_fire
from bot.games.fire.moving import Move, SetDoor
from bot.games.fire.offers import Verb, all_offers, why_no_offers
from bot.games.fire.offers.reach import is_at_hand
from bot.games.fire.offers.values import Offer, action_for
from bot.games.fire.people import Wake
from bot.games.fire.steps import play
from bot.interactions.context import Context
from bot.interactions.forms import chosen, filled_in, form, text_field
from bot.interactions.guard import Explained
from bot.interactions.routes import Route, Routes
from bot.wording import Words, room_title
from bot.wording.places import about, spelled_out, storey_name
from rules.fire import Building, Character
from rules.refusal import Refusal

routes = Routes()


async def _open_menu(context: Context, button: ids.Moment) -> None:
    access = await open_fire(context.services, context.caller, button)
    verb, say = button.route(), context.user_words
    access.require_round_of(button.version)
    actor, *others = access.actors_for(verb)
    if others:
        await context.reply.send(who_menu(access.fire, verb, [actor, *others], say))
        return
    offered = await context.services.work_out(context.caller, all_offers, access, actor)
    if verb not in offered:
        raise why_no_offers(access, cast(Verb, verb), actor)
    await context.reply.send(_menu_of(offered, access, actor, [verb], say))


routes += [
    Route(kind, _open_menu, "private") for kind in (ids.MoveButton, ids.DouseButton, ids.ExtinguishButton)
]


@routes.on(ids.DoneButton, "update")
async def _done(context: Context, button: ids.DoneButton) -> None:
    access = await open_fire(context.services, context.caller, button)
    access.require_round_of(button.version)
    actors = access.actors_for("done")
    if len(actors) > 1 or actors[0] not in access.own_characters:
        await context.reply.send(who_menu(access.fire, "done", actors, context.user_words), private=True)
        return
    played = await play(context.services, context.caller, Done(actors[0].id if actors[0] else None), button)
    await context.reply.defer()
    await show_action(context, played)


@routes.on(ids.CharacterMenu, "update")
async def _character_chosen(context: Context, menu: ids.CharacterMenu) -> None:
    await _switch(context, menu, int(chosen(context)), menu.verb)


@routes.on(ids.TurnButton, "update")
async def _turn_button(context: Context, button: ids.TurnButton) -> None:
    await _switch(context, button, button.who, button.verb)


@routes.on(ids.ActionMenu, "update")
async def _action_chosen(context: Context, menu: ids.ActionMenu) -> None:
    await _take(context, menu, menu.who, action_for(menu.who, chosen(context)))


@routes.on(ids.SquareButton, "form")
async def _square_button(context: Context, button: ids.SquareButton) -> None:
    say = context.user_words
    field = text_field("to", say("menu.square_field"), hint="C4", required=True)
    await context.reply.show_form(
        form(say("button.move"), ids.SquareForm(button.fire_id, button.version, button.who), field)
    )


@routes.on(ids.SquareForm, "update")
async def _square_form(context: Context, form: ids.SquareForm) -> None:
    await _take(context, form, form.who, Move(form.who, filled_in(context)["to"], open_doors=True))


@routes.on(ids.OpenDoorsButton, "update")
async def _open_doors(context: Context, button: ids.OpenDoorsButton) -> None:
    await _take(context, button, button.who, Move(button.who, button.to, button.carry, open_doors=True))


async def _switch(context: Context, moment: ids.Moment, who: int, verb: str) -> None:
    if verb == "done":
        await _take(context, moment, who, Done(who))
        return
    access = await open_fire(context.services, context.caller, moment)
    await context.reply.update(await _menu(context, access, access.character_or_gm(who), [verb]))


async def _take(context: Context, moment: ids.Moment, who: int, action: Action) -> None:
    """Whether it is played or refused, the menu is drawn afresh, so that the same option can be picked again."""
    say, message = context.user_words, context.interaction.message
    verb = "move" if isinstance(action, Move | Wake | SetDoor | Jump | Break) else "douse"
    try:
        played = await play(
            context.services, context.caller, action, moment, f"{message and message.id}:{moment.version}"
        )
    except Refusal as refusal:
        access = await open_fire(context.services, context.caller, moment)
        why = refusal_card(refusal, say).content
        card = await _menu(context, access, access.character_or_gm(who), ["extinguish", verb, "move"], why)
        raise Explained(refusal, card, update=True) from None
    access = await open_fire(context.services, context.caller, moment)
    news = action_text((played.acted or played.fire).scene, played.events, say)
    if played.secrets:
        news = f"{news}\n{secrets_text(*played.secrets, say)}".strip()
    actor = next((it for it in access.scene.state.characters if it.id == who), None)
    if played.new_round or access.scene.state.over or isinstance(action, Done) or (who and actor is None):
        await context.reply.update(Card(news))
    else:
        rest_of_the_turn = ["douse" if verb == "move" else "move"] * bool(
            actor and actor.waiting and not isinstance(action, Break) and not _can_rescue(access, actor, verb)
        )
        try:
            card = await _menu(context, access, actor, ["extinguish", *rest_of_the_turn, verb], news)
        except Refusal:  # the worker is busy, but the action stands and must be told
            card = Card(news)
        await context.reply.update(card)
    await show_action(context, played)


def _can_rescue(access: FireAccess, actor: Character, verb: str) -> bool:
    """Whether a move has brought them to someone who must be woken or carried."""
    others = (it for it in access.scene.state.characters if it.alive and it.helpless and not it.hidden)
    return verb == "move" and any(is_at_hand(access.scene, actor, it) for it in others)


async def _menu(
    context: Context, access: FireAccess, actor: Character | None, wanted: Sequence[str], news: str = ""
) -> Card:
    offered = await context.services.work_out(context.caller, all_offers, access, actor)
    return _menu_of(offered, access, actor, wanted, context.user_words, news)


def _menu_of(
    offered: dict[str, list[Offer]],
    access: FireAccess,
    actor: Character | None,
    wanted: Sequence[str],
    say: Words,
    news: str = "",
) -> Card:
    """Of the first of the wanted verbs that has anything to offer."""
    verb = next((verb for verb in wanted if verb in offered), "")
    options = [(offer.value, _label(offer, access.scene.building, say)) for offer in offered.get(verb, ())]
    others = [*(other for other in offered if other != verb), *["done"] * bool(actor and actor.waiting)]
    if not verb and not news:
        news = refusal_card(why_no_offers(access, cast(Verb, wanted[0]), actor), say).content
    return turn_menu(access.fire, actor, options, verb, others, say, news)


def _label(offer: Offer, building: Building, say: Words) -> str:
    facts, say = dict(offer.facts), about(building, say)
    if say.has(key := f"to-room.{facts.get('room')}"):
        return with_storey(say(key), str(facts.get("at", "")), say)
    if "room" in facts:
        title = room_title(str(facts["room"]), say)
        facts["room"] = with_storey(title, str(facts["at"]), say) if "at" in facts else title
    if "storey" in facts:
        facts["storey"] = storey_name(int(facts["storey"]), say, building)
    if "square" in facts:
        facts["square"] = spelled_out(str(facts["square"]), say)
    label = say(offer.key, **facts)
    return f"{label} ({say('count-rounds', rounds=offer.rounds)})" if offer.rounds > 1 else label

"""The players' buttons, and the private panel behind them: a whole turn without typing a command."""

from contextlib import suppress
from typing import cast

from bot import custom_ids as ids
from bot.cards.actions import action_text, secrets_text
from bot.cards.card import Card
from bot.cards.panel import Choices, panel, who_menu
from bot.cards.refusal import refusal_card
from bot.cogs.fire.arming import WEAPONS, ask_for_weapons
from bot.cogs.fire.joining import question
from bot.cogs.fire.playing import show_action
from bot.games.fire.access import FireAccess
from bot.games.fire.changes import Played
from bot.games.fire.loading import open_fire
from bot.games.fire.menu_values import meaning_of, read_pick
from bot.games.fire.offers import choices_for, needs_weapons
from bot.games.fire.readers.characters import read_done, read_weapons
from bot.games.fire.readers.moving import read_move
from bot.games.fire.requests import Request, request
from bot.games.fire.steps import play
from bot.interactions.context import Context
from bot.interactions.forms import chosen, filled_in, form, keeping_answers, text_field
from bot.interactions.guard import Explained
from bot.interactions.routes import Route, Routes
from bot.parsing.sheet import SheetOptions
from bot.wording import Words
from rules.fire.actions.legal import why_nothing_to_offer
from rules.fire.actions.offer import Verb
from rules.fire.model.character import NOBODY
from rules.refusal import Refusal

routes = Routes()


async def _open_panel(context: Context, button: ids.Moment) -> None:
    """Answer a card's Move, Attack, Douse or Put myself out with a panel, or first ask for whom."""
    say = context.user_words
    verb = cast(Verb, button.route())
    access = await open_fire(context.services, context.caller, button)
    access.require_round_of(button.version)
    actors = access.actors_for(verb)
    if len(actors) > 1:
        await context.reply.send(who_menu(access.fire, verb, actors, say))
        return
    (who,) = actors
    if await _asks_for_weapons(context, access, button, who, verb):
        return
    choices = await _choices_for(context, access, who, verb)
    if not _answers(choices, verb):
        raise why_nothing_to_offer(access.scene, access.actor(who), verb)
    await context.reply.send(panel(access.fire, who, choices, say))


routes += [
    Route(kind, _open_panel, "private")
    for kind in (ids.MoveButton, ids.AttackButton, ids.DouseButton, ids.ExtinguishButton)
]


@routes.on(ids.DoneButton, "update")
async def _done(context: Context, button: ids.DoneButton) -> None:
    """End the turn of the caller's one character. With several, or for someone else's, ask whose."""
    access = await open_fire(context.services, context.caller, button)
    access.require_round_of(button.version)
    actors = access.actors_for("done")
    if len(actors) > 1 or access.anyone(actors[0]) not in access.own_characters:
        await context.reply.send(who_menu(access.fire, "done", actors, context.user_words), private=True)
        return
    played = await play(context.services, context.caller, request(read_done, who=actors[0]), button)
    await context.reply.defer()
    await show_action(context, played)


@routes.on(ids.CharacterMenu, "update")
async def _character_chosen(context: Context, menu: ids.CharacterMenu) -> None:
    await _switch(context, menu, int(chosen(context)), menu.verb)


@routes.on(ids.TurnButton, "update")
async def _turn_button(context: Context, button: ids.TurnButton) -> None:
    await _switch(context, button, button.who, button.verb)


@routes.on(ids.DeedMenu, "update")
@routes.on(ids.ActionMenu, "update")
async def _picked(context: Context, menu: ids.ActionMenu) -> None:
    await _take_offer(context, menu, menu.who, chosen(context))


@routes.on(ids.OfferButton, "update")
async def _offer_button(context: Context, button: ids.OfferButton) -> None:
    await _take_offer(context, button, button.who, button.value)


@routes.on(ids.SquareButton, "form")
async def _square_button(context: Context, button: ids.SquareButton) -> None:
    say = context.user_words
    field = text_field("to", say("menu.square_field"), hint="C4", required=True)
    await context.reply.show_form(
        form(say("button.move"), ids.SquareForm(button.fire_id, button.version, button.who), field)
    )


@routes.on(ids.SquareForm, "update")
async def _square_form(context: Context, form: ids.SquareForm) -> None:
    move = request(read_move, who=form.who, to=filled_in(context)["to"], open_doors=True)
    await _take(context, form, form.who, move, "move")


@routes.on(ids.WeaponsForm, "private")
async def _weapons_form(context: Context, form: ids.WeaponsForm) -> None:
    """Put the weapons on the character's sheet, and show whom they can attack."""
    say = context.user_words
    given = filled_in(context)
    labels = {key: say(f"weapons.{key}") for key in WEAPONS}
    with keeping_answers(given, labels, ids.ReopenWeapons(form.fire_id, form.version, form.who), say):
        arming = request(read_weapons, who=form.who, attack=given["attack"], bow=given["bow"])
        played = await play(context.services, context.caller, arming, form)
    await context.reply.send(await _after_action(context, played, form, form.who, "attack"))
    await question(
        context, SheetOptions(attack=given["attack"], bow=given["bow"]), played.fire.scene.state.game
    )
    await show_action(context, played)


@routes.on(ids.OpenDoorsButton, "update")
async def _open_doors(context: Context, button: ids.OpenDoorsButton) -> None:
    move = request(read_move, who=button.who, to=button.to, carry=button.carry, open_doors=True)
    await _take(context, button, button.who, move, "move")


async def _switch(context: Context, moment: ids.Moment, who: int, verb: Verb) -> None:
    """Turn the private message into a character's panel for a verb. Being done needs none, and is played at once."""
    if verb == "done":
        await _take(context, moment, who, request(read_done, who=who), verb)
        return
    say = context.user_words
    access = await open_fire(context.services, context.caller, moment)
    who = access.character_or_gm(who)
    if await _asks_for_weapons(context, access, moment, who, verb):
        return
    choices = await _choices_for(context, access, who, verb)
    why = ""
    if not _answers(choices, verb):
        why = refusal_card(why_nothing_to_offer(access.scene, access.actor(who), verb), say).content
    await context.reply.update(panel(access.fire, who, choices, say, why))


async def _take_offer(context: Context, moment: ids.Moment, who: int, value: str) -> None:
    """Play the offer that a button or a menu has posted this value for."""
    await _take(context, moment, who, request(read_pick, who=who, value=value), meaning_of(value).verb)


async def _take(context: Context, moment: ids.Moment, who: int, asked: Request, verb: Verb) -> None:
    """Play what was picked from a panel, and show what is left of the turn.

    After a refusal too the panel is drawn afresh, since only then can the same option be picked again.
    """
    message = context.interaction.message
    this_showing = f"{message and message.id}:{moment.version}"
    # Whoever fights the fire probably goes on with it. After anything else, the buttons go to whatever is likeliest.
    next_verb: Verb = verb if verb in ("douse", "done") else "move"
    try:
        played = await play(context.services, context.caller, asked, moment, pick=this_showing)
    except Refusal as refusal:
        access = await open_fire(context.services, context.caller, moment)
        why = refusal_card(refusal, context.user_words).content
        card = await _panel(
            context, access, access.character_or_gm(who), "douse" if verb == "douse" else "move", why
        )
        raise Explained(refusal, card, update=True) from None

    await context.reply.update(await _after_action(context, played, moment, who, next_verb))
    await show_action(context, played)


async def _after_action(context: Context, played: Played, moment: ids.Moment, who: int, verb: Verb) -> Card:
    """Tell an action to whoever took it, over a panel for the verb while their turn goes on."""
    access = await open_fire(context.services, context.caller, moment)
    card = Card(_news(played, context.user_words))
    still_there = who == NOBODY or who in access.fire.players
    if still_there and verb != "done" and not played.new_round:
        with suppress(Refusal):  # the worker is busy, but the action stands and must be told
            card = await _panel(context, access, who, verb, card.content)
    return card


def _news(played: Played, say: Words) -> str:
    """Tell an action to whoever took it, with any secrets that they may know."""
    news = action_text(played.after_action.scene, played.events, say)
    if played.secrets:
        news += "\n" + secrets_text(played.secrets.scene, played.secrets.events, say)
    return news.strip()


async def _asks_for_weapons(
    context: Context, access: FireAccess, moment: ids.Moment, who: int, verb: Verb
) -> bool:
    """Show the form for weapons, if an attack needs them and it is not too late for a form. Says whether it did."""
    asks = verb == "attack" and needs_weapons(access.scene, who) and not context.reply.acknowledged
    if asks:
        await ask_for_weapons(context, moment, who)
    return asks


def _answers(choices: Choices, verb: Verb) -> bool:
    """Whether a panel has what its button asked for. Move opens it for anything but being done."""
    if verb == "move":
        return bool(choices.verbs - {"done"})
    return verb in choices.verbs or (verb == "attack" and choices.needs_weapons)


async def _panel(context: Context, access: FireAccess, who: int, verb: Verb, news: str) -> Card:
    """A character's panel, under some news."""
    return panel(access.fire, who, await _choices_for(context, access, who, verb), context.user_words, news)


async def _choices_for(context: Context, access: FireAccess, who: int, verb: Verb) -> Choices:
    """Work out all that a character can do. On a large map it takes the worker."""
    return await context.services.work_out(context.caller, choices_for, access.scene, access.actor(who), verb)

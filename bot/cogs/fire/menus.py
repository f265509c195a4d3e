"""The players' buttons, and the private menu behind them: a whole turn without typing a command."""

from contextlib import suppress
from typing import cast

from bot import custom_ids as ids
from bot.cards.actions import action_text, secrets_text
from bot.cards.card import Card
from bot.cards.menus import turn_menu, who_menu
from bot.cards.refusal import refusal_card
from bot.cogs.fire.playing import show_action
from bot.games.fire.access import FireAccess
from bot.games.fire.changes import Played
from bot.games.fire.loading import open_fire
from bot.games.fire.menu_values import meaning_of, read_pick
from bot.games.fire.offers import Menus, menus_for
from bot.games.fire.readers.characters import read_done
from bot.games.fire.readers.moving import read_move
from bot.games.fire.requests import Request, request
from bot.games.fire.steps import play
from bot.interactions.context import Context
from bot.interactions.forms import chosen, filled_in, form, text_field
from bot.interactions.guard import Explained
from bot.interactions.routes import Route, Routes
from bot.wording import Words
from rules.fire.actions.breaking import Break
from rules.fire.actions.legal import why_nothing_to_offer
from rules.fire.actions.offer import Verb
from rules.fire.model.character import NOBODY, Character
from rules.fire.queries.places import is_at_hand
from rules.fire.queries.views import SeenScene
from rules.refusal import Refusal

routes = Routes()


async def _open_menu(context: Context, button: ids.Moment) -> None:
    """Answer a card's Move, Douse or Put myself out with its menu, or first ask for whom."""
    say = context.user_words
    verb = cast(Verb, button.route())
    access = await open_fire(context.services, context.caller, button)
    access.require_round_of(button.version)
    actors = access.actors_for(verb)
    if len(actors) > 1:
        await context.reply.send(who_menu(access.fire, verb, actors, say))
        return
    (who,) = actors
    menus = await _menus_for(context, access, who)
    if verb not in menus:
        raise why_nothing_to_offer(access.scene, access.actor(who), verb)
    await context.reply.send(turn_menu(access.fire, who, say, offers=menus, shown=verb))


routes += [
    Route(kind, _open_menu, "private") for kind in (ids.MoveButton, ids.DouseButton, ids.ExtinguishButton)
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


@routes.on(ids.ActionMenu, "update")
async def _action_chosen(context: Context, menu: ids.ActionMenu) -> None:
    value = chosen(context)
    meaning = meaning_of(value)
    pick = request(read_pick, who=menu.who, value=value)
    # A wall takes many blows, so the menu stays where it is.
    await _take(context, menu, menu.who, pick, meaning.verb, stay=isinstance(meaning.action, Break))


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


@routes.on(ids.OpenDoorsButton, "update")
async def _open_doors(context: Context, button: ids.OpenDoorsButton) -> None:
    move = request(read_move, who=button.who, to=button.to, carry=button.carry, open_doors=True)
    await _take(context, button, button.who, move, "move")


async def _switch(context: Context, moment: ids.Moment, who: int, verb: Verb) -> None:
    """Turn the private menu into a character's menu for a verb. Being done needs none, and is played at once."""
    if verb == "done":
        await _take(context, moment, who, request(read_done, who=who), verb)
        return
    access = await open_fire(context.services, context.caller, moment)
    await context.reply.update(await _menu(context, access, access.character_or_gm(who), [verb]))


async def _take(
    context: Context, moment: ids.Moment, who: int, asked: Request, verb: Verb, *, stay: bool = False
) -> None:
    """Play what was picked from the menu of a `verb`, and show what is left of the turn; or with `stay`, the same menu.

    After a refusal too the menu is drawn afresh, since only then can the same option be picked again.
    """
    message = context.interaction.message
    this_showing = f"{message and message.id}:{moment.version}"
    try:
        played = await play(context.services, context.caller, asked, moment, pick=this_showing)
    except Refusal as refusal:
        access = await open_fire(context.services, context.caller, moment)
        why = refusal_card(refusal, context.user_words).content
        card = await _menu(
            context, access, access.character_or_gm(who), ["extinguish", _menu_of(verb), "move"], why
        )
        raise Explained(refusal, card, update=True) from None

    access = await open_fire(context.services, context.caller, moment)
    card = Card(_news(played, context.user_words))
    still_there = who == NOBODY or who in access.fire.players
    if still_there and verb != "done" and not played.new_round and not access.scene.state.over:
        wanted: list[Verb] = ["extinguish", verb] if stay else _next_verbs(access, who, _menu_of(verb))
        with suppress(Refusal):  # the worker is busy, but the action stands and must be told
            card = await _menu(context, access, who, wanted, card.content)
    await context.reply.update(card)
    await show_action(context, played)


def _menu_of(verb: Verb) -> Verb:
    """The menu to come back to after a verb. Whoever has put themself out, or is done, comes back to the flames."""
    return "move" if verb == "move" else "douse"


def _next_verbs(access: FireAccess, who: int, verb: Verb) -> list[Verb]:
    """The menus worth showing after a verb, the best first: the other half of a turn comes before the same again."""
    if who == NOBODY or not access.anyone(who).waiting:
        return ["extinguish", verb]
    if verb == "douse":
        return ["extinguish", "move", "douse"]
    if _has_someone_to_rescue(access.scene, access.anyone(who)):
        return ["extinguish", "move"]
    return ["extinguish", "douse", "move"]


def _has_someone_to_rescue(scene: SeenScene, character: Character) -> bool:
    """Whether someone at hand must be woken or carried."""
    helpless = [other for other in scene.state.known if other.alive and other.helpless]
    return any(is_at_hand(scene, character, other) for other in helpless)


def _news(played: Played, say: Words) -> str:
    """Tell an action to whoever took it, with any secrets that they may know."""
    news = action_text(played.after_action.scene, played.events, say)
    if played.secrets:
        news += "\n" + secrets_text(played.secrets.scene, played.secrets.events, say)
    return news.strip()


async def _menu(context: Context, access: FireAccess, who: int, wanted: list[Verb], news: str = "") -> Card:
    """The menu of the first of the `wanted` verbs that has anything to offer. With none, and no news, it says why."""
    say = context.user_words
    menus = await _menus_for(context, access, who)
    shown = next((verb for verb in wanted if verb in menus), None)
    if shown is None and not news:
        news = refusal_card(why_nothing_to_offer(access.scene, access.actor(who), wanted[0]), say).content
    return turn_menu(access.fire, who, say, offers=menus, shown=shown, news=news)


async def _menus_for(context: Context, access: FireAccess, who: int) -> Menus:
    """Work out all that a character can do. On a large map it takes the worker."""
    return await context.services.work_out(context.caller, menus_for, access.scene, access.actor(who))

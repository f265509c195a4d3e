"""A player's private menu, which updates itself through the turn."""

from collections.abc import Mapping, Sequence

from bot import custom_ids as ids
from bot.cards.card import BUTTONS_ACROSS_A_PHONE, MOST_OPTIONS, Button, Card, Menu, Style
from bot.cards.characters import line_of
from bot.cards.phrases import with_storey
from bot.views import FireView
from bot.wording import Words, room_title
from bot.wording.places import spelled_out, storey_name, words_for
from rules.fire.actions.offer import Offer, Verb
from rules.fire.model.character import NOBODY
from rules.fire.model.grid import on_storey


def who_menu(fire: FireView, verb: Verb, actors: Sequence[int], say: Words) -> Card:
    """The choice of a character, in as many menus as it takes. NOBODY among these ids is the GM's own hand."""
    options = [(str(who), _name_to_pick(fire, who, say)) for who in actors]
    menus = [
        Menu(
            prompt=say("menu.who"),
            id=ids.CharacterMenu(fire.id, fire.version, verb, first),
            options=options[first : first + MOST_OPTIONS],
        )
        for first in range(0, len(options), MOST_OPTIONS)
    ]
    return Card(say("menu.who"), rows=menus)


def turn_menu(
    fire: FireView,
    who: int,
    say: Words,
    *,
    offers: Mapping[Verb, Mapping[str, Offer]],
    shown: Verb | None,
    news: str = "",
) -> Card:
    """A menu of the offers of the verb that is `shown`, with a button for each other verb that has any.

    Each offer is under the value that is posted for it. `news` replaces the character's line.
    """
    say = words_for(fire.scene.building, say)
    rows: list[Sequence[Button] | Menu] = []
    if shown:
        options = [(value, offer_label(offer, say)) for value, offer in offers[shown].items()]
        rows.append(Menu(say(f"menu.{shown}"), ids.ActionMenu(fire.id, fire.version, who), options))

    buttons = []
    if shown == "move":
        buttons.append(Button(say("menu.square"), ids.SquareButton(fire.id, fire.version, who)))
    for verb in offers:
        if verb != shown:
            style: Style = "primary" if verb == "done" else "secondary"
            buttons.append(
                Button(say(f"button.{verb}"), ids.TurnButton(fire.id, fire.version, who, verb), style)
            )
    for first in range(0, len(buttons), BUTTONS_ACROSS_A_PHONE):
        rows.append(buttons[first : first + BUTTONS_ACROSS_A_PHONE])

    if news:
        return Card(news, rows=rows)
    if who == NOBODY:
        return Card(f"**{say('the-gm')}**", rows=rows)
    return Card(line_of(fire.scene.character(who), fire.scene, say), rows=rows)


def offer_label(offer: Offer, say: Words) -> str:
    """An offer's line in a menu, such as `Carry Cook outside (2 rounds)`."""
    facts = dict(offer.facts)
    if "room" in facts:
        room = str(facts["room"])
        at = str(facts["at"])
        if say.has(f"to-room.{room}"):  # a built-in room has a whole phrase, as Russian declines its name
            return with_storey(say(f"to-room.{room}"), at, say)
        facts["room"] = with_storey(room_title(room, say), at, say)
    if "nearby" in facts:
        facts["at"] = _without_storey(str(facts["nearby"]))
    if "storey" in facts:
        facts["storey"] = storey_name(int(facts["storey"]), say)
    if "square" in facts:
        facts["square"] = spelled_out(str(facts["square"]), say)
    label = say(offer.label, **facts)
    return f"{label} ({say('count-rounds', rounds=offer.rounds)})" if offer.rounds > 1 else label


def _without_storey(place: str) -> str:
    """A square or an edge on the character's own storey, by its place on the grid alone."""
    return "|".join(on_storey(side, 0) for side in place.split("|"))


def _name_to_pick(fire: FireView, who: int, say: Words) -> str:
    """A character's name, marked if the round waits for them."""
    if who == NOBODY:
        return say("menu.nobody")
    character = fire.scene.character(who)
    return f"⏳ {character.name}" if character.waiting else character.name

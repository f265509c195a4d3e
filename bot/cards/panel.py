"""A player's private panel, which updates itself through the turn."""

from collections.abc import Sequence

from msgspec import Struct

from bot import custom_ids as ids
from bot.cards.card import MOST_OPTIONS, Attachment, Button, Card, Menu, Option, picture
from bot.cards.characters import line_of
from bot.cards.offers import offer_description, offer_label
from bot.cards.phrases import whereabouts
from bot.pictures.framing import framing_round
from bot.pictures.map import fire_map
from bot.pictures.news import News
from bot.views import FireView
from bot.wording import Words
from bot.wording.places import words_at
from bot.wording.text import plain, unmarked
from rules.fire.actions.offer import Offer, Verb
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import feet
from rules.fire.model.turns import MOVE_FEET, most_feet
from rules.fire.queries.views import SeenScene

Offers = dict[str, Offer]  # under the values that are posted for them


class Choices(Struct, frozen=True, kw_only=True):
    """All that a panel offers. The `likeliest` get buttons, and the other `places` and `deeds` a menu each."""

    likeliest: Offers
    places: Offers
    deeds: Offers
    verbs: frozenset[Verb]  # that have anything to offer
    needs_weapons: bool = False  # before any attack can be offered


def who_menu(fire: FireView, verb: Verb, actors: Sequence[int], say: Words) -> Card:
    """The choice of a character, in as many menus as it takes. NOBODY among these ids is the GM's own hand."""
    options = [Option(str(who), _name_to_pick(fire, who, say)) for who in actors]
    menus = [
        Menu(
            prompt=say("menu.who"),
            id=ids.CharacterMenu(fire.id, fire.version, verb, first),
            options=options[first : first + MOST_OPTIONS],
        )
        for first in range(0, len(options), MOST_OPTIONS)
    ]
    return Card(say("menu.who"), rows=menus)


def panel(fire: FireView, who: int, choices: Choices, say: Words, news: str = "") -> Card:
    """The panel of a character, or of the GM's own hand. Any `news` takes the place of the character's line."""
    say = words_at(fire.scene, say)
    scene = fire.scene
    # A button has no description of its own.
    lines = [
        f"**{plain(offer_label(offer, say))}**: {plain(offer_description(offer, scene, say))}"
        for offer in choices.likeliest.values()
    ]
    rows = _rows(fire, who, choices, say)
    if who == NOBODY:
        return Card(news or f"**{say('the-gm')}**", description="\n".join(lines), rows=rows)
    character = scene.character(who)
    return Card(
        news or line_of(character, scene, say),
        description="\n".join([*_turn_lines(character, scene, say), *lines]),
        files=[_own_storey(fire, character, say)],
        rows=rows,
    )


def _turn_lines(character: Character, scene: SeenScene, say: Words) -> list[str]:
    """What is left of a character's turn by the rules, and whether smoke may be hiding someone."""
    state = scene.state
    lines = [] if state.over or character.helpless else [_left_of_the_turn(character, say)]
    room = scene.building.room_of.get(character.at)
    if room and state.may_hide_people and room.squares[0] not in state.searched:
        lines.append(say("panel.smoke_hides"))
    return lines


def _left_of_the_turn(character: Character, say: Words) -> str:
    moved = feet(character.turn.steps)
    feet_left = most_feet(character) - moved
    if character.choking:
        return say("panel.spent" if moved else "panel.choking")
    if not character.turn.actions and moved <= MOVE_FEET:
        return say("panel.action_left", feet=str(MOVE_FEET - moved), running=str(feet_left))
    return say("panel.feet_left", feet=str(feet_left)) if feet_left > 0 else say("panel.spent")


def _own_storey(fire: FireView, character: Character, say: Words) -> Attachment:
    scene = fire.scene
    alt = say(
        "alt.panel", name=character.name, where=unmarked(whereabouts(character.at, scene.building, say))
    )
    return picture(
        "storey", alt, lambda: fire_map(scene, fire.art, framing_round(scene, character.at), say, News())
    )


def _rows(fire: FireView, who: int, choices: Choices, say: Words) -> list[Sequence[Button] | Menu]:
    """The likeliest things, the two menus, and the buttons that every turn has."""
    moment = fire.id, fire.version

    def options(offers: Offers) -> list[Option]:
        return [
            Option(value, offer_label(offer, say), offer_description(offer, fire.scene, say))
            for value, offer in offers.items()
        ]

    likeliest = [
        Button(
            offer_label(offer, say),
            ids.OfferButton(*moment, who, value),
            style="primary" if place == 0 and not offer.prospect.is_risky else "secondary",
            emoji="⚠️" if offer.prospect.is_risky else None,
        )
        for place, (value, offer) in enumerate(choices.likeliest.items())
    ]
    rows: list[Sequence[Button] | Menu] = [likeliest] if likeliest else []
    if choices.places:
        rows.append(Menu(say("menu.places"), ids.ActionMenu(*moment, who), options(choices.places)))
    if choices.deeds:
        rows.append(Menu(say("menu.deeds"), ids.DeedMenu(*moment, who), options(choices.deeds)))
    last_row = []
    if who != NOBODY and fire.scene.character(who).waiting and "done" in choices.verbs:
        last_row.append(Button(say("button.done"), ids.TurnButton(*moment, who, "done")))
    if "move" in choices.verbs:
        last_row.append(Button(say("menu.square"), ids.SquareButton(*moment, who)))
    if choices.needs_weapons:
        last_row.append(Button(say("weapons.button"), ids.WeaponsButton(*moment, who)))
    return [*rows, last_row] if last_row else rows


def _name_to_pick(fire: FireView, who: int, say: Words) -> str:
    """A character's name, marked if the round waits for them."""
    if who == NOBODY:
        return say("menu.nobody")
    character = fire.scene.character(who)
    return f"⏳ {character.name}" if character.waiting else character.name

"""A player's private menu, which updates itself through the turn."""

from collections.abc import Sequence

from bot import custom_ids as ids
from bot.cards.card import BUTTONS_ACROSS_A_PHONE, MOST_OPTIONS, Button, Card, Menu, Style
from bot.cards.characters import line_of
from bot.store.records import Fire
from bot.wording import Words
from bot.wording.places import about
from rules.fire import Character

_GMS_OWN_HAND = 0  # in place of a character's id


def who_menu(fire: Fire, verb: str, actors: Sequence[Character | None], say: Words) -> Card:
    """The choice of a character, in as many menus as it takes. None among them is the GM's own hand."""
    options = [_option_for(actor, say) for actor in actors]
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
    fire: Fire,
    actor: Character | None,
    options: Sequence[tuple[str, str]],
    verb: str,
    others: Sequence[str],
    say: Words,
    news: str = "",
) -> Card:
    """A menu of one verb's `options`, with buttons for the `others`. `news` replaces the character's line."""
    say = about(fire.scene.building, say)
    actor_id = actor.id if actor else _GMS_OWN_HAND

    buttons = []
    if verb == "move" and options:
        buttons.append(Button(say("menu.square"), ids.SquareButton(fire.id, fire.version, actor_id)))
    for other in others:
        style: Style = "primary" if other == "done" else "secondary"
        buttons.append(
            Button(say(f"button.{other}"), ids.TurnButton(fire.id, fire.version, actor_id, other), style)
        )

    rows: list[Sequence[Button] | Menu] = []
    if options:
        rows.append(Menu(say(f"menu.{verb}"), ids.ActionMenu(fire.id, fire.version, actor_id), options))
    for first in range(0, len(buttons), BUTTONS_ACROSS_A_PHONE):
        rows.append(buttons[first : first + BUTTONS_ACROSS_A_PHONE])

    if news:
        return Card(news, rows=rows)
    line = line_of(actor, fire.scene, say) if actor else f"**{say('the-gm')}**"
    return Card(line, rows=rows)


def _option_for(actor: Character | None, say: Words) -> tuple[str, str]:
    """The value and the label of one choice. Those whom the round waits for are marked."""
    if actor is None:
        return str(_GMS_OWN_HAND), say("menu.nobody")
    label = f"⏳ {actor.name}" if actor.waiting else actor.name
    return str(actor.id), label

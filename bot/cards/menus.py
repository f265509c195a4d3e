"""A player's private menu, which updates itself through the turn."""

from collections.abc import Sequence

from bot import custom_ids as ids
from bot.cards.card import MOST_OPTIONS, Button, Card, Menu
from bot.cards.characters import line_of
from bot.store.records import Fire
from bot.wording import Words
from bot.wording.places import about
from rules.fire import Character


def who_menu(fire: Fire, verb: str, actors: Sequence[Character | None], say: Words) -> Card:
    """The choice of a character. None among them is the GM's own hand."""
    names = [
        (str(it.id), f"{'⏳ ' * it.waiting}{it.name}") if it else ("0", say("menu.nobody")) for it in actors
    ]
    menus = [
        Menu(
            say("menu.who"),
            ids.CharacterMenu(fire.id, fire.version, verb, first),
            names[first : first + MOST_OPTIONS],
        )
        for first in range(0, len(names), MOST_OPTIONS)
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
    """The `options` of one verb, with buttons for the `others`. `news` takes the place of the character's line."""
    say = about(fire.scene.building, say)
    who = actor.id if actor else 0
    buttons = [
        Button(
            say(f"button.{other}"),
            ids.TurnButton(fire.id, fire.version, who, other),
            "primary" if other == "done" else "secondary",
        )
        for other in others
    ]
    if verb == "move" and options:
        buttons.insert(0, Button(say("menu.square"), ids.SquareButton(fire.id, fire.version, who)))
    menu = [Menu(say(f"menu.{verb}"), ids.ActionMenu(fire.id, fire.version, who), options)] if options else []
    line = news or (line_of(actor, fire.scene, say) if actor else f"**{say('the-gm')}**")
    return Card(line, rows=[*menu, *(buttons[first : first + 3] for first in range(0, len(buttons), 3))])

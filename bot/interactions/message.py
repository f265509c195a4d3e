"""A card as the arguments of a Discord message."""

from io import BytesIO
from typing import Any

import discord

from bot.cards.card import LONGEST_LABEL, Button, Card, Menu
from bot.games.services import Services
from bot.interactions.mentions import with_mentions
from bot.wording.text import clipped

_LONGEST_BUTTON = 80


class _File(discord.File):
    def close(self) -> None:
        """Close the buffer too. discord.py leaves it in a cycle, where it would wait for the garbage collector."""
        super().close()
        self.fp.close()


async def message_of(card: Card, services: Services, home_id: int) -> dict[str, Any]:
    """The arguments with which discord.py sends a card. Its pictures are drawn in a thread, in the home's turn."""
    card = with_mentions(card, services.mentions)
    contents = [await services.in_a_thread(home_id, file.make) for file in card.files]
    files = [
        _File(BytesIO(content), file.name, description=file.alt or None)
        for file, content in zip(card.files, contents, strict=True)
    ]
    message: dict[str, Any] = {"content": card.content, "embeds": _embeds(card), "files": files}
    if card.pings:
        users = [discord.Object(user_id) for user_id in card.pings]
        message["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if card.rows:
        message["view"] = _view(card)
    return message


def size_of(message: dict[str, Any]) -> int:
    """How many bytes a message's files hold."""
    return sum(len(file.fp.getvalue()) for file in message["files"])


def as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """The arguments that edit another message into this one, leaving none of its old files or buttons."""
    edit = {"view": None} | message
    edit["attachments"] = edit.pop("files")
    return edit


def _embeds(card: Card) -> list[discord.Embed]:
    """The card's embed, and one more for each further picture, since an embed shows only one."""
    if not (card.title or card.description or card.fields):
        return []
    embed = discord.Embed(title=card.title or None, description=card.description or None, colour=card.colour)
    for name, value in card.fields:
        embed.add_field(name=name, value=value, inline=False)
    if card.footer:
        embed.set_footer(text=card.footer)
    pictures = [file.name for file in card.files if file.alt]
    embeds = [embed, *(discord.Embed(colour=card.colour) for _ in pictures[1:])]
    for each, name in zip(embeds, pictures, strict=False):
        each.set_image(url=f"attachment://{name}")
    return embeds


def _view(card: Card) -> discord.ui.View:
    """The card's rows of buttons and menus."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(card.rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, row=number))
        else:
            for button in row:
                view.add_item(_button(button, row=number))
    # A stopped view is not kept in memory. Clicks are routed by their ids, so they work after a restart too.
    view.stop()
    return view


def _select(menu: Menu, *, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            value=option.value,
            label=clipped(option.label, LONGEST_LABEL),
            description=clipped(option.description, LONGEST_LABEL) or None,
        )
        for option in menu.options
    ]
    return discord.ui.Select(custom_id=str(menu.id), placeholder=menu.prompt, options=options, row=row)


def _button(button: Button, *, row: int) -> discord.ui.Button[discord.ui.View]:
    style = discord.ButtonStyle[button.style]
    return discord.ui.Button(
        label=clipped(button.label, _LONGEST_BUTTON),
        custom_id=str(button.id),
        style=style,
        emoji=button.emoji,
        row=row,
    )

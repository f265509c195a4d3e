"""A card as the arguments of a Discord message."""

from io import BytesIO
from typing import Any

import discord

from bot.cards.card import Card, Menu
from bot.games.services import Services
from bot.interactions.mentions import with_mentions
from bot.wording.text import clipped


class _File(discord.File):
    def close(self) -> None:
        """discord.py leaves the buffer in a cycle, where it would wait for the garbage collector."""
        super().close()
        self.fp.close()


async def message_of(card: Card, services: Services) -> dict[str, Any]:
    """Its pictures are drawn here, off the event loop."""
    card = with_mentions(card, services.mentions)
    contents = await services.in_a_thread(lambda: [file.make() for file in card.files]) if card.files else []
    files = [
        _File(BytesIO(content), file.name, description=file.alt or None)
        for file, content in zip(card.files, contents, strict=True)
    ]
    message: dict[str, Any] = {"content": card.content, "embeds": _embeds(card), "files": files}
    if card.pings:
        users = [discord.Object(user_id) for user_id in card.pings]
        message["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return message | {"view": _view(card)} if card.rows else message


def size_of(message: dict[str, Any]) -> int:
    """The bytes of its files."""
    return sum(len(file.fp.getvalue()) for file in message["files"])


def as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """The same message, in place of all that another holds."""
    return {"view": None} | {
        "attachments" if name == "files" else name: part for name, part in message.items()
    }


def _embeds(card: Card) -> list[discord.Embed]:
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
    view = discord.ui.View(timeout=None)
    for row, items in enumerate(card.rows):
        if isinstance(items, Menu):
            options = [
                discord.SelectOption(value=value, label=clipped(label, 100)) for value, label in items.options
            ]
            view.add_item(
                discord.ui.Select(custom_id=str(items.id), placeholder=items.prompt, options=options, row=row)
            )
            continue
        for button in items:
            style = discord.ButtonStyle[button.style]
            view.add_item(
                discord.ui.Button(
                    label=button.label, custom_id=str(button.id), style=style, emoji=button.emoji, row=row
                )
            )
    # A stopped view is not kept in memory. Clicks are routed by their ids, so they work after a restart too.
    view.stop()
    return view

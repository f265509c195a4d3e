"""/fire start: the building that was chosen, and the form for a pasted map."""

import asyncio
from functools import partial
from pathlib import PurePath
from typing import cast

import aiohttp
import discord
from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import Card
from bot.cards.fire import note_lines
from bot.cogs.channel_option import parent_of
from bot.cogs.fire.playing import answer_with_card
from bot.games.fire.starting import (
    MapFile,
    PastedMap,
    PlainRoom,
    Saved,
    Setup,
    Site,
    Started,
    require_free_channel,
    start,
)
from bot.interactions.context import Context
from bot.interactions.forms import LONGEST_TEXT, filled_in, form, refusal_with_text, text_field
from bot.interactions.routes import Routes
from bot.maps.builtin import SceneName
from bot.maps.reading import check_extension, check_file_size
from bot.parsing.measures import read_size
from bot.parsing.text import LONGEST_TITLE, read_name, tidy
from bot.wording.text import clipped
from rules.refusal import Refusal

routes = Routes()

_DEFAULT_SIZE = "12x10"
_DOWNLOAD_SECONDS = 60


async def start_and_show(
    context: Context,
    setup: Setup,
    *,
    scene: str | None,
    saved: str | None,
    file: discord.Attachment | None,
    floor: int | None,
    size: str | None,
    indoors: str | None,
    art: discord.Attachment | None,
) -> None:
    """Start the fire, or ask for the map that is to be pasted."""
    if sum(map(bool, (scene, saved, file or size))) > 1:
        raise Refusal("one-building")
    if floor is not None and file is None:
        raise Refusal("floor-needs-map")
    if indoors and file is None:
        raise Refusal("indoors-needs-map")
    if setup.people and (saved or file or size or scene == "custom"):
        raise Refusal("people-need-scene")
    if art:
        if scene == "custom":  # a form cannot carry a file
            raise Refusal("art-with-pasted-map")
        if not (scene or saved or file or size):
            raise Refusal("art-needs-map")
        check_file_size(art.size)
        setup = replace(setup, art=partial(_download, art))
    await require_free_channel(context.services, context.caller, setup.channel_id)
    if scene == "custom":
        await context.reply.show_form(_paste_form(context, setup))
        return
    site: Site
    if file:
        check_file_size(file.size)
        check_extension(file.filename)
        # Discord strips a file's name of Cyrillic and the like, and then gives the true one as its title.
        title = tidy((file.title or PurePath(file.filename).stem).replace("_", " "))
        squares = read_size(size) if size else None
        site = MapFile(
            title=title, download=partial(_download, file), floor=floor, indoors=indoors, size=squares
        )
    elif saved:
        site = Saved(saved)
    elif size or (setup.material and not scene and not setup.people):
        site = PlainRoom(size or _DEFAULT_SIZE)
    else:
        site = cast(SceneName, scene or "tavern")
    await _show(context, await start(context.services, context.caller, site, setup))


@routes.on(ids.PasteForm, lambda form: "private" if form.other_channel else "public")
async def _pasted(context: Context, form: ids.PasteForm) -> None:
    """Start a fire on the pasted map. If it is refused, the text comes back as a file, so that it is not lost."""
    given = filled_in(context)
    channel_id = form.other_channel or context.caller.origin.channel_id
    setup = Setup(
        channel_id=channel_id,
        parent_id=parent_of(context, channel_id),
        material=form.material,
        source=form.source,
        collapse=form.collapse,
        at=given.get("at") or None,
        name=given.get("name") or None,
    )
    try:
        started = await start(context.services, context.caller, PastedMap(given["map"]), setup)
    except Refusal as refusal:
        raise refusal_with_text(refusal, "map.txt", given["map"], context.user_words) from None
    await _show(context, started)


async def _show(context: Context, started: Started) -> None:
    """Post the first card, and tell the GM alone what the map's reader noted of its secrets."""
    await answer_with_card(context, started.fire, started.fire.language)
    if secrets := note_lines(started.secrets, context.user_words):
        await context.reply.send(Card("\n".join(secrets)), private=True)


def _paste_form(context: Context, setup: Setup) -> discord.ui.Modal:
    """The form for a text map. The command's other options travel in its id, or fill in its fields."""
    say = context.user_words
    elsewhere = None if setup.channel_id == context.caller.origin.channel_id else setup.channel_id
    name = read_name(setup.name, LONGEST_TITLE) if setup.name else ""
    return form(
        say("paste.title"),
        ids.PasteForm(elsewhere, setup.material, setup.source, setup.collapse),
        text_field(
            "map", say("paste.map"), hint=say("paste.legend"), longest=LONGEST_TEXT, required=True, tall=True
        ),
        text_field(
            "at",
            say("paste.at"),
            value=clipped(setup.at or "", LONGEST_TEXT),
            hint="C4",
            longest=LONGEST_TEXT,
        ),
        text_field("name", say("paste.name"), value=name, longest=LONGEST_TITLE),
    )


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("download-failed") from None

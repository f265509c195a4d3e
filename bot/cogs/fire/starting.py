"""/fire start: the building that was chosen, and the form for a pasted map."""

import asyncio
from collections.abc import Mapping
from functools import partial
from pathlib import PurePath
from typing import cast

import aiohttp
import discord
from msgspec.structs import astuple, replace

from bot import custom_ids as ids
from bot.cards.card import Attachment, Card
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
from bot.interactions.forms import LONGEST_TEXT, filled_in, form, keeping_answers, kept_answers, text_field
from bot.interactions.guard import Explained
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
_SHORT_ANSWERS = ("at", "name")
_FENCE = "```"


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
    """Start a fire on the pasted map. If it is refused, the text comes back, with a button to correct it."""
    given = filled_in(context)
    say = context.user_words
    labels = {key: say(f"paste.{key}") for key in _SHORT_ANSWERS}
    try:
        with keeping_answers(given, labels, ids.ReopenPaste(*astuple(form)), say):
            setup = _setup_of(context, form, given)
            started = await start(context.services, context.caller, PastedMap(given["map"]), setup)
    except Explained as refusal:
        # A map is too long for a field, and only a code block keeps its spaces.
        block = f"{_FENCE}\n{_without_fences(given['map'])}\n{_FENCE}"
        file = Attachment("map.txt", given["map"].encode)
        raise Explained(refusal, replace(refusal.card, description=block, files=[file])) from None
    await _show(context, started)


@routes.on(ids.ReopenPaste, "form")
async def _paste_again(context: Context, button: ids.ReopenPaste) -> None:
    """Show a refused map's form again, as it was typed."""
    message = context.interaction.message
    block = message.embeds[0].description if message and message.embeds else None
    setup = _setup_of(context, button, kept_answers(context, _SHORT_ANSWERS))
    await context.reply.show_form(_paste_form(context, setup, _without_fences(block or "")))


def _without_fences(text: str) -> str:
    """A text map without any lines that begin or end a code block, which its reader skips too."""
    return "\n".join(line for line in text.split("\n") if _FENCE not in line)


def _setup_of(context: Context, form: ids.PasteForm, given: Mapping[str, str]) -> Setup:
    """The options of a pasted map: those in its form's id, and those `given` in its fields."""
    channel_id = form.other_channel or context.caller.origin.channel_id
    return Setup(
        channel_id=channel_id,
        parent_id=parent_of(context, channel_id),
        material=form.material,
        source=form.source,
        collapse=form.collapse,
        at=given.get("at") or None,
        name=given.get("name") or None,
    )


async def _show(context: Context, started: Started) -> None:
    """Post the first card, and tell the GM alone what the map's reader noted of its secrets."""
    await answer_with_card(context, started.fire, started.fire.language)
    if secrets := note_lines(started.secrets, context.user_words):
        await context.reply.send(Card("\n".join(secrets)), private=True)


def _paste_form(context: Context, setup: Setup, text: str = "") -> discord.ui.Modal:
    """The form for a text map. The command's other options travel in its id, or fill in its fields."""
    say = context.user_words
    elsewhere = None if setup.channel_id == context.caller.origin.channel_id else setup.channel_id
    name = read_name(setup.name, LONGEST_TITLE) if setup.name else ""
    return form(
        say("paste.title"),
        ids.PasteForm(elsewhere, setup.material, setup.source, setup.collapse),
        text_field(
            "map",
            say("paste.map"),
            value=text,
            hint=say("paste.legend"),
            longest=LONGEST_TEXT,
            required=True,
            tall=True,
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

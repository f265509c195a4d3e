"""/log."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card, File
from bot.cogs.channel_option import ChannelOption, channel_to_read
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.parsing.text import within
from bot.store.records import Entry
from bot.store.retention import DAY
from bot.worker.jobs import log_files
from rules.refusal import Refusal

_DAYS = {"day": 1, "week": 7}


class Log(commands.Cog):
    @app_commands.command()
    @app_commands.choices(
        format=choices("log-format", ("markdown", "json")), span=choices("span", ("fire", *_DAYS, "all"))
    )
    @guarded("private")
    async def log(
        self,
        context: Context,
        format: str = "markdown",
        span: str | None = None,
        page: int = 1,
        channel: ChannelOption = None,
    ) -> None:
        say = context.user_words
        entries, pages = await _page(
            context, await channel_to_read(context, channel), span, within(page, "page", 1, 9999)
        )
        if not entries:
            raise Refusal("log-page", page=page, pages=pages) if pages else Refusal("log-empty")
        writing = context.services.worker.run_when_free(
            context.user_id, log_files, entries, format == "json", say.language, context.upload_limit
        )
        files = await context.patiently(writing)
        content = say("log.entries", count=len(entries))
        if pages > 1:
            content += " " + say(
                "log.page" if page < pages else "log.last_page", page=page, pages=pages, next=page + 1
            )
        for part, (ending, data) in enumerate(files, 1):
            file = File(f"log{f'-{part}' if len(files) > 1 else ''}.{ending}", data.__bytes__)
            await context.send(Card(content if part == 1 else say("log.part", part=part), files=[file]))


async def _page(context: Context, channel_id: int, span: str | None, page: int) -> tuple[list[Entry], int]:
    """With no span: from the start of the latest fire, or the last day if that goes further back."""
    journal, now = context.store.journal, int(context.services.clock())
    if span == "all":
        return await journal.page(channel_id, context.user_id, page)
    since = now - _DAYS.get(span or "day", 1) * DAY
    start = await journal.latest_start(channel_id) if span in (None, "fire") else None
    if span == "fire" and start is None:
        raise Refusal("log-empty")
    if start and (span == "fire" or start[1] < since):
        return await journal.page(channel_id, context.user_id, page, first_entry=start[0])
    return await journal.page(channel_id, context.user_id, page, since=since)

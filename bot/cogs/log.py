"""/log."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Attachment, Card
from bot.cogs.channel_option import ChannelOption, channel_to_read
from bot.games.log import SPANS, write_log
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.guard import guarded


class Log(commands.Cog):
    @app_commands.command()
    @app_commands.choices(format=choices("log-format", ("markdown", "json")), span=choices("span", SPANS))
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
        channel_id = await channel_to_read(context, channel)
        log = await write_log(
            context.services, context.caller, channel_id, span, page, as_data=format == "json"
        )
        content = say("log.entries", count=log.entries)
        if log.pages > 1:
            key = "log.page" if page < log.pages else "log.last_page"
            content += " " + say(key, page=page, pages=log.pages, next=page + 1)
        # A log that is too large for one upload comes in parts, a message for each.
        for part, (ending, data) in enumerate(log.files, start=1):
            stem = f"log-{part}" if len(log.files) > 1 else "log"
            file = Attachment(f"{stem}.{ending}", make=partial(bytes, data))
            await context.reply.send(Card(content if part == 1 else say("log.part", part=part), files=[file]))

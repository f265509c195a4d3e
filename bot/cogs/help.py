"""/help."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card, Menu
from bot.talk.call import Call
from bot.talk.commands import choices
from bot.talk.guard import guarded
from bot.talk.routes import Routes, chosen

routes = Routes()

TOPICS = ("start", "shooting", "fire", "characters", "maps", "typing", "privacy")


class Help(commands.Cog):
    @app_commands.command()
    @app_commands.choices(topic=choices("topic", TOPICS))
    @guarded("private")
    async def help(self, call: Call, topic: str = "start") -> None:
        await _explain(call, topic)


@routes.on("help", "private")
async def topic_chosen(call: Call) -> None:
    await _explain(call, chosen(call))


async def _explain(call: Call, topic: str) -> None:
    say = call.reader
    menu = Menu(
        say("more-help"), "help", [(other, say(f"topic.{other}")) for other in TOPICS if other != topic]
    )
    await call.send(Card(f"📖 {say(f'topic.{topic}')}", description=say(f"help-{topic}"), rows=[menu]))

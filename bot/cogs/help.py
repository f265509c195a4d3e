"""/help."""

from discord import app_commands
from discord.ext import commands

from bot import custom_ids as ids
from bot.cards.card import Card, Menu, Option
from bot.interactions.commands import choices
from bot.interactions.context import Context
from bot.interactions.forms import chosen
from bot.interactions.guard import guarded
from bot.interactions.routes import Routes

routes = Routes()

TOPICS = ("start", "shooting", "fire", "characters", "encounter", "maps", "typing", "privacy")


class Help(commands.Cog):
    @app_commands.command()
    @app_commands.choices(topic=choices("topic", TOPICS))
    @guarded("instant")
    async def help(self, context: Context, topic: str = "start") -> None:
        await _explain(context, topic)


@routes.on(ids.HelpMenu, "instant", for_readers=True)
async def _topic_chosen(context: Context, _: ids.HelpMenu) -> None:
    await _explain(context, chosen(context))


async def _explain(context: Context, topic: str) -> None:
    """Answer with a topic's help, over a menu of the other topics."""
    say = context.user_words
    others = [Option(other, say(f"topic.{other}")) for other in TOPICS if other != topic]
    menu = Menu(say("more-help"), ids.HelpMenu(), options=others)
    heading = say(f"topic.{topic}")
    await context.reply.send(Card(f"📖 {heading}", description=say(f"help-{topic}"), rows=[menu]))

"""/forget."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Button, Card, route
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.interactions.routes import Routes
from rules.refusal import Refusal

routes = Routes()

# After this a slip of the thumb on an old message deletes nothing.
_ASKING_SECONDS = 10 * 60


class Forget(commands.Cog):
    @app_commands.command()
    @guarded("private")
    async def forget(self, context: Context) -> None:
        say, now = context.user_words, int(context.services.clock())
        whose = ["me", "server"] if context.manages_server else ["me"]
        buttons = [Button(say(f"forget.{it}_button"), route("forget", it, now), "danger") for it in whose]
        description = "\n\n".join(say(f"forget.{it}") for it in whose)
        await context.send(Card(say("forget.ask"), description=description, rows=[buttons]))


@routes.on("forget", "private")
async def confirmed(context: Context, whose: str, asked_at: str) -> None:
    if context.services.clock() - int(asked_at) > _ASKING_SECONDS:
        raise Refusal("ask-again")
    if whose == "me":
        await context.store.retention.user(context.user_id)
    elif context.manages_server:
        await context.store.retention.server(context.home_id)
    else:
        raise Refusal("not-manager")
    await context.send(Card(context.user_words(f"forget.{whose}_done")))

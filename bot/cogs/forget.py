"""/forget."""

from discord import app_commands
from discord.ext import commands

from bot import custom_ids as ids
from bot.cards.card import Button, Card
from bot.games.forget import forget
from bot.interactions.context import Context
from bot.interactions.guard import guarded
from bot.interactions.routes import Routes

routes = Routes()


class Forget(commands.Cog):
    @app_commands.command()
    @guarded("instant")
    async def forget(self, context: Context) -> None:
        say, now = context.user_words, context.caller.origin.made_at
        answers = [ids.Forget("me", now), *[ids.Forget("server", now)] * context.caller.manages_server]
        buttons = [Button(say(f"forget.{it.whose}_button"), it, "danger") for it in answers]
        description = "\n\n".join(say(f"forget.{it.whose}") for it in answers)
        await context.reply.send(Card(say("forget.ask"), description=description, rows=[buttons]))


@routes.on(ids.Forget, "private")
async def _confirmed(context: Context, button: ids.Forget) -> None:
    await forget(context.services, context.caller, button)
    await context.reply.send(Card(context.user_words(f"forget.{button.whose}_done")))

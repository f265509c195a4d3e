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


class ForgetCommand(commands.Cog):
    @app_commands.command()
    @guarded("instant")
    async def forget(self, context: Context) -> None:
        say = context.user_words
        now = context.caller.origin.made_at
        answers = [ids.Forget("me", asked_at=now)]
        if context.caller.manages_server:
            answers.append(ids.Forget("server", asked_at=now))
        buttons = [Button(say(f"forget.{answer.whose}_button"), answer, "danger") for answer in answers]
        description = "\n\n".join(say(f"forget.{answer.whose}") for answer in answers)
        await context.reply.send(Card(say("forget.ask"), description=description, rows=[buttons]))


@routes.on(ids.Forget, "private", for_readers=True)
async def _confirmed(context: Context, button: ids.Forget) -> None:
    await forget(context.services, context.caller, button)
    await context.reply.send(Card(context.user_words(f"forget.{button.whose}_done")))

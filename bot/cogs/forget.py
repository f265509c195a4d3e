"""/forget."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Button, Card, route
from bot.talk.call import Call
from bot.talk.guard import guarded
from bot.talk.routes import Routes
from rules.refusal import Refusal

routes = Routes()

# After this a slip of the thumb on an old message deletes nothing.
_ASKING_SECONDS = 10 * 60


class Forget(commands.Cog):
    @app_commands.command()
    @guarded("private")
    async def forget(self, call: Call) -> None:
        say, now = call.reader, int(call.house.clock())
        whose = ["me", "server"] if call.manages_server else ["me"]
        buttons = [Button(say(f"forget.{it}_button"), route("forget", it, now), "danger") for it in whose]
        description = "\n\n".join(say(f"forget.{it}") for it in whose)
        await call.send(Card(say("forget.ask"), description=description, rows=[buttons]))


@routes.on("forget", "private")
async def confirmed(call: Call, whose: str, asked_at: str) -> None:
    if call.house.clock() - int(asked_at) > _ASKING_SECONDS:
        raise Refusal("ask-again")
    if whose == "me":
        await call.store.forgetting.user(call.user_id)
    elif call.manages_server:
        await call.store.forgetting.server(call.home_id)
    else:
        raise Refusal("not-manager")
    await call.send(Card(call.reader(f"forget.{whose}_done")))

"""Games on what version 1 really wrote, and its buttons, menus and forms as it posted them."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from discord import ComponentType, InteractionType, MessageFlags
from simcord.backend import serializers
from simcord.components import walk_components
from simcord.results import ResponseMessage

from tests.driver import open_game

V1 = Path(__file__).parent / "fixtures" / "v1"
SECOND = V1 / "second"
RECORD = json.loads((SECOND / "posted.json").read_bytes())
POSTED = {post["label"]: post for post in RECORD["posted"] if post["label"]}


@asynccontextmanager
async def open_released(fixtures, folder):
    """A copy of a frozen database, with the same people back in the same channels."""
    shutil.copy(fixtures / "strayfire.sqlite", folder / "old.db")
    async with open_game(f"sqlite:///{folder / 'old.db'}") as game:
        table = game.table
        game.channels = {"table": table.channel, "side": table.guild.create_text_channel("side")}
        game.users = dict(zip(("gm", "boris", "anna"), (table.gm, *table.players), strict=True))
        present = {"server": table.guild} | game.channels | game.users
        assert {name: it.id for name, it in present.items()} == RECORD["ids"]
        for _ in range(1000):  # past the ids of the interactions that are stored
            table.env.backend.snowflake()
        yield game


def controls(components):
    """The buttons and menus of a message."""
    return [part for part in walk_components(components) if "custom_id" in part]


def control(post, route):
    """The one button or menu of a post whose id begins so."""
    (found,) = (it for it in controls(post["components"]) if f"{it['custom_id']}:".startswith(f"{route}:"))
    return found


async def press(game, post, route, value=None, user=None):
    """Click a recorded button, or pick `value` from a recorded menu."""
    actor, message = game.users[user or post["user"]], ResponseMessage(game.table.env, _put_back(game, post))
    custom_id = control(post, route)["custom_id"]
    if value is None:
        return game.checked(await actor.click(message, custom_id=custom_id))
    return game.checked(await actor.select(message, [value], custom_id=custom_id))


async def submit(game, post, opened_from=None, **answers):
    """Send a recorded form, with an answer for each of its fields."""
    assert list(answers) == [row["component"]["custom_id"] for row in post["form"]["components"]]
    fields = [
        {"type": ComponentType.text_input.value, "custom_id": key, "value": value}
        for key, value in answers.items()
    ]
    data = {
        "custom_id": post["form"]["custom_id"],
        "components": [{"type": ComponentType.label.value, "component": field} for field in fields],
    }
    source = {}
    if opened_from:
        message = _put_back(game, opened_from)
        payload = serializers.message_payload(game.table.env.backend, message)
        source = {"extra": {"message": dict(payload)}, "source_message_id": message.id}
    actor, channel = game.users[post["user"]], game.channels[post["channel"]]
    return game.checked(
        await actor._dispatch_interaction(InteractionType.modal_submit.value, channel, data, **source)
    )


def _put_back(game, post):
    """The recorded message, as the answer to its user's command."""
    backend = game.table.env.backend
    user = serializers.user_payload(backend.get_user(game.users[post["user"]].id))
    command = {"id": str(backend.snowflake()), "type": 2, "user": user, "authorizing_integration_owners": {}}
    return backend.create_message(
        game.channels[post["channel"]].id,
        backend.bot_user.id,
        post["step"],
        components=post["components"],
        flags=MessageFlags(ephemeral=post["private"]).value,
        interaction_metadata=command,
    )

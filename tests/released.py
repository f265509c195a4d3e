"""Games on what released versions really wrote, and their buttons, menus and forms as they posted them."""

import json
import lzma
from contextlib import asynccontextmanager
from functools import cache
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
V2 = V1.parent / "v2"
USERS = ("gm", "boris", "anna")


@cache
def frozen_bytes(file):
    """The content of a fixture. One that is kept as `<name>.xz` is asked for as `<name>`."""
    if file.exists():
        return file.read_bytes()
    return lzma.decompress(file.with_name(f"{file.name}.xz").read_bytes())


def frozen(file):
    """The value in a JSON fixture."""
    return json.loads(frozen_bytes(file))


def seat(game, channel_names=()):
    """Give a game its `users` and `channels` by name, making these channels beside `table`."""
    table = game.table
    game.users = dict(zip(USERS, (table.gm, *table.players), strict=True))
    game.channels = {"table": table.channel}
    for name in channel_names:
        game.channels[name] = table.guild.create_text_channel(name)


@asynccontextmanager
async def open_released(fixtures, folder):
    """A copy of a frozen database, with the same people back in the same channels."""
    ids = frozen(V2 / "posted.json")["ids"] if fixtures == V2 else RECORD["ids"]
    (folder / "old.db").write_bytes(frozen_bytes(fixtures / "strayfire.sqlite"))
    async with open_game(f"sqlite:///{folder / 'old.db'}") as game:
        seat(game, [name for name in ids if name not in ("server", "table", *USERS)])
        present = {"server": game.table.guild} | game.channels | game.users
        assert {name: holder.id for name, holder in present.items()} == ids
        game.table.env.backend.advance_clock(60)  # past the ids of the interactions that are stored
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
    fields = [_filled(row["component"], answers) for row in post["form"]["components"]]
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


def _filled(field, answers):
    """A form's text box or menu, as Discord sends it back."""
    answer = answers[field["custom_id"]]
    content = {"values": [answer]} if "options" in field else {"value": answer}
    return {"type": field["type"], "custom_id": field["custom_id"]} | content


def _put_back(game, post):
    """The recorded message, as the answer to its user's command."""
    backend = game.table.env.backend
    user = serializers.user_payload(backend.get_user(game.users[post["user"]].id))
    command = {"id": str(backend.snowflake()), "type": 2, "user": user, "authorizing_integration_owners": {}}
    message = backend.create_message(
        game.channels[post["channel"]].id,
        backend.bot_user.id,
        post["step"],
        components=post["components"],
        flags=MessageFlags(ephemeral=post["private"]).value,
        interaction_metadata=command,
    )
    game.table.messages.catch_up()  # so that a later edit is seen as one
    return message

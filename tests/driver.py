"""The one driver of the simulator. Every reply is held to Discord's limits, and no error may be logged."""

import asyncio
import logging
from contextlib import asynccontextmanager
from functools import partial
from io import BytesIO

import discord
from PIL import Image
from simcord.components import walk_components

from bot.games.services import Services
from bot.practice.script import Script, messages_of
from bot.practice.table import open_table
from bot.practice.trial import Errors, card_text
from bot.store.address import read_address
from bot.store.database import Database
from bot.store.schema import migrate
from bot.store.store import Store

_UPLOAD_LIMIT = 10 * 2**20
_empty_database = bytearray()


class Reply:
    """What came back for a step. The attributes are of its first message; `text` is all of them, as read."""

    def __init__(self, table, result):
        self.result, self.form, self.messages = result, result.modal, messages_of(result)
        self.message = self.messages[0] if self.messages else None
        self.text = "\n".join(line for message in self.messages for line in card_text(message))
        self.files = {
            it.filename: table.content_of(it) for message in self.messages for it in message.attachments
        }
        if self.message:
            self.content, self.private = self.message.content, self.message.ephemeral
            self.buttons = [
                part["label"] for part in walk_components(self.message.components) if "label" in part
            ]

    @property
    def refused(self):
        return self.private and self.content.startswith("⚠️")

    @property
    def markdown(self):
        embeds = [embed for message in self.messages for embed in message.embeds]
        parts = [
            part
            for embed in embeds
            for part in (embed.title, embed.description, *(field.value for field in embed.fields))
        ]
        return "\n".join([*(message.content for message in self.messages), *filter(None, parts)])


class Game:
    """`await game.gm("/fire start")`, `await game.boris("click Join")`: steps as `strayfire try` takes them."""

    def __init__(self, table, url, clock, errors):
        self.table, self.url, self.clock, self.errors = table, url, clock, errors
        self.script = Script(table)
        self.gm = partial(self.step, table.gm)
        self.boris, self.anna = (partial(self.step, player) for player in table.players)

    @property
    def store(self):
        return self.table.services.store

    def newcomer(self, name, **how):
        member = self.table.guild.add_member(self.table.env.create_user(name), **how)
        return partial(self.step, member)

    async def thread(self):
        env = self.table.env
        await env.bot.get_channel(self.table.channel.id).create_thread(
            name="aside", type=discord.ChannelType.public_thread
        )
        await env.settle()
        return self.table.channel.threads[-1]

    async def step(self, actor, step, channel=None):
        return self.checked(await self.script.take(step, actor, channel))

    async def click(self, actor, reply, label):
        """On a particular card, however old."""
        return self.checked(await actor.click(reply.message, label=label))

    def checked(self, result):
        assert not self.errors.seen, self.errors.seen[0]
        assert result.acknowledged and (result.modal or messages_of(result)), (
            "the interaction was not answered"
        )
        reply = Reply(self.table, result)
        for message in reply.messages:
            assert message.content
            assert sum(map(_utf16_length, message.embeds)) <= 6000
            for attachment in message.attachments:
                assert attachment.size <= _UPLOAD_LIMIT
                if attachment.filename.endswith((".jpg", ".gif")):
                    assert 0 < len(attachment.description) <= 1024
                    Image.open(BytesIO(self.table.content_of(attachment))).load()
        return reply

    async def fire(self, channel=None):
        return await self.store.fires.live_in((channel or self.table.channel).id)

    async def character(self, name):
        return next(
            character for character in (await self.fire()).scene.state.characters if character.name == name
        )

    async def refuses(self, who, step, *words):
        """The step gets a private refusal with these words in it, and changes nothing."""
        before = await self.fire(), await self.log_length()
        reply = await who(step)
        assert reply.refused and all(word in reply.text for word in words), reply.text
        assert (await self.fire(), await self.log_length()) == before
        return reply

    async def log_length(self):
        return len((await self.store.journal.page(self.table.channel.id, self.table.gm.id, 1))[0])

    async def restart(self):
        await self.table.restart(
            Services(Store(read_address(self.url)), seed=99, clock=self.clock, flood_control=False)
        )


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


@asynccontextmanager
async def open_game(url, language="en", seed=1, flood_control=False):
    clock, errors = Clock(), Errors()
    await lay_empty_database(read_address(url))
    services = Services(Store(read_address(url)), seed=seed, clock=clock, flood_control=flood_control)
    opened, done = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def hold():
        # The simulator must be left in the task that entered it, and pytest ends a fixture in another.
        async with open_table(language, services=services) as table:
            opened.set_result(table)
            await done.wait()

    logging.getLogger().addHandler(errors)
    holder = asyncio.create_task(hold())
    try:
        await asyncio.wait([opened, holder], return_when=asyncio.FIRST_COMPLETED)
        yield Game(opened.result(), url, clock, errors)
    finally:
        done.set()
        logging.getLogger().removeHandler(errors)
        await holder
    assert not errors.seen, errors.seen[0]


async def lay_empty_database(address):
    """Only the first new SQLite file is migrated. The others are copies of it."""
    if address.file is None or address.file.exists():
        return
    if not _empty_database:
        database = Database(address)
        await migrate(database)
        await database.close()
        _empty_database.extend(address.file.read_bytes())
    address.file.write_bytes(_empty_database)


def _utf16_length(embed):
    texts = [
        embed.title,
        embed.description,
        embed.footer.text,
        *(text for field in embed.fields for text in (field.name, field.value)),
    ]
    return sum(len(text.encode("utf-16-le")) // 2 for text in texts if text)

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
from bot.practice.markdown import commands_as_code
from bot.practice.script import Script
from bot.practice.table import open_table
from bot.practice.trial import Errors, card_text
from bot.store.address import read_address
from bot.store.database import Database
from bot.store.schema import migrate
from bot.store.store import Store
from bot.wording import words

_UPLOAD_LIMIT = 10 * 2**20
_empty_database = bytearray()


class Shown:
    """Some messages, read at one moment. `text`, `markdown` and `files` are of them all, the rest of the first."""

    def __init__(self, table, messages):
        self.messages, self.message = messages, messages[0] if messages else None
        self.text = "\n".join(map(partial(_text, table), messages))
        self.files = {
            it.filename: table.content_at(it.url) for message in messages for it in message.attachments
        }
        self.content, self.private, self.buttons = "", False, []
        if self.message:
            self.content = commands_as_code(self.message.content, _reader(table, self.message))
            self.private = self.message.ephemeral
            self.buttons = [
                part["label"] for part in walk_components(self.message.components) if "label" in part
            ]
        self.refused = self.private and self.content.startswith("⚠️")
        parts = [
            part
            for message in messages
            for embed in message.embeds
            for part in (embed.title, embed.description, *(field.value for field in embed.fields))
        ]
        self.markdown = "\n".join([*(message.content for message in messages), *filter(None, parts)])
        if self.message:
            self.markdown = commands_as_code(self.markdown, _reader(table, self.message))


class Reply(Shown):
    """A step's answer, which may be a menu that updated itself, or no message at all.

    `edited` has the text of each public message that the step edited; `shown` is all that it showed or edited.
    """

    def __init__(self, table, result, outcome):
        super().__init__(table, outcome.answer)
        self.result, self.form = result, result.modal
        self.edited = [_text(table, message) for message in outcome.edited if not message.ephemeral]
        self.shown = "\n".join(map(partial(_text, table), outcome.answer + outcome.edited + outcome.posted))


class Game:
    """`await game.gm("/fire start")`, `await game.boris("click Join")`: steps as `strayfire try` takes them."""

    def __init__(self, table, url, clock, errors):
        self.table, self.url, self.clock, self.errors = table, url, clock, errors
        self.script = Script(table)
        self.gm = partial(self.step, table.gm)
        self.boris, self.anna = self.player(1), self.player(2)

    @property
    def store(self):
        return self.table.services.store

    def player(self, number):
        return partial(self.step, self.table.player(number))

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
        outcome = self.table.messages.effects_of(result)
        assert result.acknowledged and (result.modal or outcome.answer or outcome.edited or outcome.posted), (
            "the interaction was not answered"
        )
        for message in outcome.answer + outcome.edited + outcome.posted:
            assert message.content
            assert sum(map(_utf16_length, message.embeds)) <= 6000
            for attachment in message.attachments:
                assert attachment.size <= _UPLOAD_LIMIT
                if attachment.filename.endswith((".jpg", ".gif")):
                    assert 0 < len(attachment.description) <= 1024
                    Image.open(BytesIO(self.table.content_at(attachment.url))).load()
        return Reply(self.table, result, outcome)

    def public_messages(self, channel=None):
        """As they are now, oldest first."""
        return [Shown(self.table, [message]) for message in self._public(channel)]

    def card(self, channel=None):
        """The latest round card, as it is now."""
        cards = (
            message
            for message in reversed(self._public(channel))
            if any(it.filename == "fire.jpg" for it in message.attachments)
        )
        card = next(cards, None)
        assert card, "the channel has no round card"
        return Shown(self.table, [card])

    def pings(self):
        """A user's id for each ping so far, in order."""
        return list(self.table.messages.pinged)

    def _public(self, channel):
        channel_id = (channel or self.table.channel).id
        return [it for it in self.table.messages.seen_by(None) if it.channel_id == channel_id]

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
        self.table.messages.catch_up()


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


def _text(table, message):
    return "\n".join(card_text(message, _reader(table, message)))


def _reader(table, message):
    """The language of whoever the message answers."""
    user = (message._message.interaction_metadata or {}).get("user") or {}
    return words(table.languages.get(int(user.get("id", 0)), table.language))


def _utf16_length(embed):
    texts = [
        embed.title,
        embed.description,
        embed.footer.text,
        *(text for field in embed.fields for text in (field.name, field.value)),
    ]
    return sum(len(text.encode("utf-16-le")) // 2 for text in texts if text)

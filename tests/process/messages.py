"""The stand-in's messages, and the ways in which Discord refuses a request."""

import asyncio
from typing import NamedTuple

APPLICATION = 1000
BOT = {"id": str(APPLICATION), "username": "Strayfire", "discriminator": "0", "avatar": None, "bot": True}
PRIVATE = 64
LOADING = 128


class Fault(NamedTuple):
    status: int
    code: int = 0
    retry_after: float | None = None
    is_global: bool = False
    after_effect: bool = False  # the request is carried out, and only its answer is lost


SERVER_ERROR = Fault(500)
UNAVAILABLE = Fault(503)
ANSWER_LOST = Fault(503, after_effect=True)
TOKEN_EXPIRED = Fault(401, 50027)
ENTRY_POINT_MISSING = Fault(400, 50240)
UNKNOWN_INTERACTION = Fault(404, 10062)
UNKNOWN_WEBHOOK = Fault(404, 10015)
UNKNOWN_MESSAGE = Fault(404, 10008)
ALREADY_ACKNOWLEDGED = Fault(400, 40060)
FORBIDDEN = Fault(403, 50001)
TOO_MANY_OLD_EDITS = Fault(400, 30046)
SHORT_LIMIT = Fault(429, retry_after=0.2)
GLOBAL_LIMIT = Fault(429, retry_after=0.5, is_global=True)
LONG_LIMIT = Fault(429, retry_after=600)


class Delay:
    """In place of a fault: the request is carried out, but only once it is `released`."""

    def __init__(self):
        self.reached, self.released = asyncio.Event(), asyncio.Event()


class Hold(Delay):
    """Keeps back every message of an interaction, or those `saying` something, until it is `released`.

    A `Delay` stops one request, and the bot soon goes round it by deferring. Here the defer is let through,
    and the message is held again, so the bot waits however slow the machine is.
    """

    def __init__(self, saying=""):
        super().__init__()
        self._saying = saying

    async def keep(self, body):
        message = Message(0, 0, body)
        is_defer = not message.content
        if not is_defer and self._saying in message.content:
            self.reached.set()
            await self.released.wait()


class Message:
    """As it now stands. Of a file, only its name is kept."""

    def __init__(self, number, channel, body):
        self.id, self.channel, self.private = number, channel, bool(body.get("flags", 0) & PRIVATE)
        self.parts = {"content": "", "embeds": [], "components": [], "attachments": []}
        self.is_follow_up = False
        self.token = None  # of the interaction that posted it
        self.change(body)
        allowed = (body.get("allowed_mentions") or {}).get("users", ())
        self.pings = [int(user) for user in allowed if f"<@{user}>" in self.content and not self.private]

    def change(self, body):
        """What an edit does not name stays as it was."""
        self.parts = {name: body.get(name, old) or type(old)() for name, old in self.parts.items()}

    @property
    def content(self):
        return self.parts["content"]

    @property
    def text(self):
        texts = [self.content]
        for embed in self.parts["embeds"]:
            texts += [embed.get("description", ""), *(field["value"] for field in embed.get("fields", ()))]
        return "\n".join(texts)

    @property
    def is_card(self):
        return any(file.get("filename") == "fire.jpg" for file in self.parts["attachments"])

    @property
    def controls(self):
        return [part for row in self.parts["components"] for part in row["components"]]

    def payload(self):
        return self.parts | {
            "id": str(self.id), "channel_id": str(self.channel), "type": 0, "author": BOT,
            "flags": PRIVATE * self.private + LOADING * (not self.content), "attachments": [],
            "pinned": False, "tts": False, "mention_everyone": False, "edited_timestamp": None,
        }  # fmt: skip

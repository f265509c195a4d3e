"""As much of Discord's API and gateway as a bot needs, on loopback, with faults to order."""

import asyncio
import json
import time
from collections import Counter, defaultdict, deque
from copy import copy
from itertools import count

from aiohttp import WSMsgType, web

from tests.process import messages
from tests.process.messages import APPLICATION, BOT, Message

TOKEN = "c3RhbmQtaW4.secret.token"
SERVER = 1 << 22  # on shard 1 of 2
_PACKET = 1500
_DISCORD_EPOCH = 1_420_070_400
_MANAGE_SERVER = 1 << 5
_SEND_MESSAGES = 1 << 11
_ALL_THAT_THE_BOT_ASKS = 1 << 10 | _SEND_MESSAGES | 1 << 14 | 1 << 15


def _json(body, status=200, **headers):
    # discord.py takes JSON only with this very content type.
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


class Interaction:
    """One that was sent, and what has come back for it: each message or update as it arrived, or a form."""

    def __init__(self, payload, source=None):
        self.payload, self.source, self.original = payload, source, None
        self.sent_at, self.acknowledged_at, self.answered_at = time.perf_counter(), None, None
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()
        self.messages, self.form, self.faults, self.deferred = [], None, deque(), False
        self.picture_bytes = 0
        self.hold = None
        self.expired = False
        self.uploaded = b""  # the whole of every request that was made for it

    @property
    def channel(self):
        return int(self.payload["channel"]["id"])

    async def reply(self):
        await asyncio.wait_for(self.answered.wait(), 60)
        return self.messages[0]

    def take(self, message):
        if message.content != "…":  # what a public placeholder shows just before it is deleted
            self.messages.append(copy(message))
            self.answered_at = self.answered_at or time.perf_counter()
            self.answered.set()


class StandIn:
    """`edit_faults` and `edits` are by channel: how its next edits fail, and how many were carried out.
    Faults under a message's id are for that message alone.
    `uplink` is the bytes a second that all requests share. With a `deadline`, a later first response is refused.
    """

    def __init__(self):
        self.interactions, self.sockets, self.syncs, self.resumes = {}, [], [], 0
        self.changed, self.files = asyncio.Condition(), {}
        self.messages, self.edit_faults, self.edits = defaultdict(dict), defaultdict(deque), Counter()
        self.edit_seconds, self.players = 0, set()
        self.uplink, self.deadline, self._wire = None, None, asyncio.Lock()
        self._ids = self._snowflakes()
        self._sequence = count(1)
        self.keeps_uploads = False
        self.clock_error = 0  # the seconds by which Discord's clock is ahead of the bot's
        self.shut_channels = set()  # where the bot has no permission at all
        self.readers = set()  # users who may not write
        self.post_faults = defaultdict(deque)  # how a channel's next ordinary messages fail
        self.gateway_faults = deque()  # "503", or "close" before the greeting, for the next connections
        self.entry_points = []  # commands that a sync must keep
        self.rejections = 0  # of requests, for want of a permission
        self._nonces = {}

    def _snowflakes(self):
        """Ids that hold the time, and only ever rise."""
        last = 0
        while True:
            milliseconds = int((time.time() + self.clock_error - _DISCORD_EPOCH) * 1000)
            last = max(last + 1, milliseconds << 22)
            yield last

    async def __aenter__(self):
        app = web.Application(client_max_size=2**26, middlewares=[self._notify])
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{name}", self._file)
        app.router.add_get("/api/users/@me", self._me)
        app.router.add_get("/api/oauth2/applications/@me", self._application)
        app.router.add_put("/api/applications/{id}/commands", self._sync)
        app.router.add_get("/api/applications/{id}/commands", self._commands)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_post("/api/webhooks/{id}/{token}", self._webhook)
        app.router.add_route("*", "/api/webhooks/{id}/{token}/messages/{message}", self._webhook)
        app.router.add_post("/api/channels/{channel}/messages", self._post)
        app.router.add_patch("/api/channels/{channel}/messages/{message}", self._edit)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def settings(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{self.address}/api",
            "DISCORD_GATEWAY_URL": f"ws://{self.address}/gateway",
        }

    async def until(self, condition):
        async with self.changed:
            await asyncio.wait_for(self.changed.wait_for(condition), 60)

    def public(self, channel=1):
        """The channel's public messages as they now stand, oldest first."""
        return [message for message in self.messages[channel].values() if not message.private]

    def cards(self, channel=1):
        return [message for message in self.public(channel) if message.is_card]

    def delete(self, message):
        del self.messages[message.channel][message.id]

    def command(self, command, /, channel=1, user=1, **options):
        top, _, sub = command.partition(" ")
        given, attachments = [], {}
        for name, value in options.items():
            kind = {str: 3, int: 4, bool: 5, bytes: 11}[type(value)]
            if isinstance(value, bytes):
                key = str(next(self._ids))
                self.files[key], url = value, f"http://{self.address}/files/{key}"
                attachments[key], value = (
                    {"id": key, "filename": "map", "size": len(value), "url": url, "proxy_url": url},
                    key,
                )
            given.append({"name": name, "type": kind, "value": value})
        data = {"id": "1", "name": top, "type": 1, "resolved": {"attachments": attachments}}
        return self._interaction(
            2,
            channel,
            user,
            data | {"options": [{"name": sub, "type": 1, "options": given}] if sub else given},
        )

    def click(self, message, label, user=1):
        """On the message as it is given, which may be as it stood earlier."""
        (button,) = (part for part in message.controls if label in part.get("label", ""))
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return self._interaction(3, message.channel, user, data, message)

    def pick(self, message, label, user=1):
        menu, option = next(
            (part, it) for part in message.controls for it in part.get("options", ()) if label in it["label"]
        )
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [option["value"]]}
        return self._interaction(3, message.channel, user, data, message)

    def submit(self, opener, **answers):
        """The form that an interaction opened. A field that is not answered keeps what it showed."""
        fields = [
            {"type": 4, "custom_id": key, "value": answers.get(key, field.get("value") or "")}
            for field in (row["component"] for row in opener.form["components"])
            for key in [field["custom_id"]]
        ]
        data = {
            "custom_id": opener.form["custom_id"],
            "components": [{"type": 18, "component": field} for field in fields],
        }
        user = opener.payload["member"]["user"]["id"]
        return self._interaction(5, opener.channel, user, data, opener.source)

    def backdated(self, interaction, seconds):
        """The interaction as one that was made so long ago, and that Discord has given up."""
        interaction.payload["id"] = str(int(interaction.payload["id"]) - (seconds * 1000 << 22))
        interaction.expired = True
        return interaction

    def answer_as_another_process(self, interaction, private_text):
        body = {"content": private_text, "flags": messages.PRIVATE}
        interaction.original = self._create(interaction.channel, body, interaction)
        interaction.acknowledged.set()

    async def deliver(self, interaction, socket=-1):
        interaction.sent_at = time.perf_counter()
        await self._dispatch(self.sockets[socket], "INTERACTION_CREATE", interaction.payload)
        return interaction

    async def play(self, command, /, **options):
        """Send a command, and wait for its answer."""
        interaction = await self.deliver(self.command(command, **options))
        await interaction.reply()
        return interaction

    def _interaction(self, kind, channel, user, data, source=None):
        number = str(next(self._ids))
        author = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        # All but `players` may manage the server, so that load can be spread over many users.
        rights = 0 if int(user) in self.players else _MANAGE_SERVER
        rights |= 0 if int(user) in self.readers else _SEND_MESSAGES
        own_rights = 0 if channel in self.shut_channels else _ALL_THAT_THE_BOT_ASKS
        member = {"user": author, "roles": [], "joined_at": None, "flags": 0, "permissions": str(rights)}
        token = f"s3cret{number}"  # the tests fail if a process prints it
        self.interactions[token] = Interaction(
            {
                "id": number, "token": token, "application_id": str(APPLICATION), "type": kind,
                "version": 1, "data": data, "app_permissions": str(own_rights),
                "guild_id": str(SERVER), "member": member, "locale": "en-US", "attachment_size_limit": 10 * 2**20,
                "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0, "guild_id": str(SERVER)},
            } | ({"message": source.payload()} if source else {}),
            source,
        )  # fmt: skip
        return self.interactions[token]

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        fault = self.gateway_faults.popleft() if self.gateway_faults else None
        if fault == "503":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if fault == "close":
            await socket.close(code=4000)
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] in (2, 6):
                await self._greet(socket, message)
        return socket

    async def _greet(self, socket, message):
        if message["op"] == 6:
            self.resumes += 1
            await self._dispatch(socket, "RESUMED", {})
        else:
            socket.shard = message["d"].get("shard", [0, 1])
            ready = {
                "user": BOT,
                "guilds": [],
                "session_id": "s",
                "shard": socket.shard,
                "application": {"id": str(APPLICATION), "flags": 0},
            }
            await self._dispatch(
                socket, "READY", ready | {"resume_gateway_url": f"ws://{self.address}/gateway"}
            )
        async with self.changed:
            self.sockets.append(socket)
            self.changed.notify_all()

    async def _file(self, request):
        return web.Response(body=self.files.pop(request.match_info["name"]))

    async def _me(self, request):
        known = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return _json(BOT) if known else _json({"code": 0, "message": "401: Unauthorized"}, 401)

    async def _application(self, _):
        about = {
            "id": str(APPLICATION),
            "name": "Strayfire",
            "description": "",
            "icon": None,
            "verify_key": "",
        }
        return _json(about | {"bot_public": True, "bot_require_code_grant": False, "owner": BOT})

    async def _sync(self, request):
        commands = await request.json()
        if any(entry_point not in commands for entry_point in self.entry_points):
            return await self._fail(messages.ENTRY_POINT_MISSING)
        self.syncs.append(commands)
        return _json([])

    async def _commands(self, _):
        return _json(self.entry_points)

    @web.middleware
    async def _notify(self, request, handler):
        for _ in range(0, request.content_length or 0, _PACKET) if self.uplink else ():
            async with self._wire:
                await asyncio.sleep(_PACKET / self.uplink)
        response = await handler(request)
        async with self.changed:
            self.changed.notify_all()
        return response

    async def _callback(self, request):
        interaction, body = self.interactions[request.match_info["token"]], await _body(request)
        interaction.uploaded += await request.read() if self.keeps_uploads else b""
        if interaction.hold:
            await interaction.hold.keep(body.get("data") or {})
        fault = await _next_fault(interaction.faults)
        if fault and not fault.after_effect:
            return await self._fail(fault)
        if interaction.acknowledged.is_set():
            return await self._fail(messages.ALREADY_ACKNOWLEDGED)
        if interaction.expired or (
            self.deadline and time.perf_counter() - interaction.sent_at > self.deadline
        ):
            return await self._fail(messages.UNKNOWN_INTERACTION)
        kind, data = body["type"], body.get("data") or {}
        interaction.picture_bytes = _jpeg_bytes(await request.read())
        if kind in (4, 5):
            interaction.original = self._create(interaction.channel, data, interaction)
        elif kind in (6, 7):
            interaction.original = self.messages[interaction.channel].get(interaction.source.id)
            if kind == 7 and interaction.original is None:
                return await self._fail(messages.UNKNOWN_MESSAGE)
        elif kind == 9:
            interaction.form = data
        interaction.acknowledged_at, interaction.deferred = time.perf_counter(), kind in (5, 6)
        interaction.acknowledged.set()
        message = interaction.original
        response = {"interaction": {"id": request.match_info["id"], "type": interaction.payload["type"]}}
        if message:
            response["interaction"] |= {
                "response_message_id": str(message.id),
                "response_message_loading": kind == 5,
                "response_message_ephemeral": message.private,
            }
        if kind in (4, 7):
            message.change(data)
            interaction.take(message)
            response["resource"] = {"type": kind, "message": message.payload()}
        if fault:
            return await self._fail(fault)
        return _json(response) if request.query.get("with_response") else web.Response(status=204)

    async def _webhook(self, request):
        interaction, which = self.interactions[request.match_info["token"]], request.match_info.get("message")
        body = await _body(request)
        interaction.uploaded += await request.read() if self.keeps_uploads else b""
        if interaction.hold:
            await interaction.hold.keep(body)
        if body and (fault := await _next_fault(interaction.faults)):
            return await self._fail(fault)
        if not interaction.acknowledged.is_set():
            return await self._fail(messages.UNKNOWN_WEBHOOK)
        if interaction.expired:
            return await self._fail(messages.TOKEN_EXPIRED)
        original = self.messages[interaction.channel].get(getattr(interaction.original, "id", None))
        if which is None:  # the first follow-up fills in a placeholder, whatever it asks for
            is_loading = original and not original.content
            message = original if is_loading else self._create(interaction.channel, body, interaction)
            message.is_follow_up = not is_loading
        elif which == "@original":
            message = original
        else:
            return await self._edit_by_token(interaction, int(which), body)
        if message is None:
            return await self._fail(messages.UNKNOWN_MESSAGE)
        if request.method == "DELETE":
            self.delete(message)
            return web.Response(status=204)
        if request.method != "GET":
            message.change(body)
            interaction.take(message)
        return _json(message.payload())

    async def _edit_by_token(self, interaction, number, body):
        """A token reaches only what its own interaction posted."""
        if fault := await self._edit_fault(interaction.channel, number):
            return await self._fail(fault)
        message = self.messages[interaction.channel].get(number)
        if message is None or message.token != interaction.payload["token"]:
            return await self._fail(messages.UNKNOWN_MESSAGE)
        was_loading = not message.content
        response = self._edited(message, body)
        if was_loading:
            interaction.take(message)
        return response

    async def _post(self, request):
        channel = int(request.match_info["channel"])
        body = await _body(request)
        if channel in self.shut_channels:
            return await self._reject()
        fault = await _next_fault(self.post_faults[channel])
        if fault and not fault.after_effect:
            return await self._fail(fault)
        nonce = body["nonce"]
        if nonce not in self._nonces:
            self._nonces[nonce] = self._create(channel, body)
        return await self._fail(fault) if fault else _json(self._nonces[nonce].payload())

    async def _edit(self, request):
        channel = int(request.match_info["channel"])
        body = await _body(request)
        if channel in self.shut_channels:
            return await self._reject()
        if fault := await self._edit_fault(channel, int(request.match_info["message"])):
            return await self._fail(fault)
        if not (message := self._found(request)):
            return await self._fail(messages.UNKNOWN_MESSAGE)
        return self._edited(message, body)

    async def _edit_fault(self, channel, number):
        await asyncio.sleep(self.edit_seconds)
        return await _next_fault(self.edit_faults[number] or self.edit_faults[channel])

    def _edited(self, message, body):
        message.change(body)
        self.edits[message.channel] += 1
        return _json(message.payload())

    async def _reject(self):
        self.rejections += 1
        return await self._fail(messages.FORBIDDEN)

    def _found(self, request):
        """A private message cannot be reached through its channel."""
        message = self.messages[int(request.match_info["channel"])].get(int(request.match_info["message"]))
        return None if message is None or message.private else message

    def _create(self, channel, body, interaction=None):
        message = Message(next(self._ids), channel, body)
        message.token = interaction and interaction.payload["token"]
        self.messages[channel][message.id] = message
        return message

    async def _fail(self, fault):
        body = {"code": fault.code, "message": "Refused to order"}
        if fault.retry_after:
            body |= {"retry_after": fault.retry_after, "global": fault.is_global}
        # Without Via, discord.py takes a 429 for a ban and does not try again.
        return _json(body, fault.status, Via="1.1 google")


async def _next_fault(faults):
    fault = faults.popleft() if faults else None
    if not isinstance(fault, messages.Delay):
        return fault
    fault.reached.set()
    await fault.released.wait()
    return None


def _jpeg_bytes(raw):
    start = raw.find(b"\xff\xd8\xff")
    return 0 if start < 0 else raw.rfind(b"\xff\xd9") + 2 - start


async def _body(request):
    """The message's JSON. Files are read and dropped."""
    raw = await request.read()
    if not raw:
        return {}
    if request.content_type == "application/json":
        return json.loads(raw)
    start = raw.index(b"\r\n\r\n", raw.index(b'name="payload_json"')) + 4
    return json.loads(raw[start : raw.index(b"\r\n", start)])

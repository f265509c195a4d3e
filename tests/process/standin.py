"""As much of Discord's API and gateway as a bot needs, on loopback, with faults to order."""

import asyncio
import json
import time
from collections import deque
from itertools import count

from aiohttp import WSMsgType, web

TOKEN = "c3RhbmQtaW4.secret.token"
APPLICATION = 1000
SERVER = 1 << 22  # on shard 1 of 2
_BOT = {"id": str(APPLICATION), "username": "Strayfire", "discriminator": "0", "avatar": None, "bot": True}


def _json(body, status=200, **headers):
    # discord.py takes JSON only with this very content type.
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


class Interaction:
    """One that was sent, and what has come back for it."""

    def __init__(self, payload):
        self.payload, self.sent_at, self.acknowledged_at, self.answered_at = (
            payload,
            time.perf_counter(),
            None,
            None,
        )
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()
        self.private, self.messages, self.faults = False, [], deque()

    async def reply(self):
        await asyncio.wait_for(self.answered.wait(), 60)
        return self.messages[-1]

    def take(self, message, private):
        if message.get("content") != "…":  # what a public placeholder shows just before it is deleted
            self.messages.append(message | {"private": private})
            self.answered_at = time.perf_counter()
            self.answered.set()

    def button(self, label):
        rows = self.messages[-1]["components"]
        return next(part["custom_id"] for row in rows for part in row["components"] if part["label"] == label)


class StandIn:
    def __init__(self):
        self.interactions, self.sockets, self.syncs, self.resumes = {}, [], [], 0
        self.connected, self.files = asyncio.Condition(), {}
        self._ids, self._sequence = count(1 << 40), count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{name}", self._file)
        app.router.add_get("/api/users/@me", self._me)
        app.router.add_get("/api/oauth2/applications/@me", self._application)
        app.router.add_put("/api/applications/{id}/commands", self._sync)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{id}/{token}{original:.*}", self._webhook)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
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
        async with self.connected:
            await asyncio.wait_for(self.connected.wait_for(condition), 60)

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

    def click(self, custom_id, channel=1, user=1):
        return self._interaction(3, channel, user, {"custom_id": custom_id, "component_type": 2})

    async def deliver(self, interaction, socket=-1):
        interaction.sent_at = time.perf_counter()
        await self._dispatch(self.sockets[socket], "INTERACTION_CREATE", interaction.payload)
        return interaction

    async def play(self, command, /, **options):
        """Send a command, and wait for its answer."""
        interaction = await self.deliver(self.command(command, **options))
        await interaction.reply()
        return interaction

    def _interaction(self, kind, channel, user, data):
        number = str(next(self._ids))
        author = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        # Everyone may manage the server, so that load can be spread over many users.
        member = {"user": author, "roles": [], "joined_at": None, "flags": 0, "permissions": str(1 << 5)}
        self.interactions[number] = Interaction(
            {
                "id": number, "token": number, "application_id": str(APPLICATION), "type": kind,
                "version": 1, "data": data,
                "guild_id": str(SERVER), "member": member, "locale": "en-US", "attachment_size_limit": 10 * 2**20,
                "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0, "guild_id": str(SERVER)},
            }
        )  # fmt: skip
        return self.interactions[number]

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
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
                "user": _BOT,
                "guilds": [],
                "session_id": "s",
                "shard": socket.shard,
                "application": {"id": str(APPLICATION), "flags": 0},
            }
            await self._dispatch(
                socket, "READY", ready | {"resume_gateway_url": f"ws://{self.address}/gateway"}
            )
        async with self.connected:
            self.sockets.append(socket)
            self.connected.notify_all()

    async def _file(self, request):
        return web.Response(body=self.files.pop(request.match_info["name"]))

    async def _me(self, request):
        known = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return _json(_BOT) if known else _json({"code": 0, "message": "401: Unauthorized"}, 401)

    async def _application(self, _):
        about = {
            "id": str(APPLICATION),
            "name": "Strayfire",
            "description": "",
            "icon": None,
            "verify_key": "",
        }
        return _json(about | {"bot_public": True, "bot_require_code_grant": False, "owner": _BOT})

    async def _sync(self, request):
        self.syncs.append(await request.json())
        return _json([])

    async def _callback(self, request):
        interaction, body = self.interactions[request.match_info["token"]], await _body(request)
        if interaction.faults:
            return _fault(interaction.faults.popleft())
        if interaction.acknowledged.is_set():
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        interaction.acknowledged_at = time.perf_counter()
        interaction.acknowledged.set()
        interaction.private = _is_private(body.get("data") or {})
        if body["type"] == 4:
            interaction.take(body["data"], interaction.private)
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _webhook(self, request):
        interaction = self.interactions[request.match_info["token"]]
        if request.method == "DELETE":
            return web.Response(status=204)
        body = await _body(request)
        if interaction.faults:
            return _fault(interaction.faults.popleft())
        if not interaction.acknowledged.is_set():
            return _json({"code": 10015, "message": "Unknown Webhook"}, 404)
        interaction.take(body, interaction.private if request.match_info["original"] else _is_private(body))
        message = {
            "id": str(next(self._ids)),
            "channel_id": interaction.payload["channel"]["id"],
            "type": 0,
            "author": _BOT,
        }
        return _json(
            message
            | {
                "content": "",
                "attachments": [],
                "embeds": [],
                "pinned": False,
                "tts": False,
                "mention_everyone": False,
                "edited_timestamp": None,
            }
        )


def _is_private(message):
    return bool(message.get("flags", 0) & 64)


def _fault(status):
    if status == 429:
        return _json(
            {"message": "You are being rate limited.", "retry_after": 0.2, "global": False},
            429,
            Via="1.1 google",
        )
    return _json(
        {
            "code": 10062 if status == 404 else 0,
            "message": "Unknown interaction" if status == 404 else "Error",
        },
        status,
    )


async def _body(request):
    """The message's JSON. Files are read and dropped."""
    raw = await request.read()
    if request.content_type == "application/json":
        return json.loads(raw)
    start = raw.index(b"\r\n\r\n", raw.index(b'name="payload_json"')) + 4
    return json.loads(raw[start : raw.index(b"\r\n", start)])

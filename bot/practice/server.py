"""The practice page's web server. It listens on loopback, and answers only its own page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from urllib.parse import quote

import msgspec
import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct

from bot.practice.chat import Chat
from bot.practice.commands import Upload
from bot.practice.places import PLACES, Place
from bot.practice.suggestions import suggest
from bot.practice.views import PICTURES
from bot.problem import Problem
from bot.wording import LANGUAGES, Language, words

_LARGEST_REQUEST = 30 * 2**20  # two files of Discord's 10 MB, in base64
_STATIC = files("bot.practice") / "static"
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",  # every run hands out the same ids
}


class _Attached(Struct):
    name: str
    content: bytes


class _Request(Struct, kw_only=True, tag_field="do", tag=lambda name: name.removeprefix("_").lower()):
    """What the page asks for one seat in one place. `{"do": "look", "seat": "gm"}` is a `_Look`."""

    seat: str
    place: Place = "server1"


class _Look(_Request):
    pass


class _Speak(_Request):
    language: Language

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise ValueError("Unknown language")


class _Suggest(_Request):
    text: str


class _Command(_Request):
    text: str
    files: list[_Attached] = []


class _Press(_Request):
    message: str
    custom_id: str
    values: list[str] | None = None


class _Submit(_Request):
    values: dict[str, str | bool | list[str]] | None = None
    files: dict[str, list[_Attached]] = {}


_DECODER = msgspec.json.Decoder(_Look | _Speak | _Suggest | _Command | _Press | _Submit)


@asynccontextmanager
async def serve(chat: Chat, port: int | None = None) -> AsyncIterator[str]:
    """Serve the page for as long as the block lasts, and give its address. With no `port`, any free one is taken.

    The other places of the `chat`'s table are served with it.
    """
    # In a server with no language set, a public card would be in that of whichever seat asked for it.
    await chat.speak("gm", chat.table.language)
    handlers = _Handlers(chat)
    app = web.Application(middlewares=[_own_page_only], client_max_size=_LARGEST_REQUEST)
    app.router.add_post("/table", handlers.table)
    app.router.add_get("/files/{message}/{file}", handlers.file)
    app.router.add_get("/{name:[a-z.]*}", _static)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port or 0).start()
        except (OSError, OverflowError) as error:
            raise Problem(f"The practice page could not be served ({error}): try another --port.") from None
        _, port_taken = runner.addresses[0]
        yield f"http://127.0.0.1:{port_taken}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse a request that did not come from the page itself.

    Any site can make a browser call loopback, under our name or under one of its own that leads here.
    """
    host = request.headers.get("Host", "")
    own_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    if host.partition(":")[0] not in ("127.0.0.1", "localhost") or not own_origin:
        raise web.HTTPForbidden
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


async def _static(request: web.Request) -> web.Response:
    """Answer with one of the page's own files."""
    name = request.match_info["name"] or "index.html"
    if not (_STATIC / name).is_file():
        raise web.HTTPNotFound
    content_type = _TYPES[name.rpartition(".")[2]]
    return web.Response(body=(_STATIC / name).read_bytes(), content_type=content_type, charset="utf-8")


class _Handlers:
    def __init__(self, chat: Chat) -> None:
        self._chats: dict[str, Chat] = {place: Chat(chat.table, place) for place in PLACES} | {
            chat.place: chat
        }
        self._turn = asyncio.Lock()

    async def table(self, request: web.Request) -> web.Response:
        """Do what is asked, and answer with the seat's view, any hint and whether it was taken; or with suggestions."""
        try:
            asked = _DECODER.decode(await request.read())
        except (msgspec.DecodeError, UnicodeError) as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        chat = self._chats[asked.place]
        if asked.seat not in chat.seats:
            raise web.HTTPBadRequest(text="No such seat.")
        async with self._turn:
            if isinstance(asked, _Suggest):
                return _json(await suggest(chat.table, chat.user_at(asked.seat), asked.text))
            hint = None
            taken = False
            try:
                taken = await _do(chat, asked)
            except Problem as problem:
                hint = str(problem)
            except simcord.SetupError as error:
                hint = words(chat.language_at(asked.seat))("mistyped.other", reason=str(error))
            return _json(await chat.view(asked.seat) | {"hint": hint, "taken": taken})

    async def file(self, request: web.Request) -> web.Response:
        """Answer with a file that the bot attached, if the seat can see its message."""
        seat = request.query.get("seat", "")
        chat = self._chats.get(request.query.get("place", "server1"))
        if chat is None or seat not in chat.seats:
            raise web.HTTPNotFound
        file = chat.file(seat, request.match_info["message"], request.match_info["file"])
        if file is None:
            raise web.HTTPNotFound
        disposition = "inline" if file.content_type in PICTURES else "attachment"
        headers = {"Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(file.name)}"}
        return web.Response(body=file.content, content_type=file.content_type, headers=headers)


async def _do(chat: Chat, asked: _Request) -> bool:
    """Pass a request on to a chat. False for a command that the bot refuses. A `_Look` needs nothing done."""
    match asked:
        case _Speak(language):
            await chat.speak(asked.seat, language)
        case _Command(text, attached):
            return await chat.command(asked.seat, text, _uploads(attached))
        case _Press(message, custom_id, values):
            await chat.press(asked.seat, message, custom_id, values)
        case _Submit(values, by_field):
            uploads = {field: _uploads(attached) for field, attached in by_field.items()}
            await chat.submit(asked.seat, None if values is None else {**values, **uploads})
    return True


def _uploads(attached: list[_Attached]) -> list[Upload]:
    return [(file.name, file.content) for file in attached]


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")

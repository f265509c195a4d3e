"""What can go wrong before the first command."""

import shutil
import ssl
from importlib.resources import files

import pytest
from aiohttp import web

from bot.wording import Words
from tests.postgres import self_signed
from tests.process.running import Process
from tests.process.standin import StandIn, _json


def test_stray_files_among_the_wording_are_ignored(tmp_path, monkeypatch):
    folder = shutil.copytree(files("bot") / "locales" / "en", tmp_path / "locales" / "en")
    for name in (".DS_Store", "._common.ftl", "Thumbs.db"):
        (folder / name).write_bytes(b"\0\xff\xfe")
    monkeypatch.setattr("bot.wording.files", lambda _: tmp_path)
    assert Words("en")("the-gm") == "GM"


async def last_words(folder, settings):
    process = await Process.start(folder, "run", **settings)
    assert await process.ended() == 1 and "Traceback" not in process.output
    return process.lines[-1]


async def test_commands_that_discord_refuses_are_not_blamed_on_the_network(tmp_path):
    class Refusing(StandIn):
        async def _sync(self, request):
            errors = {"3": {"name": {"_errors": [{"code": "BAD", "message": "Command name is invalid"}]}}}
            return _json({"code": 50035, "message": "Invalid Form Body", "errors": errors}, 400)

    async with Refusing() as discord:
        said = await last_words(tmp_path, discord.settings)
    assert "Command name is invalid" in said and "network" not in said


async def test_nor_is_a_certificate(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    runner = web.AppRunner(web.Application())
    context.load_cert_chain(*self_signed(tmp_path))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    url = f"https://127.0.0.1:{runner.addresses[0][1]}"
    said = await last_words(tmp_path, {"DISCORD_TOKEN": "a.b.c", "DISCORD_API_URL": url})
    await runner.cleanup()
    assert "Install Certificates" in said and "network" not in said


@pytest.mark.parametrize("module", ["argparse", "asyncio", "sqlalchemy"])
async def test_ctrl_c_while_loading_is_quiet(tmp_path, module):
    program = f"""
import runpy, signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and signal.raise_signal(signal.SIGINT))
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("bot", run_name="__main__")
"""
    process = await Process.start(tmp_path, "run", program=("-c", program))
    assert (await process.ended(), process.output) == (0, "")

"""The real process, started as a host starts it."""

import asyncio
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.hosting.config import SETTINGS
from tests.process.console import OWN_CONSOLE, press_ctrl_c

ROOT = Path(__file__).parents[2]
# So that a test can never reach Discord, whatever it leaves unset. Nothing listens on port 9.
_NOWHERE = {"DISCORD_API_URL": "http://127.0.0.1:9", "DISCORD_GATEWAY_URL": "ws://127.0.0.1:9"}


class Process:
    @classmethod
    async def start(cls, folder, *arguments, program=("-m", "bot"), **settings):
        """`folder` is its working folder, so that a developer's own .env is not read."""
        inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
        defaults = {"PYTHONPATH": str(ROOT), "DATABASE_URL": f"sqlite:///{folder / 'test.db'}", **_NOWHERE}
        self = cls()
        self.lines, self.grew = [], asyncio.Condition()
        self.system = await self.launch(folder, inherited | defaults | settings, program, arguments)
        self._reading = asyncio.create_task(self._read())
        return self

    async def launch(self, folder, environment, program, arguments):
        system = await asyncio.create_subprocess_exec(
            sys.executable,
            *program,
            *arguments,
            cwd=folder,
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            **OWN_CONSOLE,
        )
        if sys.platform == "win32":
            # The tests mean "ask it to stop". Windows has no SIGTERM to send, so its terminate() would kill.
            system.terminate = partial(press_ctrl_c, system.pid)
        return system

    @property
    def output(self):
        return "".join(self.lines)

    async def says(self, words):
        async with self.grew:
            await asyncio.wait_for(self.grew.wait_for(lambda: words in self.output), 60)

    async def ended(self):
        """Its exit code, once its worker has gone too: that holds the same pipe."""
        await asyncio.wait_for(self._reading, 60)
        return await self.system.wait()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.system.kill()
        await self.ended()

    async def _read(self):
        async for line in self.system.stdout:
            async with self.grew:
                self.lines.append(line.decode())
                self.grew.notify_all()

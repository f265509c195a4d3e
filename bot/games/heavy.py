"""The heavy turn: only one command at a time may hold a vast fire or an upload, as each takes so much memory."""

import asyncio
import os
from collections.abc import Hashable

from bot.games.caller import Caller
from bot.worker.memory import give_memory_back, resident_bytes
from bot.worker.turns import Turns

# Resident sizes past which the process gives memory back.
_MOST_BYTES_LEFT_OVER = 160 * 10**6  # from another fire or file
_MOST_BYTES_IN_USE = 220 * 10**6  # higher, since what is dropped must be worked out again


class HeavyTurn:
    """One turn, which homes take in rotation. A command is known by its task, and keeps the turn until that ends."""

    def __init__(self) -> None:
        self._turns = Turns(1)
        self._command: asyncio.Task[object] | None = None
        self._last_subject: Hashable = None

    @property
    def is_held_here(self) -> bool:
        """Whether the command that asks has the turn."""
        return asyncio.current_task() is self._command

    async def take(self, caller: Caller, subject: Hashable) -> None:
        """Wait for the turn. `subject` stands for the fire or the file that it is needed for.

        A long wait is refused, so call it before any change. Call it before taking a lock too, since the command
        that has the turn may need that lock.
        """
        command = asyncio.current_task()
        if command is None or self.is_held_here:
            return
        caller.waiting.set()
        give_back = await self._turns.take(caller.origin.home_id)

        def end_turn(_: object) -> None:
            self._command = None
            give_back()

        self._command = command
        command.add_done_callback(end_turn)
        self.clear_up(_MOST_BYTES_IN_USE if subject == self._last_subject else _MOST_BYTES_LEFT_OVER)
        self._last_subject = subject

    def clear_up(self, most_bytes: int = _MOST_BYTES_IN_USE) -> None:
        """Give memory back, if the command that asks has the turn and the process holds more than so much."""
        if self.is_held_here and resident_bytes(os.getpid()) > most_bytes:
            give_memory_back()

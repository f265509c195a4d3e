"""How many games a rehearsal has time for."""

import time
from collections.abc import AsyncIterator

from benchmarks.rig import Row
from benchmarks.scenes import play_scene
from bot.games.fire.rehearsing import SECONDS


async def rehearsal() -> AsyncIterator[Row]:
    """It counts CPU time, in this process. The command also has to start a worker, and to send it the scene."""
    games = 0
    started = time.process_time()
    while time.process_time() - started < SECONDS:
        play_scene("raid", games)
        games += 1
    yield (
        f"games of the raid in {SECONDS:.0f} s, with a party of four",
        "≥ 30, and the aim is 200",
        str(games),
    )

"""Ctrl+C, which a terminal sends to the bot and to each of its workers."""

import asyncio
import os
import signal
import sys

from tests.process.console import press_ctrl_c

# A new worker runs the main file again, as __mp_main__. This one holds it there, before it can set itself up.
_BOT_WITH_A_SLOW_WORKER = """
import asyncio, os, time
from pathlib import Path
from bot.stopping import stop_requested
from bot.worker.process import Process

async def main():
    stop, worker = stop_requested(), Process()
    Path("waiting").touch()
    await stop.wait()
    Path("stopping").touch()
    print("answered by", await worker.run(os.getpid))
    worker.kill()

if __name__ == "__main__":
    asyncio.run(main())
else:
    while not Path("waiting").exists():
        time.sleep(0.02)
    print("starting", os.getpid(), flush=True)
    while not Path("stopping").exists():
        time.sleep(0.02)
"""


async def test_ctrl_c_as_a_worker_starts_stops_the_bot_and_spares_the_worker(strayfire, tmp_path):
    (tmp_path / "slow.py").write_text(_BOT_WITH_A_SLOW_WORKER, encoding="utf-8")
    process = await strayfire(afresh=True, program=["slow.py"])
    await process.says("starting")
    worker = int(process.output.split()[1])

    if sys.platform == "win32":
        await asyncio.to_thread(press_ctrl_c, process.system.pid)
    else:
        os.kill(worker, signal.SIGINT)
        os.kill(process.system.pid, signal.SIGINT)

    assert await process.ended() == 0
    assert process.output.splitlines() == [f"starting {worker}", f"answered by {worker}"]

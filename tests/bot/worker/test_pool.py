"""Deadlines, memory, and taking turns."""

import asyncio
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from bot.worker import pool, process, turns
from bot.worker.pool import Worker
from bot.worker.turns import Turns
from rules import Refusal

ENDLESS = re.fullmatch, "(a+)+", "a" * 99 + "b"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


async def test_servers_take_turns_and_nobody_waits_for_ever(monkeypatch):
    place = Turns(1)
    order = []

    async def take(server):
        async with place.taken(server):
            order.append(server)
            await asyncio.sleep(0)

    await asyncio.gather(*map(take, "aaaabbc"))
    assert "".join(order) == "abcabaa"
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0.01)
    async with place.taken("a"):
        with pytest.raises(Refusal, match="queue-full"):
            await take("b")
    await take("b")


async def test_endless_jobs_hold_up_neither_another_server_nor_play(worker, monkeypatch):
    # Windows starts each worker afresh, which on a busy machine takes longer than a job may wait.
    monkeypatch.setattr(turns, "LONGEST_WAIT", 60)
    monkeypatch.setattr(pool, "DEADLINE", 60)
    stuck = [asyncio.create_task(worker.report(server, *ENDLESS)) for server in (1, 1, 2, 3)]
    await asyncio.sleep(0)
    assert await worker.run(1, abs, -1) == await worker.run(4, abs, -1) == 1
    assert not any(task.done() for task in stuck)
    for task in stuck:
        task.cancel()
    await asyncio.wait(stuck)


@linux_only
async def test_a_job_past_its_deadline_or_its_memory_is_killed_and_refused(worker, monkeypatch):
    first = await worker.run(1, os.getpid)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="job-too-long"):
        patch.setattr(pool, "DEADLINE", 0.1)
        await worker.run(1, *ENDLESS)
    await gone(first)
    with pytest.raises(Refusal, match="job-too-big"):
        await worker.run(1, bytearray, process.MOST_BYTES)
    assert await worker.run(1, abs, -1) == 1


async def test_a_worker_that_dies_is_replaced_but_not_again_and_again(worker):
    first = await worker.run(1, os.getpid)
    os.kill(first, getattr(signal, "SIGKILL", signal.SIGTERM))
    assert await worker.run(1, os.getpid) != first
    with pytest.raises(Refusal, match="job-too-big"):
        await worker.run(1, os._exit, 1)


@linux_only
async def test_a_worker_stuck_inside_one_call_dies_with_the_bot():
    bot = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        _BOT_THAT_IS_KILLED,
        stdout=asyncio.subprocess.PIPE,
        cwd=Path(__file__).parents[3],
    )
    await gone(int(await bot.stdout.readline()))
    await bot.stdout.read()  # to its end, so that the pipe is closed while the loop still runs
    assert await bot.wait() == -signal.SIGKILL


_BOT_THAT_IS_KILLED = """
import asyncio, os, re
from bot.worker.pool import Worker

async def main():
    worker = Worker()
    print(await worker.run(1, os.getpid), flush=True)
    asyncio.get_running_loop().call_later(0.2, os.kill, os.getpid(), 9)
    await worker.run(1, re.fullmatch, "(a+)+", "a" * 99 + "b")

asyncio.run(main())
"""


async def gone(pid):
    for _ in range(1000):
        if not _runs(pid):
            return
        await asyncio.sleep(0.02)
    os.kill(pid, signal.SIGKILL)
    pytest.fail("the worker is still running")


def _runs(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


async def test_a_job_works_after_every_idle_process_was_killed(worker):
    pids = await asyncio.gather(*(worker.run(server, os.getpid) for server in range(pool.PROCESSES)))
    assert len(set(pids)) == pool.PROCESSES
    for pid in pids:
        with suppress(ProcessLookupError):  # a worker that was left holding much memory has gone by itself
            os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    assert await worker.report(1, os.getpid) not in pids


@linux_only
@pytest.mark.parametrize("limit", ["IDLE_SECONDS", "_MOST_BYTES_WHEN_IDLE"])
async def test_a_process_that_is_idle_or_swollen_is_let_go(worker, monkeypatch, limit):
    monkeypatch.setattr(pool, "_MOST_BYTES_WHEN_IDLE", 10**10)
    first = await worker.run(1, os.getpid)
    monkeypatch.setattr(pool, limit, 0)
    assert await worker.run(1, os.getpid) == first
    await gone(first)
    assert await worker.run(1, os.getpid) != first


async def test_the_simulator_neither_waits_for_an_idle_process_nor_ends_it(game, monkeypatch):
    monkeypatch.setattr(pool, "_MOST_BYTES_WHEN_IDLE", 10**10)
    for step in "/fire start", "/fire forecast rounds:1", "/roll dice:d6":
        assert not (await game.gm(step)).refused
    assert len(game.table.env.bot.services.worker._idle) == 1

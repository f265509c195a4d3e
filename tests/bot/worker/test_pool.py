"""The log, the story, the recap and the forecast."""

import asyncio
import os
import signal
import time

import pytest

from bot.worker.pool import MOST_WAITING, Worker
from rules import Refusal


async def test_the_queue_has_one_place_for_each_user_and_play_goes_first():
    worker = Worker()
    try:
        waiting = [
            asyncio.create_task(worker.run_when_free(user, time.sleep, 0.01)) for user in range(MOST_WAITING)
        ]
        await asyncio.sleep(0)
        for user, reason in ((0, "still-working"), (MOST_WAITING, "queue-full")):
            with pytest.raises(Refusal, match=reason):
                await worker.run_when_free(user, time.sleep, 0)
        await worker.run(time.sleep, 0)
        assert sum(task.done() for task in waiting) <= 2
        await asyncio.gather(*waiting)
    finally:
        worker.close()


async def test_a_worker_that_dies_is_replaced():
    worker = Worker()
    try:
        first = await worker.run(os.getpid)
        os.kill(first, getattr(signal, "SIGKILL", signal.SIGTERM))
        assert await worker.run(os.getpid) != first
    finally:
        worker.close()

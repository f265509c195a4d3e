"""Being asked to stop."""

import asyncio
import signal


def stop_requested() -> asyncio.Event:
    """`signal.signal` and not the loop's own handlers, which Windows lacks."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop

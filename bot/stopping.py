"""Being asked to stop."""

import asyncio
import signal


def stop_requested() -> asyncio.Event:
    """An event that is set when the process gets Ctrl+C or SIGTERM."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)  # not the loop's own handlers, which Windows lacks
    return stop

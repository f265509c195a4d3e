"""`strayfire practice`: the table in a local browser page."""

import threading
import webbrowser

from bot.practice.chat import Chat
from bot.practice.server import serve
from bot.practice.table import open_table
from bot.stopping import stop_requested
from bot.wording import Language, words


async def practice(language: Language, seed: int | None, port: int | None, *, open_browser: bool) -> int:
    """Serve the page until the process is asked to stop, and return the exit code."""
    stop = stop_requested()  # so that the temporary database is removed
    async with open_table(language, seed) as table, serve(Chat(table), port) as url:
        print(words(language)("practice.open", url=url))
        if open_browser:  # a text browser would hold up the page that it is to show
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await stop.wait()
    return 0

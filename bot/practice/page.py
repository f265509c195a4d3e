"""`strayfire practice`: the table in a local browser page."""

import asyncio
import threading
import webbrowser

import simcord

from bot.practice.script import Script
from bot.practice.table import open_table
from bot.problem import Problem
from bot.stopping import stop_requested
from bot.wording import Language, words


async def practice(language: Language, seed: int | None, port: int | None, *, open_browser: bool) -> int:
    say = words(language)
    stop = stop_requested()  # so that the temporary database is removed
    async with open_table(language, seed) as table:
        script = Script(table)
        await script.take(f"@1 /groupshot group:{say('practice.group')} distance:30 bonus:4 damage:1d6")
        await script.take("/fire start")
        viewers = [table.gm, *table.players]
        try:
            async with table.env.preview(table.channel, viewers=viewers, layout="channel", port=port) as page:
                print(say("practice.open", url=page.url))
                if open_browser:  # a text browser would hold up the page that it is to show
                    threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
                endings = [asyncio.create_task(stop.wait()), asyncio.create_task(page.wait_closed())]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        except (OSError, simcord.SetupError) as error:
            raise Problem(f"The practice page could not be served ({error}): try another --port.") from None
    return 0

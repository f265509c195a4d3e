"""PostgreSQL behind a relay that forgets connections without closing them."""

import asyncio

from bot.store.address import read_address
from bot.store.schema import migrate
from bot.store.store import Store
from tests.bot.store.test_store import origin, rows_in


async def test_the_first_commands_after_a_silent_drop_work(postgres):
    ends, dropped = [], set()

    async def carry(reader, writer):
        while data := await reader.read(2**16):
            if writer not in dropped:
                writer.write(data)

    async def relay(from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", postgres.port)
        ends.extend((to_bot, to_server))
        await asyncio.gather(carry(from_bot, to_server), carry(from_server, to_bot), return_exceptions=True)

    async def roll(numbers):
        await asyncio.gather(*(store.journal.add(origin(n), "roll", b"", secret=False) for n in numbers))

    async with await asyncio.start_server(relay, "127.0.0.1") as server:
        port = server.sockets[0].getsockname()[1]
        store = Store(read_address(postgres.new_database().replace(f":{postgres.port}/", f":{port}/")))
        await migrate(store.database)
        await roll(range(5))
        dropped.update(ends)
        await roll(range(5, 8))
        assert await rows_in(store) == 8
        await store.database.close()
        for end in ends:
            end.close()

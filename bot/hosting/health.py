"""`strayfire health`, for a monitor or a container's health check."""

from bot.hosting.check import database_problems
from bot.hosting.config import Config, read_config
from bot.problem import Problem
from bot.store.database import opened
from bot.store.heartbeats import LAPSE_SECONDS, running_shards
from bot.store.offline import reading_file


async def health() -> int:
    """Return 0 if each shard of these settings has lately reached the gateway and the database, or raise a Problem."""
    config = read_config()
    with database_problems(config):
        on_gateway = await _running_shards(config)
    for shard in config.shard_ids or range(config.shard_count):
        who = f"Shard {shard}" if config.shard_count > 1 else "The bot"
        if shard not in on_gateway:
            raise Problem(
                f"{who} is not running, or has not reached its database ({config.database}) "
                f"in the last {LAPSE_SECONDS} seconds."
            )
        if not on_gateway[shard]:
            raise Problem(f"{who} is running, but is not connected to Discord's gateway.")
    print(f"The bot has reached Discord's gateway and its database in the last {LAPSE_SECONDS} seconds.")
    return 0


async def _running_shards(config: Config) -> dict[int, bool]:
    """Read the heartbeats, without making or changing a SQLite file."""
    if file := config.database.file:
        if not file.exists():
            return {}
        with reading_file(file) as connection:
            return running_shards(connection)
    async with opened(config.database) as database, database.reading() as server:
        return await server.run_sync(running_shards)

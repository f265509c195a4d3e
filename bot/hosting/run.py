"""`strayfire run`: connect, serve until told to stop, and finish what is in flight."""

import asyncio
import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from bot.app import Strayfire
from bot.games.services import Services
from bot.hosting.check import certificate_fault, database_problems
from bot.hosting.config import Config
from bot.hosting.heartbeat import Heartbeat
from bot.hosting.logs import redacted, start_logging
from bot.hosting.memory import share_one_heap
from bot.problem import Problem
from bot.stopping import stop_requested
from bot.store.damage import require_own_log
from bot.store.database import Unavailable
from bot.store.schema import migrate
from bot.store.store import Store

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 30
# While a thread draws, a reply waits this long after each of its hundreds of system calls. Python's own is 5 ms.
_THREAD_SWITCH_SECONDS = 0.0005
_DRAIN_SECONDS = 20  # hosts kill the process 30 s after asking it to stop
_TIDY_EVERY_SECONDS = 60 * 60
_LONGEST_CAUSE = 400
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


class _Connected(Strayfire):
    """The bot, as it runs on Discord."""

    async def on_shard_connect(self, shard_id: int) -> None:
        log.info("Shard %s is connected to the gateway", shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        log.info("Shard %s is back on the gateway", shard_id)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        """Connect a shard, but give up if none has ever connected.

        discord.py would retry an unreachable gateway for ever. At start-up, that is a setting to fix.
        """
        if not initial and not self.shards:
            raise OSError(f"no answer from the gateway at {gateway.host}")
        shard_log = logging.getLogger("discord.shard")
        shard_log.disabled = initial  # its traceback would hide the Problem that follows
        try:
            await super().launch_shard(gateway, shard_id, initial=initial)
        finally:
            shard_log.disabled = False
        # discord.py reconnects after every other failure of the network. For a connection that is closed before
        # its greeting, it would stop the bot.
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)


async def run(config: Config, *, force_sync: bool = False) -> int:
    """Serve until told to stop, and return the exit code. What prevents a start is raised as a Problem."""
    config.require_token()
    share_one_heap()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    start_logging(config.secrets)
    if config.disk_warning:
        log.warning("!!! %s", config.disk_warning)
    if config.api_url:
        discord.http.Route.BASE = config.api_url
    if config.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.gateway_url)
    services = Services(Store(config.database, config.quota_megabytes))
    stop = stop_requested()
    heartbeat = Heartbeat(services.store.database, stop)
    try:
        async with _Connected(services, shard_count=config.shard_count, shard_ids=config.shard_ids) as bot:
            serving = asyncio.create_task(_serve(bot, config, heartbeat, force_sync=force_sync))
            stopped = asyncio.create_task(stop.wait())
            await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()  # raises whatever ended it
            log.info("Stopping, once the commands in flight are answered")
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.admission.close(), _DRAIN_SECONDS)
            serving.cancel()
            await asyncio.wait([serving])
    finally:
        await heartbeat.close()
        await services.close()
    heartbeat.raise_if_outdated()
    return 0


async def _serve(bot: Strayfire, config: Config, heartbeat: Heartbeat, *, force_sync: bool) -> None:
    """Bring the database up to date, log in, send the commands, and stay connected until cancelled."""
    with database_problems(config):
        if config.database.file:
            require_own_log(config.database.file)
        await migrate(bot.services.store.database)
    heartbeat.start(bot)
    with _discord_problems(config):
        await asyncio.wait_for(bot.login(config.token), _LOGIN_SECONDS)
        await _sync_commands(bot, config, force=force_sync)
        assert bot.application_id is not None
        invitation = discord.utils.oauth_url(bot.application_id, permissions=_PERMISSIONS)
        print(f"Invite the bot to a server: {invitation}")
        gc.freeze()  # what is loaded by now is never freed, and scanning it would pause every reply for 0.1 s
        tidying = asyncio.create_task(_keep_tidy(bot, config))
        delivering = asyncio.create_task(bot.keep_delivering())
        try:
            await bot.connect()
        finally:
            delivering.cancel()
            tidying.cancel()


async def _sync_commands(bot: Strayfire, config: Config, *, force: bool) -> None:
    """Send Discord the commands if they have changed. If it refuses them, raise a Problem."""
    try:
        synced = await bot.sync_commands(force=force)
    except Unavailable:
        with database_problems(
            config
        ):  # round this error alone, since it would take the network's for its own
            raise
    except discord.HTTPException as error:
        if error.status != 400:
            raise
        raise Problem(
            f"Discord refused the bot's commands ({_cause(error, config)}): if you have changed them or their "
            "wording in bot/locales, mend what it names; otherwise upgrade Strayfire, or report this."
        ) from None
    log.info("The commands %s", "were sent to Discord" if synced else "have not changed")


async def _keep_tidy(bot: Strayfire, config: Config) -> None:
    """Once the bot is ready, say so, and tidy up every hour."""
    await bot.wait_until_ready()
    print(f"Ready as {bot.user}, with its data in {config.database}. Ctrl+C stops it.")
    while True:
        try:
            await bot.tidy_up(config.keep_days)
        except Unavailable as error:
            log.warning("Old data was not cleared, and will be next time: %s", error)
        await asyncio.sleep(_TIDY_EVERY_SECONDS)


def _cause(error: Exception, config: Config) -> str:
    """An error's text on one short line, with no secret in it. A time-out has no text of its own."""
    one_line = " ".join(str(error).split())
    return redacted(one_line, config.secrets)[:_LONGEST_CAUSE] or "no answer in time"


@contextmanager
def _discord_problems(config: Config) -> Iterator[None]:
    """Turn a failure to reach Discord or to log in into a Problem that says what to fix."""
    try:
        yield
    except discord.LoginFailure:
        raise Problem(
            "Discord rejected DISCORD_TOKEN: choose Reset Token on your application's Bot page, and copy the new one."
        ) from None
    except discord.ConnectionClosed as error:
        remedies = {
            4004: "copy DISCORD_TOKEN again",
            4010: "check SHARD_COUNT and SHARD_IDS",
            4011: "raise SHARD_COUNT",
        }
        raise Problem(
            f"Discord closed the connection with code {error.code}: {remedies.get(error.code, 'start again later')}."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        if certificate := certificate_fault(error):
            raise Problem(
                f"Discord's certificate is not trusted ({certificate}): on macOS, run Install Certificates.command "
                "in Python's folder; elsewhere install ca-certificates, check the clock, or set SSL_CERT_FILE."
            ) from None
        proxy = ", DISCORD_API_URL and DISCORD_GATEWAY_URL" if config.api_url or config.gateway_url else ""
        raise Problem(
            f"Discord could not be reached ({_cause(error, config)}): check the network{proxy}, and start again."
        ) from None

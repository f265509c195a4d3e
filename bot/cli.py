"""The `strayfire` command. Each mode imports only what it needs, since the worker process loads this file too."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from bot.problem import Problem
from bot.wording import LANGUAGES

_NO_TOKEN = """\
No DISCORD_TOKEN is set, so this is the practice table. To play on Discord:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put it in a file named .env in this folder, as DISCORD_TOKEN=your-token, and start again.
"""
_TRY_HELP = """\
Each step is one of:
  "/fire tick rounds:3"    a slash command, in English or Russian; map:FILE uploads a file
  "click Next round"       a button, on the latest card that has it
  "pick Outside"           an option of the latest menus or panel, by its label or a part of it
  "form name:Boris hp:12"  the form that has just opened; \\n starts a new line
The GM takes each step, unless it begins with @1, @2, @3 and so on, for a player.
It is taken in the first server, unless it begins with @dm for that user's DM, or @server2: "@1 @dm /fire start".
A message that a step changes is printed again, marked (edited).
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit code. A `Problem` is printed without a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would choke on the first emoji
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        return _dispatch(_parser().parse_args(arguments))
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
    except (KeyboardInterrupt, BrokenPipeError):
        return 0
    except Exception as error:
        # Ctrl+C in the middle of an import can come out as another error.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return 0
        raise


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "strayfire",
        description="A Discord bot for shots into a group and for building fires.",
        epilog="With no command: run if DISCORD_TOKEN is set, else practice.",
    )
    parser.set_defaults(sync=False, language="en", seed=None, port=None, no_browser=False)
    modes = parser.add_subparsers(dest="mode", metavar="command")
    run = modes.add_parser("run", help="connect to Discord")
    run.add_argument(
        "--sync", action="store_true", help="send the commands to Discord even if they have not changed"
    )
    modes.add_parser("check", help="test the settings and the database, and say what to fix")
    modes.add_parser("health", help="exit 0 if a running bot reaches Discord and its database")
    backup = modes.add_parser("backup", help="write the database to a file, even while the bot runs")
    backup.add_argument("file", metavar="FILE", help="a file that does not exist yet")
    restore = modes.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", metavar="FILE", help="the backup, which is only read")
    restore.add_argument(
        "--replace", action="store_true", help="even if the database holds data, which is kept in a file"
    )
    copy = modes.add_parser("copy", help="copy a SQLite database into an empty PostgreSQL one")
    copy.add_argument("source", metavar="FROM", help="the SQLite file, which is only read")
    copy.add_argument("target", metavar="TO", help="postgresql://user:password@host/name")
    practice = modes.add_parser("practice", help="play in a local browser page, with no token")
    practice.add_argument("--port", type=int, help="serve the page on this port")
    practice.add_argument("--no-browser", action="store_true", help="only print the page's address")
    trial = modes.add_parser(
        "try",
        help="send commands and print their cards",
        epilog=_TRY_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    trial.add_argument("steps", nargs="+", metavar="STEP")
    trial.add_argument(
        "--out",
        type=Path,
        default=Path("strayfire-cards"),
        help="folder for pictures and files (default: %(default)s)",
    )
    for mode in (practice, trial):
        mode.add_argument("--language", choices=LANGUAGES, default="en", help="of the replies")
        mode.add_argument("--seed", type=int, help="repeat a run's dice")
    return parser


def _dispatch(options: argparse.Namespace) -> int:
    """Run the mode that was asked for. With none, run on Discord if there is a token, and else practise."""
    import asyncio  # slow to load, and only from here on is Ctrl+C quiet

    if options.mode in ("copy", "backup", "restore", "health"):
        try:
            return asyncio.run(_chore(options))
        except KeyboardInterrupt:  # a script must not take it for a success
            raise Problem(f"strayfire {options.mode} was interrupted: run it again.") from None
    if options.mode == "check":
        from bot.hosting.check import check

        return asyncio.run(check())
    if options.mode in (None, "run"):
        from bot.hosting.config import read_config

        config = read_config()
        if options.mode == "run" or config.token:
            from bot.hosting.run import run

            return asyncio.run(run(config, force_sync=options.sync))
        print(_NO_TOKEN)
    return _simulate(options)


async def _chore(options: argparse.Namespace) -> int:
    """Run `copy`, `backup`, `restore` or `health`."""
    if options.mode == "health":
        from bot.hosting.health import health

        return await health()
    from bot.hosting.backup import backup, restore
    from bot.hosting.copy import copy

    if options.mode == "backup":
        return await backup(options.file)
    if options.mode == "restore":
        return await restore(options.file, replace=options.replace)
    return await copy(options.source, options.target)


def _simulate(options: argparse.Namespace) -> int:
    """Run `try` or `practice`, which need the simulator."""
    import asyncio

    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise Problem(
            'The practice table is not installed: run pip install ".[practice]" in a clone, '
            "or add [practice] to the name of what you installed."
        )
    if options.mode == "try":
        from bot.practice.trial import trial

        return asyncio.run(
            trial(options.steps, language=options.language, seed=options.seed, out=options.out)
        )
    from bot.practice.page import practice

    return asyncio.run(
        practice(
            language=options.language,
            seed=options.seed,
            port=options.port,
            open_browser=not options.no_browser,
        )
    )

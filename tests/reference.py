"""The parts of the manual that come from the bot itself. `python -m tests.reference` rewrites them."""

import asyncio
from pathlib import Path

from bot.practice.table import open_table
from bot.wording import words

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
PLAYERS_PAGE = PAGE.with_name("player.md")
MARK = "`*` marks a required option.\n"


def leaves(commands, path=(), russian=()):
    """Each command that can be run: its English and Russian names, and its definition."""
    for command in commands:
        names = (*path, command["name"]), (*russian, command["name_localizations"]["ru"])
        subcommands = [option for option in command.get("options", ()) if option["type"] == 1]
        if subcommands:
            yield from leaves(subcommands, *names)
        else:
            yield " ".join(names[0]), " ".join(names[1]), command


def reference(commands):
    lines = [MARK.strip(), "", "| command | in Russian | options |", "| --- | --- | --- |"]
    for name, russian, command in leaves(commands):
        options = [f"`{it['name']}`" + "*" * bool(it.get("required")) for it in command.get("options", ())]
        lines.append(f"| `/{name}` {command['description']}. | `/{russian}` | {' '.join(options)} |")
    return "\n".join(lines) + "\n"


def players_page():
    text = words("en")("help-characters").replace("\n", "  \n").replace("  \n  \n", "\n\n")
    return f"# For players\n\nIn Discord, `/help topic:characters` gives this page.\n\n{text}\n"


async def _rewrite():
    async with open_table() as table:
        commands = await table.env.bot.command_payload()
    PAGE.write_text(
        PAGE.read_text(encoding="utf-8").partition(MARK)[0] + reference(commands), encoding="utf-8"
    )
    PLAYERS_PAGE.write_text(players_page(), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(_rewrite())

"""The reference part of docs/commands.md, from the command tree. `python -m tests.reference` rewrites it."""

import asyncio
from pathlib import Path

from bot.practice.table import open_table

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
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
    lines = [MARK.strip()]
    for name, russian, command in leaves(commands):
        lines += ["", f"### /{name} · /{russian}", "", f"{command['description']}."]
        if command.get("options"):
            lines += ["", "| option | in Russian | meaning |", "| --- | --- | --- |"]
        for option in command.get("options", ()):
            meaning = option["description"].replace("|", "\\|")
            if choices := option.get("choices"):
                meaning += ". One of: " + ", ".join(map(_choice, choices))
            required = "*" if option.get("required") else ""
            lines.append(
                f"| `{option['name']}`{required} | `{option['name_localizations']['ru']}` | {meaning} |"
            )
    return "\n".join(lines) + "\n"


def _choice(choice):
    same = choice["name"].lower().removeprefix("a ") == choice["value"].replace("_", " ")
    return f"`{choice['value']}`" + ("" if same else f" ({choice['name']})")


async def _rewrite():
    async with open_table() as table:
        commands = await table.env.bot.command_payload()
    PAGE.write_text(
        PAGE.read_text(encoding="utf-8").partition(MARK)[0] + reference(commands), encoding="utf-8"
    )


if __name__ == "__main__":
    asyncio.run(_rewrite())

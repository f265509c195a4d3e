"""What could come next in a half-typed command: its name, an option, or an option's value."""

from contextlib import suppress
from typing import Any

import simcord
from msgspec import Struct

from bot.parsing.text import folded
from bot.practice.commands import (
    CommandReader,
    Option,
    Spec,
    handles,
    local,
    named,
    paths,
    spellings,
    split,
    top_commands,
)
from bot.practice.table import Table
from bot.problem import Problem
from bot.wording import LANGUAGES, words


class Suggestion(Struct, frozen=True):
    """`text` is the whole box once it is taken. One that `attaches` asks for a file instead."""

    label: str
    detail: str
    text: str
    required: bool = False
    attaches: bool = False


async def suggest(table: Table, actor: simcord.MemberActor, text: str) -> list[Suggestion]:
    """For a caret at the end of `text`."""
    text = "/" + text.lstrip().removeprefix("/")
    typed, given = split(text[1:])
    reader = CommandReader(table, lambda name: (name, b""))
    if not given and not text.endswith(" ") and (commands := _commands(table, typed)):
        return commands
    begun = "" if text.endswith(" ") else text.split()[-1]
    try:
        path = reader.path(typed if given else typed.removesuffix(begun))
    except Problem:
        return [] if given else _commands(table, typed)
    specs = path[-1].get("options") or []
    used = [(spec, value) for name, value in given if (spec := named(name, specs))]
    unused = [spec for spec in specs if all(spec is not it for it, _ in used)]
    options = _options(table, unused, text.removesuffix(begun), begun)
    if not given or not (spec := named(given[-1][0], specs)):
        return options
    value = given[-1][1]
    before = text[: text.rindex(value)] if value else text
    values = [
        Suggestion(label, "", f"{before}{written} ")
        for label, written in await _values(table, actor, reader, path, used)
    ]
    if not value:
        attaches = Option(spec["type"]) is Option.attachment
        detail = local(spec, table.language, "description")
        return values or [Suggestion(f"{given[-1][0]}:", detail, text, attaches=attaches)]
    return options or ([] if text.endswith(" ") else values)


def _commands(table: Table, typed: str) -> list[Suggestion]:
    """Those that begin with what was typed come first, each in the language that it was typed in."""
    found = []
    for path in paths(top_commands(table)):
        names = [" ".join(local(it, language) for it in path) for language in (table.language, *LANGUAGES)]
        if name := next((name for name in names if f" {folded(typed)}" in f" {folded(name)}"), None):
            found.append(Suggestion(f"/{name}", local(path[-1], table.language, "description"), f"/{name} "))
    return sorted(found, key=lambda it: not folded(it.label[1:]).startswith(folded(typed)))


def _options(table: Table, specs: list[Spec], before: str, begun: str) -> list[Suggestion]:
    found = []
    for spec in specs:
        names = [local(spec, language) for language in (table.language, *LANGUAGES)]
        if name := next((name for name in names if folded(name).startswith(folded(begun))), None):
            detail = local(spec, table.language, "description")
            attaches = Option(spec["type"]) is Option.attachment
            found.append(
                Suggestion(f"{name}:", detail, f"{before}{name}:", bool(spec.get("required")), attaches)
            )
    return found


async def _values(
    table: Table,
    actor: simcord.MemberActor,
    reader: CommandReader,
    path: list[Spec],
    used: list[tuple[Spec, str]],
) -> list[tuple[str, str]]:
    """For the last of the `used` options: each label, and what to write for it."""
    spec, typed = used[-1]
    if spec.get("autocomplete"):
        filled: dict[str, Any] = {}
        for other, value in used[:-1]:
            with suppress(Problem):
                if other is not spec and Option(other["type"]) is not Option.attachment:
                    filled[other["name"]] = reader.value(other, value)
        command = " ".join(it["name"] for it in path)
        offered = await actor.autocomplete(table.channel, command, spec["name"], typed, **filled)
        return [(choice["name"], str(choice["value"])) for choice in offered]
    if choices := spec.get("choices"):
        fitting = [it for it in choices if any(folded(typed) in name for name in spellings(it))]
        return [(local(it, table.language),) * 2 for it in fitting]
    kind, say = Option(spec["type"]), words(table.language)
    names = (
        [say("page.yes"), say("page.no")]
        if kind is Option.boolean
        else [it.name for it in handles(table, kind)]
    )
    return [(name, name) for name in names if folded(typed) in folded(name)]

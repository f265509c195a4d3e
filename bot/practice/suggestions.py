"""What could come next in a half-typed command: its name, an option, or an option's value."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from bot.parsing.text import folded
from bot.practice.commands import (
    CommandReader,
    OptionType,
    Spec,
    full_name,
    handles,
    local,
    named,
    options_of,
    paths,
    spellings,
    split,
    takes_file,
    top_commands,
    type_of,
)
from bot.practice.places import Presence
from bot.practice.table import Table
from bot.problem import Problem
from bot.wording import LANGUAGES, Language, words


class Completion(Struct, frozen=True):
    """One line of the list under the box.

    `text` is the whole box once it is taken. One that `attaches` asks for a file instead.
    """

    label: str
    detail: str
    text: str
    required: bool = False
    attaches: bool = False


async def suggest(table: Table, user: Presence, text: str) -> list[Completion]:
    """What could be typed next, with the caret at the end of `text`."""
    language = table.language_for(user.actor.id)
    text = "/" + text.lstrip().removeprefix("/")
    typed, given = split(text.removeprefix("/"))
    mid_word = not text.endswith(" ")
    if mid_word and not given and (commands := _commands(table, typed, language)):
        return commands

    reader = CommandReader(table, upload=lambda name: (name, b""), place=user.place)
    begun = text.split()[-1] if mid_word else ""
    try:
        path = reader.path(typed if given else typed.removesuffix(begun))
    except Problem:
        return [] if given else _commands(table, typed, language)
    specs = options_of(path[-1])
    used = [(spec, value) for name, value in given if (spec := named(name, specs))]
    used_names = {spec["name"] for spec, _ in used}
    unused = [spec for spec in specs if spec["name"] not in used_names]
    options = _options(unused, language, before=text.removesuffix(begun), begun=begun)
    if not given:
        return options

    name, value = given[-1]
    if (spec := named(name, specs)) is None:
        return options
    before = text[: text.rindex(value)] if value else text
    values = [
        Completion(label, detail="", text=f"{before}{written} ")
        for label, written in await _values(table, user, reader, path=path, used=used)
    ]
    if value:
        return options or (values if mid_word else [])
    detail = local(spec, language, "description")
    return values or [Completion(f"{name}:", detail=detail, text=text, attaches=takes_file(spec))]


def _commands(table: Table, typed: str, language: Language) -> list[Completion]:
    """The commands with a word that begins as `typed` does, each in the language that it was typed in.

    Those whose whole name begins so come first.
    """
    wanted = folded(typed)
    found = []
    for path in paths(top_commands(table)):
        names = [full_name(path, each) for each in (language, *LANGUAGES)]
        if name := next((name for name in names if f" {wanted}" in f" {folded(name)}"), None):
            detail = local(path[-1], language, "description")
            found.append(Completion(f"/{name}", detail=detail, text=f"/{name} "))
    return sorted(found, key=lambda command: not folded(command.label).startswith(f"/{wanted}"))


def _options(specs: list[Spec], language: Language, *, before: str, begun: str) -> list[Completion]:
    """The options whose names start with the word that has been `begun`, after the text `before` it."""
    found = []
    for spec in specs:
        names = [local(spec, each) for each in (language, *LANGUAGES)]
        if name := next((name for name in names if folded(name).startswith(folded(begun))), None):
            completion = Completion(
                f"{name}:",
                detail=local(spec, language, "description"),
                text=f"{before}{name}:",
                required=bool(spec.get("required")),
                attaches=takes_file(spec),
            )
            found.append(completion)
    return found


async def _values(
    table: Table,
    user: Presence,
    reader: CommandReader,
    *,
    path: list[Spec],
    used: list[tuple[Spec, str]],
) -> list[tuple[str, str]]:
    """The values that fit the last of the `used` options: each one's label, and what to write for it."""
    language = table.language_for(user.actor.id)
    *earlier, (spec, typed) = used
    if spec.get("autocomplete"):
        filled: dict[str, Any] = {}
        for other, value in earlier:
            with suppress(Problem):
                if other is not spec and not takes_file(other):
                    filled[other["name"]] = reader.value(other, value)
        command = " ".join(part["name"] for part in path)
        offered = await user.autocomplete(command, spec["name"], typed, filled)
        return [(choice["name"], str(choice["value"])) for choice in offered]
    if choices := spec.get("choices"):
        fitting = [choice for choice in choices if any(folded(typed) in name for name in spellings(choice))]
        names = [local(choice, language) for choice in fitting]
        return [(name, name) for name in names]
    if type_of(spec) is OptionType.boolean:
        say = words(language)
        names = [say("page.yes"), say("page.no")]
    else:
        names = [handle.name for handle in handles(table, type_of(spec), user.place)]
    return [(name, name) for name in names if folded(typed) in folded(name)]

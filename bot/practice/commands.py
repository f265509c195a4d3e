"""A slash command as it is typed, in either language, read against the commands that the bot has synced."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Any

import discord

from bot.parsing.roster.blocks import LABEL
from bot.parsing.roster.entries import read_clauses
from bot.parsing.text import folded, normalised
from bot.practice.places import Place
from bot.practice.table import LOCALES, Table
from bot.problem import Problem
from bot.wording import Language, words
from bot.wording.text import clipped
from bot.wording.vocabulary import any_of

OptionType = discord.AppCommandOptionType
Spec = dict[str, Any]  # a command, an option, a choice or a component, as Discord's JSON
Upload = tuple[str, bytes]  # a file's name and content

PLAYER = "[1-9][0-9]?"  # a player's number, as in `@12`
# A name and a colon, such as `rounds:`, but not within quotes, and not the first half of `B2:D5`.
_OPTION = re.compile(r'"[^"]*"|(?:^|(?<=\s))(?P<name>[^\W\d]+):')
# `"a b"` or `'a b'`.
_QUOTED = re.compile(r"""^(["'])(?P<text>.*)\1$""", re.DOTALL)
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,15}")  # `-3`
_YES = re.compile(f"1|{any_of('answers.yes')}")  # `true`, in any language
_NO = re.compile(f"0|{any_of('answers.no')}")  # `false`
_SLASH_COMMAND = discord.AppCommandType.chat_input.value
_PEOPLE = OptionType.user, OptionType.mentionable
_LONGEST_QUOTE = 60
_LEAST_LIKENESS = 0.8


def split(text: str, specs: list[Spec] | None = None) -> tuple[str, list[tuple[str, str]]]:
    """Split text into what comes before the options, and each option with its value.

    `fire tick rounds:3` gives `("fire tick", [("rounds", "3")])`. Given the `specs` of the command's options, the
    value of one that takes free text may hold colons.
    """
    specs = specs or []
    marks = []
    in_free_text = False
    for mark in _OPTION.finditer(text):
        if not mark["name"]:  # a quotation
            continue
        if in_free_text and not _meant_as_option(mark, specs):
            continue
        marks.append(mark)
        spec = named(mark["name"], specs)
        in_free_text = spec is not None and type_of(spec) is OptionType.string and not spec.get("choices")
    # Each piece of the text ends where the next option's name begins.
    head_end, *value_ends = [*(mark.start() for mark in marks), len(text)]
    options = []
    for mark, end in zip(marks, value_ends, strict=True):
        value = text[mark.end() : end].strip()
        options.append((mark["name"], _QUOTED.sub(r"\g<text>", value)))
    return text[:head_end].strip(), options


def _meant_as_option(mark: re.Match[str], specs: list[Spec]) -> bool:
    """Whether a name and a colon within free text begin a new option.

    They do for an option's name, for a near miss, and for a lone word such as `range:60`, which no stat line holds.
    """
    names = [name for spec in specs for name in spellings(spec)]
    if get_close_matches(folded(mark["name"]), names, n=1, cutoff=_LEAST_LIKENESS):
        return True
    word, *_ = mark.string[mark.start() :].split(maxsplit=1)
    has_value = word != mark[0]
    field = normalised(word[:_LONGEST_QUOTE])
    return mark["name"].islower() and has_value and not (read_clauses(field) or LABEL.match(field))


def type_of(option: Spec) -> OptionType:
    return OptionType(option["type"])


def takes_file(option: Spec) -> bool:
    return type_of(option) is OptionType.attachment


def options_of(command: Spec) -> list[Spec]:
    """A command's options, or a group's commands."""
    return command.get("options") or []


def local(spec: Spec, language: Language, field: str = "name") -> str:
    """A name or a description, as Discord shows it in that language."""
    return str((spec.get(f"{field}_localizations") or {}).get(LOCALES[language], spec.get(field, "")))


def full_name(path: list[Spec], language: Language) -> str:
    """A command's name after those of its groups, such as `fire tick`, in that language."""
    return " ".join(local(spec, language) for spec in path)


def spellings(spec: Spec) -> list[str]:
    """The name of a command, an option or a choice in every language, folded."""
    return [folded(name) for name in (spec["name"], *(spec.get("name_localizations") or {}).values())]


def named(name: str, specs: list[Spec]) -> Spec | None:
    """The command, option or choice that has this name in any language."""
    return next((spec for spec in specs if folded(name) in spellings(spec)), None)


def top_commands(table: Table) -> list[Spec]:
    """The slash commands and groups that the bot has synced."""
    return [
        spec
        for spec in table.env.backend.commands[None].values()
        if spec.get("type", _SLASH_COMMAND) == _SLASH_COMMAND
    ]


def subcommands(spec: Spec) -> list[Spec]:
    """The commands and groups within a group. A command has none."""
    kinds = OptionType.subcommand, OptionType.subcommand_group
    return [option for option in options_of(spec) if type_of(option) in kinds]


def paths(specs: list[Spec]) -> Iterator[list[Spec]]:
    """Each command that can be sent, after the groups that it is in."""
    for spec in specs:
        if inner := subcommands(spec):
            yield from ([spec, *path] for path in paths(inner))
        else:
            yield [spec]


def handles(table: Table, kind: OptionType, place: Place) -> list[Any]:
    """The members, roles or channels that an option of this kind can name in a place. A DM has only users."""
    members = [table.gm, *table.players]
    if place == "dm":
        return [member.user for member in members] if kind in _PEOPLE else []
    guild = table.second_server.guild if place == "server2" else table.guild
    there = [table.presence(member, place).actor for member in members]
    roles = [*guild.roles.values()]
    by_kind: dict[OptionType, list[Any]] = {
        OptionType.user: there,
        OptionType.role: roles,
        OptionType.mentionable: [*there, *roles],
        OptionType.channel: [*guild.channels.values()],
    }
    return by_kind.get(kind, [])


class CommandReader:
    """Reads commands that are typed in a `place`. Raises `Problem` for what Discord would not let anyone send.

    `upload` gives the file that an option's text stands for. `language` is that of the problems, if not the table's.
    """

    def __init__(
        self,
        table: Table,
        upload: Callable[[str], Upload],
        language: Language | None = None,
        place: Place = "server1",
    ) -> None:
        self._table = table
        self._upload = upload
        self._place = place
        self._language = language or table.language

    def read(self, text: str) -> tuple[str, dict[str, Any]]:
        """The command's English name, and its options as the simulator takes them."""
        typed, given = self._parts(text.removeprefix("/"))
        path = self.path(typed)
        specs = options_of(path[-1])
        options = {}
        for name, value in given:
            spec = named(name, specs)
            if spec is None:
                raise self._fault("no-option", command=typed, option=name, known=self._listed(specs))
            if spec["name"] in options:
                raise self._fault("twice", command=typed, option=name)
            options[spec["name"]] = self.value(spec, value)
        for spec in specs:
            if spec.get("required") and spec["name"] not in options:
                raise self._fault("required", command=typed, option=self._listed([spec]))
        return " ".join(spec["name"] for spec in path), options

    def path(self, typed: str) -> list[Spec]:
        """The command of this name, after the groups that it is in."""
        expected = top_commands(self._table)
        path: list[Spec] = []
        for word in typed.split():
            if not expected:
                known = self._listed(options_of(path[-1]))
                raise self._fault("unnamed", text=clipped(word, _LONGEST_QUOTE), known=known)
            if (spec := named(word, expected)) is None:
                break
            path.append(spec)
            expected = subcommands(spec)
        if expected:
            raise self._fault(
                "no-command", command=clipped(typed, _LONGEST_QUOTE), known=self._listed(expected)
            )
        return path

    def value(self, spec: Spec, text: str) -> object:
        """Read one option's value, as its type demands."""
        if not text:
            raise self._bad_value("empty", spec, text)
        if spec.get("choices"):
            return self._choice(spec, text)
        match type_of(spec):
            case OptionType.string:
                return self._string(spec, text)
            case OptionType.attachment:
                return self._upload(text)
            case OptionType.boolean:
                return self._boolean(spec, text)
            case OptionType.integer:
                return self._integer(spec, text)
            case _:
                return self._handle(spec, text)

    def _parts(self, text: str) -> tuple[str, list[tuple[str, str]]]:
        """The command's name, and each option with its value. Bare text goes to the first required option."""
        expected = top_commands(self._table)
        options: list[Spec] = []
        name_end = 0
        for word in re.finditer(r"\S+", text):
            if (spec := named(word[0], expected)) is None:
                break
            expected = subcommands(spec)
            options = options_of(spec)
            name_end = word.end()
        bare, given = split(text[name_end:])
        first = next((option for option in options if option.get("required")), None)
        if bare and first and not expected and not any(named(name, [first]) for name, _ in given):
            text = f"{text[:name_end]} {first['name']}:{text[name_end:].lstrip()}"
        return split(text, options)

    def _choice(self, spec: Spec, text: str) -> object:
        """The value of the choice that has this value, or else this name."""
        choices = spec["choices"]
        by_value = next((choice for choice in choices if choice["value"] == folded(text)), None)
        choice = by_value or named(text, choices)
        if choice is None:
            raise self._bad_value("no-choice", spec, text, known=self._listed(choices))
        return choice["value"]

    def _string(self, spec: Spec, text: str) -> str:
        if "max_length" in spec and len(text) > spec["max_length"]:
            raise self._bad_value("too-long", spec, text, most=str(spec["max_length"]))
        return text

    def _boolean(self, spec: Spec, text: str) -> bool:
        if _YES.fullmatch(folded(text)):
            return True
        if _NO.fullmatch(folded(text)):
            return False
        raise self._bad_value("not-boolean", spec, text)

    def _integer(self, spec: Spec, text: str) -> int:
        if not _WHOLE_NUMBER.fullmatch(folded(text)):
            raise self._bad_value("not-whole", spec, text)
        number = int(folded(text))
        if "min_value" in spec and number < spec["min_value"]:
            raise self._bad_value("too-small", spec, text, least=str(spec["min_value"]))
        if "max_value" in spec and number > spec["max_value"]:
            raise self._bad_value("too-large", spec, text, most=str(spec["max_value"]))
        return number

    def _handle(self, spec: Spec, text: str) -> object:
        """The member, role or channel of this name. A member may also be `@gm`, or a player's number."""
        wanted = folded(text).lstrip("@#")
        if type_of(spec) is OptionType.user:
            if wanted == "gm":
                return self._table.presence(self._table.gm, self._place).actor
            if re.fullmatch(PLAYER, wanted):
                return self._table.presence(self._table.player(int(wanted)), self._place).actor
        known = handles(self._table, type_of(spec), self._place)
        for handle in known:
            if folded(handle.name).lstrip("@") == wanted:
                return handle
        if not known:
            raise self._bad_value("servers-only", spec, text)
        raise self._bad_value("no-choice", spec, text, known=", ".join(handle.name for handle in known))

    def _listed(self, specs: list[Spec]) -> str:
        """Their names, in the user's language."""
        return ", ".join(local(spec, self._language) for spec in specs) or "—"

    def _bad_value(self, key: str, spec: Spec, text: str, /, **facts: str) -> Problem:
        """The Problem of an option that cannot take this text."""
        return self._fault(key, option=self._listed([spec]), text=clipped(text, _LONGEST_QUOTE), **facts)

    def _fault(self, key: str, **facts: str) -> Problem:
        return Problem(words(self._language)(f"mistyped.{key}", **facts))

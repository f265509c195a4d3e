"""A slash command as it is typed, in either language, read against the commands that the bot has synced."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Any

import discord

from bot.parsing.roster.clauses import normalised, read_clauses
from bot.parsing.text import folded
from bot.practice.table import LOCALES, Table
from bot.problem import Problem
from bot.wording import Language, words
from bot.wording.text import clipped
from bot.wording.vocabulary import any_of

Option = discord.AppCommandOptionType
Spec = dict[str, Any]
Upload = tuple[str, bytes]

PLAYER = "[1-9][0-9]?"
# A name and a colon, but not within quotes, and not the first half of `B2:D5`.
_OPTION = re.compile(r'"[^"]*"|(?:^|(?<=\s))([^\W\d]+):')
_YES, _NO = re.compile(f"1|{any_of('answers.yes')}"), re.compile(f"0|{any_of('answers.no')}")
_LONGEST_QUOTE = 60
_NEAR = 0.8


def split(text: str, specs: list[Spec] | None = None) -> tuple[str, list[tuple[str, str]]]:
    """What comes before the options, and each option with its value. Given `specs`, a text may hold colons."""
    marks, in_text = [], False
    for mark in _OPTION.finditer(text):
        if mark[1] and not (specs and in_text and not _meant_as_option(mark, specs)):
            marks.append(mark)
            spec = named(mark[1], specs or [])
            in_text = spec is not None and Option(spec["type"]) is Option.string and not spec.get("choices")
    ends = [*(mark.start() for mark in marks), len(text)]
    values = [text[mark.end() : end].strip() for mark, end in zip(marks, ends[1:], strict=True)]
    unquoted = [re.sub(r"""^(["'])(.*)\1$""", r"\2", value, flags=re.DOTALL) for value in values]
    return text[: ends[0]].strip(), [(mark[1], value) for mark, value in zip(marks, unquoted, strict=True)]


def _meant_as_option(mark: re.Match[str], specs: list[Spec]) -> bool:
    """An option's name, a near miss, or a lone word such as `range:60`, which no stat line would hold."""
    if get_close_matches(folded(mark[1]), [name for spec in specs for name in spellings(spec)], 1, _NEAR):
        return True
    word = mark.string[mark.start() :].split(maxsplit=1)[0]
    return mark[1].islower() and word != mark[0] and not read_clauses(normalised(word[:_LONGEST_QUOTE]))


def local(spec: Spec, language: Language, field: str = "name") -> str:
    """A name or a description, as Discord shows it in that language."""
    return str((spec.get(f"{field}_localizations") or {}).get(LOCALES[language], spec.get(field, "")))


def spellings(spec: Spec) -> list[str]:
    """Its folded name in every language."""
    return [folded(name) for name in (spec["name"], *(spec.get("name_localizations") or {}).values())]


def named(name: str, specs: list[Spec]) -> Spec | None:
    """The command, option or choice that has this name in any language."""
    return next((spec for spec in specs if folded(name) in spellings(spec)), None)


def top_commands(table: Table) -> list[Spec]:
    """The slash commands and groups that the bot has synced."""
    return [spec for spec in table.env.backend.commands[None].values() if spec.get("type", 1) == 1]


def subcommands(spec: Spec) -> list[Spec]:
    """Empty unless it is a group."""
    kinds = Option.subcommand, Option.subcommand_group
    return [it for it in spec.get("options") or () if Option(it["type"]) in kinds]


def paths(specs: list[Spec]) -> Iterator[list[Spec]]:
    """Each command that can be sent, after the groups that it is in."""
    for spec in specs:
        yield from ([spec, *rest] for rest in [*paths(subcommands(spec))] or [[]])


def handles(table: Table, kind: Option) -> list[Any]:
    """The members, roles or channels that an option of this kind can name."""
    members, roles = [table.gm, *table.players], [*table.guild.roles.values()]
    by_kind: dict[Option, list[Any]] = {
        Option.user: members,
        Option.role: roles,
        Option.mentionable: [*members, *roles],
        Option.channel: [*table.guild.channels.values()],
    }
    return by_kind.get(kind, [])


class CommandReader:
    """Raises `Problem`, in the table's language, for what Discord would not let anyone send."""

    def __init__(self, table: Table, upload: Callable[[str], Upload]) -> None:
        self._table, self._upload = table, upload

    def read(self, text: str) -> tuple[str, dict[str, Any]]:
        """The command's English name, and its options as the simulator takes them."""
        typed, given = self.parts(text.removeprefix("/"))
        path = self.path(typed)
        specs, options = path[-1].get("options") or [], {}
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

    def parts(self, text: str) -> tuple[str, list[tuple[str, str]]]:
        """The command's name, and each option with its value. Bare text goes to the first required option."""
        specs, end = top_commands(self._table), 0
        options: list[Spec] = []
        for word in re.finditer(r"\S+", text):
            if (spec := named(word[0], specs)) is None:
                break
            specs, options, end = subcommands(spec), spec.get("options") or [], word.end()
        bare, given = split(text[end:])
        first = next((it for it in options if it.get("required")), None)
        if bare and first and not specs and not any(named(name, [first]) for name, _ in given):
            text = f"{text[:end]} {first['name']}:{text[end:].lstrip()}"
        return split(text, options)

    def path(self, typed: str) -> list[Spec]:
        """The command of this name, after the groups that it is in."""
        specs, path = top_commands(self._table), list[Spec]()
        for word in typed.split():
            if not specs:
                known = self._listed(path[-1].get("options") or [])
                raise self._fault("unnamed", text=clipped(word, _LONGEST_QUOTE), known=known)
            if (spec := named(word, specs)) is None:
                break
            specs, path = subcommands(spec), [*path, spec]
        if specs:
            raise self._fault("no-command", command=clipped(typed, _LONGEST_QUOTE), known=self._listed(specs))
        return path

    def value(self, spec: Spec, text: str) -> object:
        """One option's value."""
        kind, table = Option(spec["type"]), self._table
        facts = {"option": self._listed([spec]), "text": clipped(text, _LONGEST_QUOTE)}
        if not text:
            raise self._fault("empty", **facts)
        if choices := spec.get("choices"):
            choice = next((it for it in choices if it["value"] == folded(text)), None) or named(text, choices)
            if choice is None:
                raise self._fault("no-choice", known=self._listed(choices), **facts)
            return choice["value"]
        if kind is Option.string:
            if len(text) > spec.get("max_length", len(text)):
                raise self._fault("too-long", most=str(spec["max_length"]), **facts)
            return text
        if kind is Option.attachment:
            return self._upload(text)
        if kind is Option.boolean:
            if not (_YES.fullmatch(folded(text)) or _NO.fullmatch(folded(text))):
                raise self._fault("not-boolean", **facts)
            return bool(_YES.fullmatch(folded(text)))
        if kind is Option.integer:
            if not re.fullmatch(r"[+-]?[0-9]{1,15}", folded(text)):
                raise self._fault("not-whole", **facts)
            number = int(folded(text))
            if number < spec.get("min_value", number):
                raise self._fault("too-small", least=str(spec["min_value"]), **facts)
            if number > spec.get("max_value", number):
                raise self._fault("too-large", most=str(spec["max_value"]), **facts)
            return number
        wanted = folded(text).lstrip("@#")
        if kind is Option.user and (wanted == "gm" or re.fullmatch(PLAYER, wanted)):
            return table.gm if wanted == "gm" else table.player(int(wanted))
        for handle in handles(table, kind):
            if folded(handle.name).lstrip("@") == wanted:
                return handle
        raise self._fault("no-choice", known=", ".join(it.name for it in handles(table, kind)), **facts)

    def _listed(self, specs: list[Spec]) -> str:
        return ", ".join(local(spec, self._table.language) for spec in specs) or "—"

    def _fault(self, key: str, **facts: str) -> Problem:
        return Problem(words(self._table.language)(f"mistyped.{key}", **facts))

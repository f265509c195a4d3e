"""Steps as they are typed for `strayfire try`: a command, a click, a pick or a form."""

import re
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.parsing.text import folded
from bot.practice.table import Table
from bot.problem import Problem

Option = discord.AppCommandOptionType
_Spec = dict[str, Any]

# A name and a colon, but not within quotes, and not the first half of `B2:D5`.
_OPTION = re.compile(r'"[^"]*"|(?:^|(?<=\s))([^\W\d]+):')
_PLAYER = "[1-9][0-9]?"
_YES, _NO = ("true", "yes", "on", "1", "да"), ("false", "no", "off", "0", "нет")


class Script:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._results: list[tuple[simcord.MemberActor, InteractionResult]] = []

    async def take(
        self,
        step: str,
        actor: simcord.MemberActor | None = None,
        channel: simcord.ChannelHandle | None = None,
    ) -> InteractionResult:
        actor, step = actor or self._table.gm, step.strip()
        if who := re.match(rf"@({_PLAYER})\s+", step):
            actor, step = self._table.player(int(who[1])), step[who.end() :]
        verb, _, rest = step.partition(" ")
        try:
            if verb in ("click", "pick"):
                result = await self._press(actor, verb, rest)
            elif verb == "form":
                result = await self._fill_in(actor, rest)
            else:
                name, options = self._command(step.removeprefix("/"))
                result = await actor.slash(channel or self._table.channel, name, **options)
        except simcord.SetupError as error:
            raise Problem(f"Discord would not send {step!r}: {error}") from None
        self._results.append((actor, result))
        return result

    def _command(self, text: str) -> tuple[str, dict[str, Any]]:
        path, given = _split(text)
        specs, names = list(self._table.env.backend.commands[None].values()), list[str]()
        for word in path.split():
            spec = _named(
                word, [spec for spec in specs if spec.get("type", 1) == 1], f"/{path} is not a command"
            )
            specs, names = spec.get("options") or [], [*names, spec["name"]]
        options = {}
        for name, value in given:
            spec = _named(name, specs, f"/{path} has no option {name}")
            if spec["name"] in options:
                raise Problem(f"/{path} was given {name} twice: give it once.")
            options[spec["name"]] = self._value(spec, value)
        return " ".join(names), options

    def _value(self, spec: _Spec, text: str) -> object:
        kind, name = Option(spec["type"]), spec["name"]
        if choices := spec.get("choices"):
            by_value = [choice["value"] for choice in choices if choice["value"] == folded(text)]
            return (
                by_value[0]
                if by_value
                else _named(text, choices, f"{name} cannot be {text!r}", "value")["value"]
            )
        if kind is Option.integer and re.fullmatch(r"[+-]?[0-9]{1,18}", folded(text)):
            return int(folded(text))
        if kind is Option.boolean and folded(text) in _YES + _NO:
            return folded(text) in _YES
        if kind is Option.attachment:
            try:
                return Path(text).name, Path(text).expanduser().read_bytes()
            except OSError as error:
                raise Problem(f"{text} cannot be read ({error.strerror}): check the path.") from None
        table = self._table
        if kind is Option.user and (player := re.fullmatch(f"@?({_PLAYER})", text)):
            return table.player(int(player[1]))
        known: dict[Option, dict[str, Any]] = {
            Option.user: {"gm": table.gm, **{str(n): it for n, it in enumerate(table.players, 1)}},
            Option.role: {folded(role): handle for role, handle in table.guild.roles.items()},
            Option.channel: {**table.guild.channels},
        }
        if kind is Option.string:
            return text
        for key, handle in known.get(kind, {}).items():
            if folded(text).lstrip("@#") in (key.lstrip("@"), folded(handle.name)):
                return handle
        wanted = (
            ", ".join(known[kind])
            if kind in known
            else "true or false"
            if kind is Option.boolean
            else "a whole number"
        )
        raise Problem(f"{name} cannot be {text!r}: give {wanted}.")

    async def _press(self, actor: simcord.MemberActor, verb: str, label: str) -> InteractionResult:
        for message in self._seen_by(actor):
            for part in walk_components(message.components):
                if verb == "click" and folded(part.get("label") or "") == folded(label):
                    return await actor.click(message, custom_id=part["custom_id"])
                picks = [
                    it["value"] for it in part.get("options", ()) if folded(label) in folded(it["label"])
                ]
                if verb == "pick" and picks:
                    return await actor.select(message, picks[:1], custom_id=part["custom_id"])
        raise Problem(f"No card offers {label!r} to {verb}: copy the label from a card.")

    async def _fill_in(self, actor: simcord.MemberActor, text: str) -> InteractionResult:
        shown = next(
            (result for who, result in reversed(self._results) if who is actor and result.modal), None
        )
        if shown is None or shown.modal is None:
            raise Problem("No form is open: click the button that opens it first.")
        values = {field["custom_id"]: field.get("value") or "" for _, field in fields_of(shown.modal)}
        values |= {name: value.replace("\\n", "\n") for name, value in _split(text)[1]}
        return await actor.submit_modal(shown, {name: value for name, value in values.items() if value})

    def _seen_by(self, actor: simcord.MemberActor) -> list[ResponseMessage]:
        """Newest first."""
        channels = self._table.env.backend.channels
        return [
            message
            for message in reversed(self._table.messages.seen_by(actor.id))
            if channels[message.channel_id].guild_id == actor.guild.id
        ]


def fields_of(form: _Spec) -> list[tuple[str, _Spec]]:
    return [(row["label"], row["component"]) for row in form["components"]]


def _split(text: str) -> tuple[str, list[tuple[str, str]]]:
    """What comes before the options, and each option with its value."""
    marks = [mark for mark in _OPTION.finditer(text) if mark[1]]
    ends = [*(mark.start() for mark in marks), len(text)]
    values = [text[mark.end() : end].strip() for mark, end in zip(marks, ends[1:], strict=True)]
    unquoted = [re.sub(r"""^(["'])(.*)\1$""", r"\2", value, flags=re.DOTALL) for value in values]
    return text[: ends[0]].strip(), [(mark[1], value) for mark, value in zip(marks, unquoted, strict=True)]


def _named(name: str, specs: list[_Spec], fault: str, shown: str = "name") -> _Spec:
    for spec in specs:
        if folded(name) in map(folded, (spec["name"], *(spec.get("name_localizations") or {}).values())):
            return spec
    raise Problem(f"{fault}: choose from {', '.join(spec[shown] for spec in specs) or 'nothing more'}.")

"""Steps as they are typed for `strayfire try`: a command, a click, a pick or a form."""

import re
from pathlib import Path

import discord
import simcord
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.custom_ids import OfferButton, route_of
from bot.parsing.text import folded
from bot.practice.commands import PLAYER, CommandReader, Spec, Upload, split
from bot.practice.table import Table
from bot.problem import Problem

_MENU = discord.ComponentType.string_select.value
# `@2 ` in `@2 click Join`.
_SEAT = re.compile(rf"@(?P<number>{PLAYER})\s+")
# What follows a label proper: ` (10 ft)` in `Outside (10 ft)`, or ` · hurt` in `orc · hurt`.
_REMARK = re.compile(r" [(·].*")


class Script:
    """Takes typed steps at a table, one after another."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._results: list[tuple[simcord.MemberActor, InteractionResult]] = []

    async def take(
        self,
        step: str,
        actor: simcord.MemberActor | None = None,
        channel: simcord.ChannelHandle | None = None,
    ) -> InteractionResult:
        """Take a step as the GM, unless it or `actor` names another. Raises Problem if it cannot be sent."""
        actor = actor or self._table.gm
        step = step.strip()
        if seat := _SEAT.match(step):
            actor = self._table.player(int(seat["number"]))
            step = step[seat.end() :]
        verb, _, rest = step.partition(" ")
        try:
            if verb in ("click", "pick") and not folded(rest):
                raise Problem(f"{verb} needs a label: copy one from a card.")
            if verb == "click":
                result = await self._click(actor, rest)
            elif verb == "pick":
                result = await self._pick(actor, rest)
            elif verb == "form":
                result = await self._fill_in(actor, rest)
            else:
                name, options = CommandReader(self._table, _file_at).read(step)
                result = await actor.slash(channel or self._table.channel, name, **options)
        except simcord.SetupError as error:
            raise Problem(f"Discord would not send {step!r}: {error}") from None
        self._results.append((actor, result))
        return result

    async def _click(self, actor: simcord.MemberActor, label: str) -> InteractionResult:
        """Press the button that has exactly this label, on the latest card that has one."""
        for message in self._seen_by(actor):
            for part in walk_components(message.components):
                if folded(part.get("label") or "") == folded(label):
                    return await actor.click(message, custom_id=part["custom_id"])
        raise Problem(f"No card offers {label!r} to click: copy the label from a card.")

    async def _pick(self, actor: simcord.MemberActor, label: str) -> InteractionResult:
        """Pick what fits `label` best, from the menus or a panel's buttons, on the latest card that has any."""
        for message in self._seen_by(actor):
            parts = list(walk_components(message.components))
            offered = [part for part in parts if route_of(part.get("custom_id", "")) == OfferButton.route()]
            offered += [
                option | {"custom_id": part["custom_id"]}
                for part in parts
                for option in part.get("options", ())
            ]
            if option := _option_called(label, offered) or _option_holding(label, offered):
                if "value" not in option:
                    return await actor.click(message, custom_id=option["custom_id"])
                return await actor.select(message, [option["value"]], custom_id=option["custom_id"])
        raise Problem(f"No card offers {label!r} to pick: copy the label from a card.")

    async def _fill_in(self, actor: simcord.MemberActor, text: str) -> InteractionResult:
        """Send the actor's latest form with the answers in `text`. The other fields keep what they showed."""
        forms = [result for who, result in self._results if who is actor and result.modal]
        shown = forms[-1] if forms else None
        if shown is None or shown.modal is None:
            raise Problem("No form is open: click the button that opens it first.")
        fields = {field["custom_id"]: field for _, field in fields_of(shown.modal)}
        values = {name: value_in(field) for name, field in fields.items()}
        _, given = split(text)
        for name, typed in given:
            option = _option_called(typed, fields.get(name, {}).get("options", []))
            values[name] = option["value"] if option else typed.replace("\\n", "\n")
        menus = [name for name, field in fields.items() if field["type"] == _MENU]
        answers = {name: [value] if name in menus else value for name, value in values.items() if value}
        return await actor.submit_modal(shown, answers)

    def _seen_by(self, actor: simcord.MemberActor) -> list[ResponseMessage]:
        """The messages of the actor's server that they can see, newest first."""
        channels = self._table.env.backend.channels
        return [
            message
            for message in reversed(self._table.messages.seen_by(actor.id))
            if channels[message.channel_id].guild_id == actor.guild.id
        ]


def _option_called(typed: str, options: list[Spec]) -> Spec | None:
    """The option that has this label; else this label and a remark; else a label that begins with these words."""
    wanted = folded(typed)
    labelled = [(folded(option["label"]), option) for option in options]
    exact = [option for label, option in labelled if label == wanted]
    with_remark = [option for label, option in labelled if _REMARK.sub("", label) == wanted]
    with_more_words = [option for label, option in labelled if label.startswith(f"{wanted} ")]
    return next(iter(exact or with_remark or with_more_words), None)


def _option_holding(typed: str, options: list[Spec]) -> Spec | None:
    """The first option that has this text anywhere in its label."""
    return next((option for option in options if folded(typed) in folded(option["label"])), None)


def value_in(field: Spec) -> str:
    """What a form's field holds before it is touched."""
    picked = (option["value"] for option in field.get("options", ()) if option.get("default"))
    return str(next(picked, field.get("value") or ""))


def fields_of(form: Spec) -> list[tuple[str, Spec]]:
    """Each field of a form, after its label."""
    return [(row["label"], row["component"]) for row in form["components"]]


def _file_at(path: str) -> Upload:
    """Read a file to upload."""
    try:
        return Path(path).name, Path(path).expanduser().read_bytes()
    except (OSError, RuntimeError) as error:  # the latter for a ~ that is nobody's home
        raise Problem(
            f"{path} cannot be read ({getattr(error, 'strerror', error)}): check the path."
        ) from None

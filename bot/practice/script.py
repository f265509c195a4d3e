"""Steps as they are typed for `strayfire try`: a command, a click, a pick or a form."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import discord
import simcord
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.custom_ids import OfferButton, route_of
from bot.parsing.text import folded
from bot.practice.commands import PLAYER, CommandReader, Spec, Upload, split
from bot.practice.places import PLACES, Place, Presence
from bot.practice.table import Table
from bot.problem import Problem

_MENU = discord.ComponentType.string_select.value
# `@2 ` or `@dm ` in `@2 @dm click Join`.
_ADDRESS = re.compile(r"@(?P<name>\S*)\s*")
# What follows a label proper: ` (10 ft)` in `Outside (10 ft)`, or ` · hurt` in `orc · hurt`.
_REMARK = re.compile(r" [(·].*")


class Addressed(NamedTuple):
    """A step's text, with who takes it and where. `player` is a number from 1, or None if it names nobody."""

    player: int | None
    place: Place
    text: str


def addressed(step: str) -> Addressed:
    """Read what a step begins with: a player such as `@2`, a place such as `@dm`, or both in either order."""
    player: int | None = None
    place: Place | None = None
    text = step.strip()
    while address := _ADDRESS.match(text):
        name = address["name"].lower()
        if player is None and re.fullmatch(PLAYER, name):
            player = int(name)
        elif place is None and name in PLACES:
            place = name
        else:
            raise Problem(
                f"A step cannot have @{address['name']} there: begin it with one player, such as @2, "
                "or one place, @dm or @server2, or one of each."
            )
        text = text[address.end() :]
    return Addressed(player, place or "server1", text)


class Script:
    """Takes typed steps at a table, one after another."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._results: list[tuple[Presence, InteractionResult]] = []

    async def take(
        self,
        step: str,
        actor: simcord.MemberActor | None = None,
        channel: simcord.ChannelHandle | None = None,
    ) -> InteractionResult:
        """Take a step as the GM in the first server, unless the step, `actor` or `channel` says otherwise.

        Raises Problem if it cannot be sent.
        """
        player, place, step = addressed(step)
        member = self._table.player(player) if player else actor or self._table.gm
        user = self._table.presence(member, place)
        if channel:
            user = replace(user, channel=channel)
        verb, _, rest = step.partition(" ")
        try:
            if verb in ("click", "pick") and not folded(rest):
                raise Problem(f"{verb} needs a label: copy one from a card.")
            if verb == "click":
                result = await self._click(user, rest)
            elif verb == "pick":
                result = await self._pick(user, rest)
            elif verb == "form":
                result = await self._fill_in(user, rest)
            else:
                name, options = CommandReader(self._table, _file_at, place=place).read(step)
                result = await user.slash(name, options)
        except simcord.SetupError as error:
            raise Problem(f"Discord would not send {step!r}: {error}") from None
        self._results.append((user, result))
        return result

    async def _click(self, user: Presence, label: str) -> InteractionResult:
        """Press the button that has exactly this label, on the latest card that has one."""
        for message in self._seen_by(user):
            for part in walk_components(message.components):
                if folded(part.get("label") or "") == folded(label):
                    return await user.actor.click(message, custom_id=part["custom_id"])
        raise Problem(f"No card offers {label!r} to click: copy the label from a card.")

    async def _pick(self, user: Presence, label: str) -> InteractionResult:
        """Pick what fits `label` best, from the menus or a panel's buttons, on the latest card that has any."""
        for message in self._seen_by(user):
            parts = list(walk_components(message.components))
            offered = [part for part in parts if route_of(part.get("custom_id", "")) == OfferButton.route()]
            offered += [
                option | {"custom_id": part["custom_id"]}
                for part in parts
                for option in part.get("options", ())
            ]
            if option := _option_called(label, offered) or _option_holding(label, offered):
                if "value" not in option:
                    return await user.actor.click(message, custom_id=option["custom_id"])
                return await user.actor.select(message, [option["value"]], custom_id=option["custom_id"])
        raise Problem(f"No card offers {label!r} to pick: copy the label from a card.")

    async def _fill_in(self, user: Presence, text: str) -> InteractionResult:
        """Send the user's latest form here with the answers in `text`. The other fields keep what they showed."""
        forms = [result for who, result in self._results if who.actor is user.actor and result.modal]
        shown = forms[-1] if forms else None
        if shown is None or shown.modal is None:
            raise Problem(
                "No form is open: click the button that opens it first, as the same user in the same place."
            )
        fields = {field["custom_id"]: field for _, field in fields_of(shown.modal)}
        values = {name: value_in(field) for name, field in fields.items()}
        _, given = split(text)
        for name, typed in given:
            option = _option_called(typed, fields.get(name, {}).get("options", []))
            values[name] = option["value"] if option else typed.replace("\\n", "\n")
        menus = [name for name, field in fields.items() if field["type"] == _MENU]
        answers = {name: [value] if name in menus else value for name, value in values.items() if value}
        return await user.actor.submit_modal(shown, answers)

    def _seen_by(self, user: Presence) -> list[ResponseMessage]:
        """The messages of the user's server, or of their DM, that they can see, newest first."""
        channels = self._table.env.backend.channels
        return [
            message
            for message in reversed(self._table.messages.seen_by(user.actor.id))
            if message.channel_id == user.channel.id or channels[message.channel_id].guild_id == user.home_id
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

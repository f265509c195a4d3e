"""Steps as they are typed for `strayfire try`: a command, a click, a pick or a form."""

import re
from pathlib import Path

import simcord
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.parsing.text import folded
from bot.practice.commands import PLAYER, CommandReader, Spec, Upload, split
from bot.practice.table import Table
from bot.problem import Problem

_MENU = 3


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
        """The GM takes the step, unless it or `actor` names another. Raises Problem if it cannot be sent."""
        actor, step = actor or self._table.gm, step.strip()
        if who := re.match(rf"@({PLAYER})\s+", step):
            actor, step = self._table.player(int(who[1])), step[who.end() :]
        verb, _, rest = step.partition(" ")
        try:
            if verb in ("click", "pick"):
                result = await self._press(actor, verb, rest)
            elif verb == "form":
                result = await self._fill_in(actor, rest)
            else:
                name, options = CommandReader(self._table, _file_at).read(step)
                result = await actor.slash(channel or self._table.channel, name, **options)
        except simcord.SetupError as error:
            raise Problem(f"Discord would not send {step!r}: {error}") from None
        self._results.append((actor, result))
        return result

    async def _press(self, actor: simcord.MemberActor, verb: str, label: str) -> InteractionResult:
        if not folded(label):
            raise Problem(f"{verb} needs a label: copy one from a card.")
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
        fields = {field["custom_id"]: field for _, field in fields_of(shown.modal)}
        values = {name: value_in(field) for name, field in fields.items()}
        for name, value in split(text)[1]:
            options = fields.get(name, {}).get("options", ())
            picks = [
                it["value"] for it in options if f"{folded(it['label'])} ".startswith(f"{folded(value)} ")
            ]
            values[name] = picks[0] if picks else value.replace("\\n", "\n")
        menus = [name for name, field in fields.items() if field["type"] == _MENU]
        answers = {name: [value] if name in menus else value for name, value in values.items() if value}
        return await actor.submit_modal(shown, answers)

    def _seen_by(self, actor: simcord.MemberActor) -> list[ResponseMessage]:
        """Newest first."""
        channels = self._table.env.backend.channels
        return [
            message
            for message in reversed(self._table.messages.seen_by(actor.id))
            if channels[message.channel_id].guild_id == actor.guild.id
        ]


def value_in(field: Spec) -> str:
    """What a form's field holds before it is touched."""
    picked = (it["value"] for it in field.get("options", ()) if it.get("default"))
    return str(next(picked, field.get("value") or ""))


def fields_of(form: Spec) -> list[tuple[str, Spec]]:
    """Each field of a form, after its label."""
    return [(row["label"], row["component"]) for row in form["components"]]


def _file_at(path: str) -> Upload:
    try:
        return Path(path).name, Path(path).expanduser().read_bytes()
    except (OSError, RuntimeError) as error:  # the latter for a ~ that is nobody's home
        raise Problem(
            f"{path} cannot be read ({getattr(error, 'strerror', error)}): check the path."
        ) from None

"""The table as the page plays it: what each seat sees, and what it can send."""

from dataclasses import dataclass
from typing import Any

from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.practice.commands import CommandReader, Option, Spec, Upload, handles, local
from bot.practice.guide import Offer, next_step
from bot.practice.table import Table
from bot.practice.views import ENTITY_MENUS, Views
from bot.problem import Problem
from bot.wording import LANGUAGES, Language, language_name, words

_PLAYERS = "1", "2", "3", "4"
_PAGE_WORDS = (
    "title welcome intro seats language guide box send attach attached detach required private edited "
    "updated choose submit cancel download gone too-large"
)


@dataclass(frozen=True)
class File:
    name: str
    content_type: str
    content: bytes


class Chat:
    """The simulator takes one thing at a time, so callers must not overlap. Mistakes raise `Problem`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.seats = {"gm": table.gm, **{seat: table.player(int(seat)) for seat in _PLAYERS}}
        self.seats["spectator"] = table.player(len(_PLAYERS) + 1)
        self._typed: dict[int, str] = {}
        self._forms: dict[str, InteractionResult] = {}
        self._name_seats()

    async def view(self, seat: str) -> Spec:
        """All that the page shows to one seat."""
        table, views, say = self.table, Views(self.table), words(self.table.language)
        step, player = await next_step(table)
        form = self._forms.get(seat)
        return {
            "language": table.language,
            "languages": [{"id": it, "name": language_name(it)} for it in LANGUAGES],
            "words": {key: say(f"page.{key}") for key in _PAGE_WORDS.split()},
            "seat": seat,
            "seats": [{"id": key, "name": actor.name} for key, actor in self.seats.items()],
            "messages": [views.message(it._message, self._typed.get(it.id)) for it in self._seen_by(seat)],
            "form": views.form(form.modal) | {"id": str(form._interaction.id)}
            if form and form.modal
            else None,
            "guide": {
                "key": step.key,
                "text": say(f"guide-{step.key}"),
                "offers": [*filter(None, (self._offer(it, seat, player) for it in step.offers))],
            },
        }

    async def speak(self, language: Language) -> None:
        """Change the language of the page, of every seat's Discord and of the server."""
        self.table.language, settings = language, self.table.services.store.settings
        self._name_seats()
        await settings.change(self.table.guild.id, {"language": language})

    async def command(self, seat: str, text: str, upload: Upload | None) -> None:
        """An `upload` that the text does not name goes to the command's first option for a file."""
        say, text = words(self.table.language), text.strip()
        if not text.startswith("/"):
            raise Problem(say("mistyped.chat"))

        def attached(_: str) -> Upload:
            if upload is None:
                raise Problem(say("mistyped.no-file"))
            return upload

        reader = CommandReader(self.table, attached)
        name, options = reader.read(text)
        if upload and upload not in options.values():
            specs = reader.path(reader.parts(text[1:])[0])[-1].get("options") or ()
            spec = next((it for it in specs if Option(it["type"]) is Option.attachment), None)
            if spec is None:
                raise Problem(say("mistyped.no-use-for-file"))
            options[spec["name"]] = upload
            text += f" {local(spec, self.table.language)}:{upload[0]}"
        result = await self.seats[seat].slash(self.table.channel, name, **options)
        if answer := result.response or next(iter(result.followups), None):
            self._typed[answer.id] = text
        self._note_form(seat, result)

    async def press(self, seat: str, message_id: str, custom_id: str, values: list[str] | None) -> None:
        """A button or, with `values`, a menu."""
        for message, part in self._components(seat):
            if (str(message.id), part.get("custom_id")) == (message_id, custom_id):
                actor = self.seats[seat]
                if values is None:
                    result = await actor.click(message, custom_id=custom_id)
                else:
                    result = await actor.select(message, self._chosen(part, values), custom_id=custom_id)
                return self._note_form(seat, result)
        raise Problem(words(self.table.language)("mistyped.stale"))

    async def submit(self, seat: str, values: dict[str, Any] | None) -> None:
        """The seat's open form; None closes it unsent."""
        shown = self._forms.get(seat)
        if values is None:
            self._forms.pop(seat, None)
            return
        if shown is None or shown.modal is None:
            raise Problem(words(self.table.language)("mistyped.stale"))
        for field in Views(self.table).form(shown.modal)["fields"]:
            if field.get("custom_id") in values:
                values[field["custom_id"]] = self._chosen(field, values[field["custom_id"]])
        self._note_form(seat, await self.seats[seat].submit_modal(shown, values))

    def file(self, seat: str, message_id: str, file_id: str) -> File | None:
        """None unless this seat can see it."""
        for message in self._seen_by(seat):
            for file in message._message.attachments:
                if (str(message.id), file["id"]) == (message_id, file_id):
                    return File(file["filename"], file["content_type"], self.table.content_at(file["url"]))
        return None

    def _offer(self, offer: Offer, seat: str, player: int | None) -> Spec | None:
        say = words(self.table.language)
        if offer.by == "gm":
            seat = "gm"
        elif offer.by == "player":
            anyone = seat if seat in _PLAYERS else _PLAYERS[0]
            seat = next((key for key, actor in self.seats.items() if actor.id == player), anyone)
        shown = {"label": say(f"offer-{offer.key}"), "seat": seat}
        if offer.button is None:
            return shown | {"text": say(f"offer-{offer.key}.command")}
        for message, part in self._components(seat):
            if part.get("custom_id", "").partition(":")[0] == offer.button.route():
                return shown | {
                    "message": str(message.id),
                    "custom_id": part["custom_id"],
                    "option": offer.option,
                }
        return None

    def _seen_by(self, seat: str) -> list[ResponseMessage]:
        seen = self.table.messages.seen_by(self.seats[seat].id)
        return [it for it in seen if it.channel_id == self.table.channel.id]

    def _components(self, seat: str) -> list[tuple[ResponseMessage, Spec]]:
        """Newest first."""
        return [(it, part) for it in reversed(self._seen_by(seat)) for part in walk_components(it.components)]

    def _chosen(self, part: Spec, values: Any) -> Any:
        """The simulator takes members, roles and channels themselves, and not their ids."""
        kind = ENTITY_MENUS.get(part["type"])
        return [it for it in handles(self.table, kind) if str(it.id) in values] if kind else values

    def _note_form(self, seat: str, result: InteractionResult) -> None:
        self._forms.pop(seat, None)
        if result.modal:
            self._forms[seat] = result

    def _name_seats(self) -> None:
        say = words(self.table.language)
        names = {"gm": say("the-gm"), "spectator": say("practice.spectator")}
        for seat, actor in self.seats.items():
            user = self.table.env.backend.get_user(actor.id)
            user.name = user.global_name = names.get(seat) or say("practice.player", number=int(seat))

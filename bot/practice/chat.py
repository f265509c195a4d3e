"""One place as the page plays it: what each seat sees there, and what it can send."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from discord import ComponentType
from simcord.actors import _component_interaction
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.custom_ids import route_of
from bot.practice.commands import (
    CommandReader,
    Spec,
    Upload,
    handles,
    local,
    options_of,
    takes_file,
)
from bot.practice.guide import Offer, next_step
from bot.practice.places import PLACES, Place, Presence
from bot.practice.table import Table
from bot.practice.uploads import shared_out
from bot.practice.views import ENTITY_MENUS, Views
from bot.problem import Problem
from bot.wording import LANGUAGES, Language, Words, language_name, words

_PLAYERS = "1", "2", "3", "4"
_WARNING = "⚠️"  # every refusal begins with it
_PAGE_WORDS = (
    "title welcome seats places language guide box send attach attached detach required private edited "
    "updated choose submit cancel download gone too-large too-many"
)


@dataclass(frozen=True)
class Download:
    """A file that the bot attached, as the page fetches it."""

    name: str
    content_type: str
    content: bytes


class Chat:
    """Plays one place for each seat of the page. If that is "dm", each seat has a channel of its own.

    A user's mistake raises `Problem`. The simulator takes one thing at a time, so callers must not overlap.
    """

    def __init__(self, table: Table, place: Place = "server1") -> None:
        self.table = table
        self.place = place
        self.seats = {"gm": table.gm, **{seat: table.player(int(seat)) for seat in _PLAYERS}}
        self.seats["spectator"] = table.player(len(_PLAYERS) + 1)
        self._typed: dict[int, str] = {}  # the command that each message answers, by the message's id
        self._forms: dict[str, InteractionResult] = {}  # what opened each seat's open form
        self._name_seats()

    async def view(self, seat: str) -> Spec:
        """All that the page shows to one seat."""
        language = self.language_at(seat)
        views = Views(self.table, language, self.place)
        say = words(language)
        user = self.user_at(seat)
        step, player = await next_step(self.table, user if self.place == "dm" else self.user_at("gm"))
        settings = await self.table.services.store.settings.of(user.home_id)
        in_its_system = words(language, settings.system_in(user.channel.id, None))
        offers = [self._offer(offer, seat, player, in_its_system) for offer in step.offers]
        form = None
        if (opener := self._forms.get(seat)) and opener.modal:
            form = views.form(opener.modal) | {"id": str(opener._interaction.id)}
        return {
            "language": language,
            "languages": [{"id": each, "name": language_name(each)} for each in LANGUAGES],
            "words": {key: say(f"page.{key}") for key in _PAGE_WORDS.split()},
            "place": self.place,
            "places": [_named_place(place, say) for place in PLACES],
            "seat": seat,
            "seats": [{"id": key, "name": actor.name} for key, actor in self.seats.items()],
            "messages": [
                views.message(seen._message, self._typed.get(seen.id)) for seen in self._seen_by(seat)
            ],
            "form": form,
            "guide": {
                "key": step.key,
                "text": say(f"guide-{step.key}"),
                "offers": [offer for offer in offers if offer],
            },
        }

    def user_at(self, seat: str) -> Presence:
        """A seat's user in this place."""
        return self.table.presence(self.seats[seat], self.place)

    def language_at(self, seat: str) -> Language:
        """The language of a seat's page and of its Discord."""
        return self.table.language_for(self.seats[seat].id)

    async def speak(self, seat: str, language: Language) -> None:
        """Change a seat's language. The GM's is also the servers', and that of each seat that has chosen none."""
        if seat != "gm":
            self.table.languages[self.seats[seat].id] = language
            return
        self.table.language = language
        self._name_seats()
        for guild in (self.table.guild, self.table.second_server.guild):
            await self.table.services.store.settings.change(guild.id, {"language": language})

    async def command(self, seat: str, text: str, uploads: Sequence[Upload] | None = None) -> bool:
        """Send a typed command with the files that are attached, and tell whether the bot took it."""
        language = self.language_at(seat)
        say = words(language)
        text = text.strip()
        if not text.startswith("/"):
            raise Problem(say("mistyped.chat"))
        reader = CommandReader(self.table, lambda name: (name, b""), language, self.place)
        name, options = reader.read(text)
        *_, command = reader.path(name)
        for_files = {spec["name"]: spec for spec in options_of(command) if takes_file(spec)}
        typed = {option: options[option][0] for option in for_files if option in options}
        files = shared_out(uploads or (), list(for_files), typed, say)
        for option, (filename, _) in files.items():
            if option not in typed:
                text += f" {local(for_files[option], language)}:{filename}"
        result = await self.user_at(seat).slash(name, options | files)
        self.note_typed(result, text)
        self._note_form(seat, result)
        return not _was_refused(result)

    def note_typed(self, result: InteractionResult, text: str) -> None:
        """Have the page show a command's text over its answer."""
        if answer := result.response or next(iter(result.followups), None):
            self._typed[answer.id] = text

    async def press(self, seat: str, message_id: str, custom_id: str, values: list[str] | None) -> None:
        """Press a button or, with `values`, pick from a menu."""
        message = next((seen for seen in self._seen_by(seat) if str(seen.id) == message_id), None)
        if message is None:
            raise Problem(words(self.language_at(seat))("mistyped.stale"))
        actor = self.user_at(seat).actor
        parts = {part.get("custom_id"): part for part in walk_components(message.components)}
        if custom_id not in parts:
            # The message was edited after the page drew it. Discord would send the older id and leave the rest to
            # the bot, but the simulator's `click` and `select` take only the present ones.
            result = await _component_interaction(actor, message._message, _press_data(custom_id, values))
        elif values is None:
            result = await actor.click(message, custom_id=custom_id)
        else:
            result = await actor.select(message, self._chosen(parts[custom_id], values), custom_id=custom_id)
        self._note_form(seat, result)

    async def submit(self, seat: str, values: dict[str, Any] | None) -> None:
        """Send the seat's open form. With None for `values`, close it unsent."""
        shown = self._forms.get(seat)
        if values is None:
            self._forms.pop(seat, None)
            return
        if shown is None or shown.modal is None:
            raise Problem(words(self.language_at(seat))("mistyped.stale"))
        for field in Views(self.table, self.language_at(seat), self.place).form(shown.modal)["fields"]:
            if field.get("custom_id") in values:
                values[field["custom_id"]] = self._chosen(field, values[field["custom_id"]])
        self._note_form(seat, await self.user_at(seat).actor.submit_modal(shown, values))

    def file(self, seat: str, message_id: str, file_id: str) -> Download | None:
        """A file that is attached to a message, or None unless this seat can see it."""
        for message in self._seen_by(seat):
            for file in message._message.attachments:
                if (str(message.id), file["id"]) == (message_id, file_id):
                    return Download(
                        file["filename"], file["content_type"], self.table.content_at(file["url"])
                    )
        return None

    def _offer(self, offer: Offer, seat: str, player: int | None, say: Words) -> Spec | None:
        """One of the guide's offers as the page takes it, with the seat that is to act.

        `player` is the user whom the step is about. None if the offer's button is on no card.
        """
        by = "anyone" if self.place == "dm" else offer.by  # in a DM there is nobody else
        if by == "gm":
            seat = "gm"
        elif by == "player":
            anyone = seat if seat in _PLAYERS else _PLAYERS[0]
            seat = next((key for key, actor in self.seats.items() if actor.id == player), anyone)
        shown = {"label": say(f"offer-{offer.key}"), "seat": seat}
        if offer.button is None:
            return shown | {"text": say(f"offer-{offer.key}.command")}
        for message, part in self._components(seat):
            if route_of(part.get("custom_id", "")) == offer.button.route():
                return shown | {
                    "message": str(message.id),
                    "custom_id": part["custom_id"],
                }
        return None

    def _seen_by(self, seat: str) -> list[ResponseMessage]:
        """The messages of a seat's channel here that it can see, oldest first."""
        user = self.user_at(seat)
        seen = self.table.messages.seen_by(user.actor.id)
        return [message for message in seen if message.channel_id == user.channel.id]

    def _components(self, seat: str) -> list[tuple[ResponseMessage, Spec]]:
        """Every component that a seat can see, with its message, newest first."""
        return [
            (message, part)
            for message in reversed(self._seen_by(seat))
            for part in walk_components(message.components)
        ]

    def _chosen(self, part: Spec, values: Any) -> Any:
        """A menu's picks as the simulator takes them: members, roles and channels themselves, and not their ids."""
        if kind := ENTITY_MENUS.get(part["type"]):
            return [handle for handle in handles(self.table, kind, self.place) if str(handle.id) in values]
        return values

    def _note_form(self, seat: str, result: InteractionResult) -> None:
        """Close the seat's form, and remember the one that this result opened, if any."""
        self._forms.pop(seat, None)
        if result.modal:
            self._forms[seat] = result

    def _name_seats(self) -> None:
        """Name the user of each seat in the table's language."""
        say = words(self.table.language)
        names = {"gm": say("the-gm"), "spectator": say("practice.spectator")}
        for seat, actor in self.seats.items():
            user = self.table.env.backend.get_user(actor.id)
            user.name = user.global_name = names.get(seat) or say("practice.player", number=int(seat))


def _named_place(place: Place, say: Words) -> Spec:
    """A place as the page offers it: a short `name` for its switch, and a `title` and an `intro` for its chat."""
    key = f"place-{place}"
    return {"id": place, "name": say(key), "title": say(f"{key}.title"), "intro": say(f"{key}.intro")}


def _was_refused(result: InteractionResult) -> bool:
    """Whether the bot answered with a refusal. That may follow a defer, and not be the first response."""
    answers = filter(None, (result.response, *result.followups))
    return any(answer.ephemeral and answer.content.startswith(_WARNING) for answer in answers)


def _press_data(custom_id: str, values: list[str] | None) -> Spec:
    """What Discord tells a bot of a press on a button or, with `values`, of a pick from a menu."""
    if values is None:
        return {"custom_id": custom_id, "component_type": ComponentType.button.value}
    return {"custom_id": custom_id, "component_type": ComponentType.string_select.value, "values": values}

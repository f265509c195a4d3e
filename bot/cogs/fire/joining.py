"""The Join button and its form."""

from typing import Any

from bot.cards.card import route
from bot.cogs.fire import actions
from bot.cogs.fire.seat import Pressed, seat_at
from bot.interactions.context import Context
from bot.interactions.routes import Routes, filled_in, form, text_field
from bot.parsing.sheet import SheetOptions, read_figure
from bot.parsing.text import LONGEST_NAME
from rules.fire import Sheet, name_key

routes = Routes()

_JOIN_FIGURES = ("hp", "ac", "reflex", "fortitude")


@routes.on("join", "form")
async def join_button(context: Context, fire_id: str, version: str) -> None:
    seat, say = await seat_at(context, pressed=Pressed(int(fire_id), int(version))), context.user_words
    present = {name_key(character.name) for character in seat.scene.state.characters}
    remembered = await context.store.keeping.sheets(context.origin)
    name, sheet = next((known for key, known in remembered.items() if key not in present), ("", Sheet()))
    fields = [text_field("name", say("join.name"), value=name, longest=LONGEST_NAME, required=True)]
    fields += [
        text_field(key, say(f"join.{key}"), value=str(getattr(sheet, key)), longest=5)
        for key in _JOIN_FIGURES
    ]
    await context.show_form(form(say("join.title"), route("joining", fire_id, version), *fields))


@routes.on("joining")
async def join_form(context: Context, fire_id: str, version: str) -> None:
    given = filled_in(context)
    figures: dict[str, Any] = {
        key: read_figure(given[key], key) for key in _JOIN_FIGURES if given.get(key, "").strip()
    }
    await actions.join(
        context, given["name"], None, SheetOptions(**figures), Pressed(int(fire_id), int(version))
    )

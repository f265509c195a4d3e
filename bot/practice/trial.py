"""`strayfire try`: cards as text, and their pictures as files."""

import logging
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.practice.commands import Spec
from bot.practice.markdown import commands_as_code
from bot.practice.messages import Effects
from bot.practice.script import Script, fields_of, value_in
from bot.practice.table import Table, open_table
from bot.problem import Problem
from bot.wording import Language, Words, words
from bot.wording.text import unmarked


class Errors(logging.Handler):
    """Collects logged errors, which the bot answers with an apology and does not raise."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.seen: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.seen.append(self.format(record))


async def trial(steps: Sequence[str], language: Language, seed: int | None, out: Path) -> int:
    """Take the steps, print what each showed, and return the exit code. A logged error becomes a Problem."""
    errors = Errors()
    logging.getLogger().addHandler(errors)
    async with open_table(language, seed) as table:
        script = Script(table)
        for number, step in enumerate(steps, 1):
            print(f"> {step}")
            result = await script.take(step)
            if result.modal:
                _print_form(result.modal)
            _print_messages(table, table.messages.effects_of(result), step_number=number, out=out)
            print()
    if errors.seen:
        raise Problem("\n".join(errors.seen))
    return 0


def _print_form(form: Spec) -> None:
    print(f"[form] {form['title']}")
    for label, field in fields_of(form):
        print(f"  {field['custom_id']}: {label} = {value_in(field)}")
        for option in field.get("options", ()):
            print(f"    ( ) {option['label']}")


def _print_messages(table: Table, effects: Effects, *, step_number: int, out: Path) -> None:
    """Print a step's messages, and save their files: `03-fire.png` for the first, `03b-fire.png` for the second."""
    edited = list(effects.edited)
    if effects.updated_itself:
        edited.append(effects.answer[0])
    for index, message in enumerate(effects.answer + effects.edited + effects.posted):
        mark = "(edited) " if message in edited else ""
        print(mark + "\n".join(card_text(message, words(table.language))))
        letter = chr(ord("a") + index) if index else ""
        for attachment in message.attachments:
            path = out / f"{step_number:02}{letter}-{attachment.filename}"
            print(f"  saved {_save(path, table.content_at(attachment.url))}")


def card_text(message: ResponseMessage, say: Words) -> Iterator[str]:
    """A message's lines, as a reader of this language sees them."""
    mark = "(private) " if message.ephemeral else ""
    yield mark + unmarked(commands_as_code(message.content, say))
    for embed in message.embeds:
        texts = [embed.title, embed.description]
        for field in embed.fields:
            texts += [unmarked(field.name or "").upper(), field.value]
        texts.append(embed.footer.text)
        for text in filter(None, texts):
            for line in unmarked(commands_as_code(text, say)).split("\n"):
                yield f"  │ {line}"
    for row in message.components:
        yield f"  {_row_text(row)}"


def _row_text(row: Spec) -> str:
    """A row of buttons, `[Move] [Done]`, or a menu, `menu: Outside | Inside`."""
    parts = list(walk_components([row]))
    if buttons := [f"[{part['label']}]" for part in parts if "label" in part]:
        return " ".join(buttons)
    return "menu: " + " | ".join(_option_text(option) for part in parts for option in part.get("options", ()))


def _option_text(option: Spec) -> str:
    """An option's label, and any description in brackets."""
    return f"{option['label']} ({option['description']})" if option.get("description") else option["label"]


def _save(path: Path, content: bytes) -> Path:
    """Write a file, a JPEG as a PNG, and return where it went."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".jpg":
            path = path.with_suffix(".png")
            Image.open(BytesIO(content)).save(path)
        else:
            path.write_bytes(content)
    except OSError as error:
        raise Problem(
            f"{path} cannot be written ({error.strerror}): choose another folder with --out."
        ) from None
    return path

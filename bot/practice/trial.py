"""`strayfire try`: cards as text, and their pictures as files."""

import logging
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.practice.markdown import commands_as_code
from bot.practice.script import Script, fields_of, value_in
from bot.practice.table import open_table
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
                print(f"[form] {result.modal['title']}")
                for label, field in fields_of(result.modal):
                    print(f"  {field['custom_id']}: {label} = {value_in(field)}")
                    for option in field.get("options", ()):
                        print(f"    ( ) {option['label']}")
            outcome = table.messages.outcome_of(result)
            edited = outcome.edited + outcome.answer[: outcome.updated_itself]
            for index, message in enumerate(outcome.answer + outcome.edited + outcome.posted):
                print("(edited) " * (message in edited) + "\n".join(card_text(message, words(language))))
                for attachment in message.attachments:
                    name = f"{number:02}{chr(ord('a') + index) if index else ''}-{attachment.filename}"
                    print(f"  saved {_save(out / name, table.content_at(attachment.url))}")
            print()
    if errors.seen:
        raise Problem("\n".join(errors.seen))
    return 0


def card_text(message: ResponseMessage, say: Words) -> Iterator[str]:
    """Its lines, as a reader of this language sees them."""
    yield "(private) " * message.ephemeral + unmarked(commands_as_code(message.content, say))
    for embed in message.embeds:
        parts = [embed.title, embed.description]
        parts += [
            text for field in embed.fields for text in (unmarked(field.name or "").upper(), field.value)
        ]
        yield from (
            f"  │ {line}"
            for part in filter(None, [*parts, embed.footer.text])
            for line in unmarked(commands_as_code(part, say)).split("\n")
        )
    for row in message.components:
        parts_of_row = list(walk_components([row]))
        buttons = " ".join(f"[{part['label']}]" for part in parts_of_row if "label" in part)
        yield "  " + (
            buttons
            or "menu: " + " | ".join(it["label"] for part in parts_of_row for it in part.get("options", ()))
        )


def _save(path: Path, content: bytes) -> Path:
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

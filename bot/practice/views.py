"""Discord's messages and forms as the page draws them. Only a key named `html` holds markup."""

from functools import lru_cache
from io import BytesIO

from PIL import Image
from simcord.backend.models import Message

from bot.practice.commands import OptionType, Spec, full_name, handles, paths, top_commands
from bot.practice.markdown import html_of
from bot.practice.places import Place
from bot.practice.table import Table
from bot.wording import Language

# The menus that Discord fills by itself, by their component's type.
ENTITY_MENUS = {5: OptionType.user, 6: OptionType.role, 7: OptionType.mentionable, 8: OptionType.channel}
PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")
_DEFAULT_COLOUR = 0x4E5058  # of an embed's edge


class Views:
    """Turns messages and forms into JSON for the page. It serves one look at a `place`, in one `language`."""

    def __init__(self, table: Table, language: Language, place: Place) -> None:
        self._table = table
        self._place = place
        named = [*handles(table, OptionType.mentionable, place), *handles(table, OptionType.channel, place)]
        self._names = {str(handle.id): handle.name for handle in named}
        for path in paths(top_commands(table)):
            self._names[f"/{full_name(path, 'en')}"] = f"/{full_name(path, language)}"

    def message(self, message: Message, typed: str | None) -> Spec:
        """A message, for the page. `typed` is the command that it answers, if any."""
        files = {file["filename"]: self._file(message, file) for file in message.attachments}
        embeds = [self._embed(embed, files) for embed in message.embeds]
        user_id = ((message.interaction_metadata or {}).get("user") or {}).get("id")
        return {
            "id": str(message.id),
            "user": self._names.get(str(user_id)),
            "typed": typed,
            "private": message.is_ephemeral,
            "edited": message.edited_timestamp is not None,
            "content": self._text(message.content),
            "embeds": embeds,
            "files": [*files.values()],
            "rows": [
                [self._component(part) for part in row.get("components", ())] for row in message.components
            ],
        }

    def form(self, form: Spec) -> Spec:
        """A form, for the page. Each field is its component, with the label and description that stand over it."""
        fields = []
        for row in form["components"]:
            about = {key: row[key] for key in ("label", "description") if row.get(key)}
            parts = [row["component"]] if "component" in row else row.get("components", [row])
            fields += [self._component(part) | about for part in parts]
        return {"title": form["title"], "fields": fields}

    def _component(self, part: Spec) -> Spec:
        """A component, with its text rendered, and with the options that Discord would fill in."""
        if kind := ENTITY_MENUS.get(part["type"]):
            options = [
                {"label": handle.name, "value": str(handle.id)}
                for handle in handles(self._table, kind, self._place)
            ]
            return part | {"options": options}
        return part | {"content": self._text(part["content"])} if "content" in part else part

    def _embed(self, embed: Spec, files: dict[str, Spec]) -> Spec:
        """An embed. The picture that it shows is taken out of `files`, so that it is not shown twice."""
        picture = (embed.get("image") or embed.get("thumbnail") or {}).get("url", "")
        return {
            "colour": f"#{embed.get('color', _DEFAULT_COLOUR):06x}",
            "title": self._text(embed.get("title")),
            "description": self._text(embed.get("description")),
            "fields": [
                [self._text(field["name"]), self._text(field["value"])] for field in embed.get("fields", ())
            ],
            "picture": files.pop(picture.rpartition("/")[2], None),
            "footer": (embed.get("footer") or {}).get("text"),
        }

    def _file(self, message: Message, file: Spec) -> Spec:
        """An attachment, with its address on the page's server."""
        content = self._table.content_at(file["url"])
        return {
            "name": file["filename"],
            "alt": file.get("description") or "",
            "bytes": file["size"],
            "url": f"/files/{message.id}/{file['id']}",
            "size": _size_of(content) if file["content_type"] in PICTURES else None,
        }

    def _text(self, markdown: str | None) -> Spec | None:
        return {"html": html_of(markdown, self._names)} if markdown else None


@lru_cache(maxsize=1024)
def _size_of(picture: bytes) -> tuple[int, int]:
    """A picture's width and height. The page knows them before it loads, so that nothing jumps."""
    return Image.open(BytesIO(picture)).size

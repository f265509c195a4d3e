"""Discord's messages and forms as the page draws them. Only a key named `html` holds markup."""

from functools import lru_cache
from io import BytesIO

from PIL import Image
from simcord.backend.models import Message

from bot.practice.commands import Option, Spec, handles, local, paths, top_commands
from bot.practice.markdown import html_of
from bot.practice.table import Table

# The menus that Discord fills by itself, by their component's type.
ENTITY_MENUS = {5: Option.user, 6: Option.role, 7: Option.mentionable, 8: Option.channel}
PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")


class Views:
    """For one look at the table, in its present language."""

    def __init__(self, table: Table) -> None:
        self._table = table
        named = [*handles(table, Option.mentionable), *handles(table, Option.channel)]
        self._names = {str(it.id): it.name for it in named}
        for path in paths(top_commands(table)):
            english, shown = (
                " ".join(local(it, language) for it in path) for language in ("en", table.language)
            )
            self._names[f"/{english}"] = f"/{shown}"

    def message(self, message: Message, typed: str | None) -> Spec:
        """`typed` is the command that it answers, if any."""
        files = {it["filename"]: self._file(message, it) for it in message.attachments}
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
            "rows": [[self._component(it) for it in row.get("components", ())] for row in message.components],
        }

    def form(self, form: Spec) -> Spec:
        """Each field is its component, with the label and description that stand over it."""
        fields = []
        for row in form["components"]:
            about = {key: row[key] for key in ("label", "description") if row.get(key)}
            parts = [row["component"]] if "component" in row else row.get("components", [row])
            fields += [self._component(part) | about for part in parts]
        return {"title": form["title"], "fields": fields}

    def _component(self, part: Spec) -> Spec:
        if kind := ENTITY_MENUS.get(part["type"]):
            return part | {
                "options": [{"label": it.name, "value": str(it.id)} for it in handles(self._table, kind)]
            }
        return part | {"content": self._text(part["content"])} if "content" in part else part

    def _embed(self, embed: Spec, files: dict[str, Spec]) -> Spec:
        """Takes from `files` the picture that it shows."""
        picture = (embed.get("image") or embed.get("thumbnail") or {}).get("url", "")
        return {
            "colour": f"#{embed.get('color', 0x4E5058):06x}",
            "title": self._text(embed.get("title")),
            "description": self._text(embed.get("description")),
            "fields": [[self._text(it["name"]), self._text(it["value"])] for it in embed.get("fields", ())],
            "picture": files.pop(picture.rpartition("/")[2], None),
            "footer": (embed.get("footer") or {}).get("text"),
        }

    def _file(self, message: Message, file: Spec) -> Spec:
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
    """Known before the picture loads, so that nothing jumps."""
    return Image.open(BytesIO(picture)).size

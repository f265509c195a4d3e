"""Discord's Markdown as HTML. Raw HTML and pictures are off, so whatever a user wrote stays text."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from bot.wording import Words
from bot.wording.commands import command_name

_MENTION = re.compile(r"<(?:(@&|@|#)!?(\d+)|(/[\w -]+):\d+)>")


def html_of(markdown: str, names: Mapping[str, str]) -> str:
    """`names` has the name of each member, role and channel by its id, and of each command by its English one."""
    return str(_PARSER.render(markdown, {"names": names}))


def commands_as_code(markdown: str, say: Words) -> str:
    """Each command mention as the name that a reader of this language sees."""
    return _MENTION.sub(lambda it: f"`/{command_name(it[3][1:], say)}`" if it[3] else it[0], markdown)


def _mention(state: StateInline, silent: bool) -> bool:
    found = _MENTION.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        sign, number, command = found.groups()
        name = escape(state.env["names"].get(number or command, number or command))
        state.push("html_inline", "", 0).content = (
            f'<button type="button" class="mention" data-command="{name}">{name}</button>'
            if command
            else f'<span class="mention">{sign[0]}{name.removeprefix("@")}</span>'
        )
    state.pos = found.end()
    return True


_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True})
_PARSER.enable("strikethrough").disable(["image", "code", "hr", "lheading", "reference", "entity"])
_PARSER.inline.ruler.before("autolink", "mention", _mention)

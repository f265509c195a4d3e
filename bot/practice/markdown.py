"""Discord's Markdown as HTML. Raw HTML and pictures are off, so whatever a user wrote stays text."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from bot.wording import Words
from bot.wording.commands import command_name

# A member `<@12>`, a role `<@&12>`, a channel `<#12>`, or a command `</fire tick:12>`.
_MENTION = re.compile(r"<(?:(?P<sign>@&|@|#)!?(?P<id>\d+)|(?P<command>/[\w -]+):\d+)>")


def html_of(markdown: str, names: Mapping[str, str]) -> str:
    """Render Markdown, with its mentions named.

    `names` has the name of each member, role and channel by its id, and of each command by its English one.
    """
    return str(_PARSER.render(markdown, {"names": names}))


def commands_as_code(markdown: str, say: Words) -> str:
    """The text with each command mention as the name that a reader of this language sees."""

    def as_code(mention: re.Match[str]) -> str:
        if not mention["command"]:
            return mention[0]
        return f"`/{command_name(mention['command'].removeprefix('/'), say)}`"

    return _MENTION.sub(as_code, markdown)


def _mention(state: StateInline, silent: bool) -> bool:
    """The parser's rule for a mention. Returns whether one is next; if `silent`, it is only passed over."""
    found = _MENTION.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        sign, number, command = found.groups()
        name = escape(state.env["names"].get(number or command, number or command))
        if command:
            html = f'<button type="button" class="mention" data-command="{name}">{name}</button>'
        else:
            html = f'<span class="mention">{sign.removesuffix("&")}{name.removeprefix("@")}</span>'
        state.push("html_inline", tag="", nesting=0).content = html
    state.pos = found.end()
    return True


_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True})
_PARSER.enable("strikethrough").disable(["image", "code", "hr", "lheading", "reference", "entity"])
_PARSER.inline.ruler.before("autolink", "mention", _mention)

"""Rosters as the first release stored them: one line of English. This reading is frozen, whatever the parser learns."""

import re

from rules.shooting.group import DescendingAC, Group, Member, crowd

_NAMELESS = re.compile(
    r"(?P<count>[0-9]+) (?:enemy|enemies|(?P<ally>ally|allies))(?: AC (?P<ac>[−-]?[0-9]+))?"
)
_NAMED = re.compile(
    r"(?:(?P<count>[0-9]+) )?(?P<name>.+?)(?: ×(?P<times>[0-9]+))?(?: AC (?P<ac>[−-]?[0-9]+))?(?P<ally> ally)?"
)


def read_first_roster(text: str) -> Group:
    """The group that was stored as this text."""
    if re.fullmatch(r"[0-9]+", text):
        return crowd(int(text))
    return tuple(map(_member, text.split(", ")))


def _member(entry: str) -> Member:
    found = _NAMELESS.fullmatch(entry) or _NAMED.fullmatch(entry)
    assert found
    part = found.groupdict()
    return Member(
        part.get("name", ""),
        int(part["count"] or part.get("times") or 1),
        DescendingAC(int(part["ac"].replace("−", "-"))) if part["ac"] else None,
        "ally" if part["ally"] else "enemy",
        plural=bool(part["count"]) and "name" in part,
    )

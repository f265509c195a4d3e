"""Rosters as the first release stored them: one line of English. This reading is frozen, whatever the parser learns."""

import re

from rules.shooting.group import DescendingAC, Group, Member, crowd

# `3 enemies AC 6`, `1 ally`
_NAMELESS = re.compile(
    r"(?P<count>[0-9]+) (?:enemy|enemies|(?P<ally>ally|allies))(?: AC (?P<ac>[−-]?[0-9]+))?"
)
# `4 orcs AC 6`, `orc ×4`, `Boris AC −1 ally`
_NAMED = re.compile(
    r"(?:(?P<count>[0-9]+) )?(?P<name>.+?)(?: ×(?P<times>[0-9]+))?(?: AC (?P<ac>[−-]?[0-9]+))?(?P<ally> ally)?"
)


def read_first_roster(text: str) -> Group:
    """Read the group that was stored as this text."""
    if re.fullmatch(r"[0-9]+", text):
        return crowd(int(text))
    return tuple(map(_member, text.split(", ")))


def _member(entry: str) -> Member:
    found = _NAMELESS.fullmatch(entry) or _NAMED.fullmatch(entry)
    assert found
    parts = found.groupdict()
    return Member(
        name=parts.get("name", ""),
        count=int(parts["count"] or parts.get("times") or 1),
        ac=DescendingAC(int(parts["ac"].replace("−", "-"))) if parts["ac"] else None,
        side="ally" if parts["ally"] else "enemy",
        plural=bool(parts["count"]) and "name" in parts,
    )

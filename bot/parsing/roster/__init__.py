"""Groups, as a number or a roster such as `4 orcs ac6, Boris ac2 ally`; and a fighter among them."""

from bot.parsing.roster.group import check_size, known_by, read_group, read_parts
from bot.parsing.roster.saved import KnownNames
from bot.parsing.roster.target import find_fighter, read_side, read_target
from bot.parsing.roster.writing import write_fighter, write_group, write_member

__all__ = [
    "KnownNames",
    "check_size",
    "find_fighter",
    "known_by",
    "read_group",
    "read_parts",
    "read_side",
    "read_target",
    "write_fighter",
    "write_group",
    "write_member",
]

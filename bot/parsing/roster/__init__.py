"""Groups, as a number or a roster such as `4 orcs ac6, Boris ac2 ally`; and a target among them."""

from bot.parsing.roster.group import read_group
from bot.parsing.roster.target import read_target
from bot.parsing.roster.writing import write_group, write_member

__all__ = ["read_group", "read_target", "write_group", "write_member"]

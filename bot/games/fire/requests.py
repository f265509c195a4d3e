"""What a slash command, a button and a menu all come down to: a request, which is read into an order."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from msgspec import Struct

from bot.games.fire.access import FireAccess
from rules.fire.actions.action import Action
from rules.fire.model.character import NOBODY

P = ParamSpec("P")


class Order(Struct, frozen=True):
    """An action of the rules, and the id of the `character` who does it, after a `walk` into reach if that is set.

    `sheet_of` is a character whose figures are to be remembered for the next fire. `takes_over` is one who had no
    player, and becomes the user's.
    """

    action: Action
    character: int = NOBODY
    walk: bool = False
    sheet_of: int = NOBODY
    takes_over: int = NOBODY


class Request(Struct, frozen=True):
    """An action as it was asked for: a reader, and the options to give it.

    It is read only when it is played, since names and places depend on the fire as it then stands.
    """

    reader: partial[Order]

    def read(self, access: FireAccess) -> Order:
        """Read the options. Refuses any that make no sense, or a character that is not the user's."""
        return self.reader(access)

    def texts(self) -> list[str]:
        """All that was typed."""
        return [option for option in self.reader.keywords.values() if isinstance(option, str)]


def request(
    reader: Callable[Concatenate[FireAccess, P], Order], /, *_: P.args, **options: P.kwargs
) -> Request:
    """Ask for an action, such as `request(read_move, who="Boris", to="kitchen")`.

    The reader is a function of `bot.games.fire.readers`, so that the worker can be sent it. Its options go by keyword.
    """
    return Request(partial(reader, **options))

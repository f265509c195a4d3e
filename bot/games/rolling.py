"""Plain rolls of the dice."""

from msgspec import UNSET

from bot.games.caller import Caller
from bot.games.services import Services
from bot.parsing.roll import read_roll
from bot.parsing.text import read_name
from bot.store.formats import ROLLED
from bot.store.records import Rolled

_LONGEST_LABEL = 100


async def roll_dice(
    services: Services, caller: Caller, dice: str, label: str | None, *, secret: bool
) -> Rolled:
    """Roll the dice that were typed, and log the roll. A label typed after the dice is joined to `label`."""
    asked = read_roll(dice)
    labels = " · ".join(text for text in (asked.label, label) if text)
    label = read_name(labels, _LONGEST_LABEL) if labels else ""
    first, *repeats = (asked.expression.roll(services.dice) for _ in range(asked.times))
    rolled = Rolled(first, label=label, repeats=tuple(repeats) or UNSET, readings=asked.readings or UNSET)
    await services.store.journal.add(caller.origin, "roll", ROLLED.pack(rolled), secret=secret)
    return rolled

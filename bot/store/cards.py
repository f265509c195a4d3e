"""Which message is each fire's card, and how much of the fire it shows."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, func, select, update

from bot.store.database import Database
from bot.store.tables import fires


class Posted(Struct, frozen=True):
    """The message, when it was posted, the `round_version` of its round, and the version that it shows."""

    card_id: int
    card_at: int
    card_round: int
    card_version: int


_OF = select(*(fires.c[name] for name in Posted.__struct_fields__)).where(
    fires.c.id == bindparam("fire"), fires.c.card_id.is_not(None)
)
_CHANGE = update(fires).where(
    fires.c.id == bindparam("fire"), func.coalesce(fires.c.card_id, 0) == bindparam("was")
)


class Cards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, fire_id: int) -> Posted | None:
        """None if no card of the fire is known."""
        found = await self._database.rows(_OF, fire=fire_id)
        return Posted(*found[0]) if found else None

    async def swap(self, fire_id: int, card: Posted) -> Posted | None:
        """Make it the fire's card, unless a later round has one. Gives the card that was there, so that of two
        processes which post at once, one learns of the other."""
        there = await self.of(fire_id)
        while not (there and there.card_round > card.card_round):
            was = there.card_id if there else 0
            if await self._database.write(_CHANGE, fire=fire_id, was=was, **asdict(card)):
                break
            if not (there := await self.of(fire_id)):  # the fire has been forgotten
                break
        return there

    async def note_edit(self, fire_id: int, card_id: int, version: int) -> None:
        """Remember the version that a card now shows, if it is still the fire's card."""
        await self._database.write(_CHANGE, fire=fire_id, was=card_id, card_version=version)

    async def behind(self, since: int) -> list[tuple[int, int]]:
        """The home and the channel of each fire, played since then, whose latest step no card shows."""
        query = select(fires.c.home_id, fires.c.live_in).where(
            fires.c.live_in.is_not(None), fires.c.played_at >= since, fires.c.card_version < fires.c.version
        )
        return [(row.home_id, row.live_in) for row in await self._database.rows(query)]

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


_NO_CARD = 0  # stands for a NULL `card_id`, which SQL would find equal to nothing
_IS_THE_FIRE = fires.c.id == bindparam("fire")
_POSTED_COLUMNS = [fires.c[name] for name in Posted.__struct_fields__]
_CARD = select(*_POSTED_COLUMNS).where(_IS_THE_FIRE, fires.c.card_id.is_not(None))
_UPDATE_IF_CARD_IS = update(fires).where(
    _IS_THE_FIRE, func.coalesce(fires.c.card_id, _NO_CARD) == bindparam("expected_card")
)


class Cards:
    """The round card of each fire."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, fire_id: int) -> Posted | None:
        """Load a fire's card, if one is known."""
        found = await self._database.rows(_CARD, fire=fire_id)
        return Posted(*found[0]) if found else None

    async def swap(self, fire_id: int, card: Posted) -> Posted | None:
        """Make this the fire's card, unless a later round has one, and return the card that was there.

        So, of two processes that post at once, one learns of the other.
        """
        there = await self.of(fire_id)
        while there is None or there.card_round <= card.card_round:
            expected = there.card_id if there else _NO_CARD
            if await self._database.write(
                _UPDATE_IF_CARD_IS, fire=fire_id, expected_card=expected, **asdict(card)
            ):
                break
            there = await self.of(fire_id)
            if there is None:  # the fire has been forgotten
                break
        return there

    async def note_edit(self, fire_id: int, card_id: int, version: int) -> None:
        """Remember the version that a card now shows, if it is still the fire's card."""
        await self._database.write(
            _UPDATE_IF_CARD_IS, fire=fire_id, expected_card=card_id, card_version=version
        )

    async def behind(self, since: int) -> list[tuple[int, int]]:
        """Find the home and the channel of each fire, played since then, whose latest step no card shows."""
        query = select(fires.c.home_id, fires.c.live_in).where(
            fires.c.live_in.is_not(None), fires.c.played_at >= since, fires.c.card_version < fires.c.version
        )
        return [(row.home_id, row.live_in) for row in await self._database.rows(query)]

import pytest

from tests.rosters import PARTY, RAIDERS


@pytest.fixture
async def sides(game):
    """A game with the rosters `party` and `raiders`."""
    await game.gm(PARTY)
    await game.gm(RAIDERS)
    return game

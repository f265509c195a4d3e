"""A fire to draw cards from, with no game round it."""

from bot.store.records import StoredFire
from bot.views import view_of
from rules.fire.model.events import Summary
from tests.rules.fire.scenes import room


def straw_fire(summary=None):
    fire = StoredFire(
        id=1,
        channel_id=1,
        gm_id=1,
        name="Barn",
        language="en",
        seed="seed",
        scene=room("straw", "A1"),
        summary=summary or Summary(),
    )
    return view_of(fire, "players")

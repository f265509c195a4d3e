"""The offers of Douse and of Put myself out."""

from collections.abc import Iterator

from bot.games.fire.access import FireAccess
from bot.games.fire.offers.reach import Reach, others_by_need
from bot.games.fire.offers.values import Offer
from rules.fire import (
    FEET_PER_SQUARE,
    Agent,
    Character,
    feet_after_walk,
    flames_of,
    most_feet,
    places_to_douse,
    places_to_help,
    squares_called,
)

_MOST_HELPED = 6  # so that a crowd leaves room for the rest
_AGENTS: tuple[Agent, ...] = ("water", "blanket")


class DousingOffers(Reach):
    """How one character can fight the flames."""

    def dousing(self) -> Iterator[Offer]:
        """Burning friends, then the flames."""
        in_line = _in_line(self.access, self.actor.id)
        if not self.bar_to_acting():
            for friend in _burning_friends(self.access, self.actor):
                for agent in _AGENTS:
                    if self._can_act_from(places_to_help(self.scene, friend.at, agent)):
                        yield _help(friend, agent)
            if flames_of(self.scene):
                yield from self._throws(["bucket"] if in_line else ["bucket", "line"])
        if in_line:
            yield Offer("stop", "douse-by.stop")

    def extinguishing(self) -> Iterator[Offer]:
        """Deep water first if it can be reached this round, as it always works."""
        if not self.actor.alight:
            return
        can_roll = not self.actor.turn.rolled and not self.bar_to_acting(full_round=True)
        rolling = [Offer("extinguish:roll", "how.roll")] if can_roll else []
        water = squares_called(self.scene, "water")
        if not water:
            yield from rolling
            if not self.bar_to_acting():
                yield Offer("extinguish:water", "how.water")
        elif self.bar_to_moving or water[0].isdisjoint(self._walkable):
            yield from rolling
        else:
            total = feet_after_walk(self.scene, self.actor, water)
            away = total - feet_after_walk(self.scene, self.actor, [{self.actor.at}])
            dive = Offer("extinguish:water", "douse-by.dive", {"feet": away})
            if total <= (FEET_PER_SQUARE if self.stumbles else most_feet(self.actor)):
                yield from (dive, *rolling)
            else:
                yield from rolling if self.strict or self.stumbles else (*rolling, dive)

    def _throws(self, ways: list[str]) -> Iterator[Offer]:
        water, blanket = (places_to_douse(self.scene, agent) for agent in _AGENTS)
        burning = self.scene.state.burning.keys()
        if self.actor.at in water:
            yield from (Offer(way, f"douse-by.{way}") for way in (*ways, "gallon"))
        elif self._can_act_from(water - burning or water):
            yield from (Offer(f"walk:{way}", f"douse-by.walk_{way}") for way in ways)
        elif not self.bar_to_moving and not self._walkable.isdisjoint(water - burning or water):
            yield Offer("walk:bucket", "douse-by.run")
        if self.actor.at in blanket:
            yield Offer("blanket", "douse-by.blanket")
        elif self._can_act_from(blanket - burning or blanket):
            yield Offer("walk:blanket", "douse-by.walk_blanket")
        if self.actor.at not in water and not self.strict:
            yield Offer("bucket", "douse-by.from_afar")


def gm_dousing(access: FireAccess) -> Iterator[Offer]:
    """By the GM's own hand, which reaches everywhere."""
    for friend in _burning_friends(access, None):
        yield from (_help(friend, agent) for agent in _AGENTS)
    if flames_of(access.scene):
        last = "stop" if _in_line(access, None) else "line"
        yield from (Offer(way, f"douse-by.{way}") for way in ("bucket", "gallon", "blanket", last))


def _burning_friends(access: FireAccess, actor: Character | None) -> list[Character]:
    """Those who have not had this round's extra save."""
    alight = [it for it in others_by_need(access, actor) if it.alight and not it.turn.rolled]
    return alight[:_MOST_HELPED]


def _help(friend: Character, agent: Agent) -> Offer:
    return Offer(f"help_{agent}:{friend.id}", f"douse-by.help_{agent}", {"name": friend.name})


def _in_line(access: FireAccess, who: int | None) -> bool:
    return any(line.by == who for line in access.scene.state.bucket_lines)

"""The suggested next steps. To add one, add a `Step` here and its `guide-<key>` to each practice.ftl."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot import custom_ids as ids
from bot.practice.table import Table
from bot.store.records import Fire
from rules.fire import OUTSIDE, Character, rescue_of


@dataclass(frozen=True)
class Progress:
    """How far the table has come. `logged` holds the kinds of entry on the log's newest page."""

    fire: Fire | None
    logged: frozenset[str]

    @property
    def burning(self) -> bool:
        """Whether there is a fire that has not gone out."""
        return self.fire is not None and not self.fire.scene.state.out

    @property
    def round(self) -> int:
        return self.fire.scene.state.round if self.fire else 0

    @property
    def characters(self) -> tuple[Character, ...]:
        """Those whom the players know of."""
        everyone = self.fire.scene.state.characters if self.fire else ()
        return tuple(it for it in everyone if not it.hidden)

    @property
    def peopled(self) -> bool:
        """Whether the scene came with people to search for."""
        return any(it.flees for it in self.characters)

    @property
    def in_need(self) -> list[Character]:
        """The bystanders who will not get out by themselves."""
        inside = rescue_of(self.fire.scene, self.bystanders).inside if self.fire else []
        return [it for it in inside if it.helpless or not it.flees]

    @property
    def bystanders(self) -> list[Character]:
        return [it for it in self.characters if it.bystander]

    @property
    def hero(self) -> Character | None:
        """A player's character who can act; for choice, one whom the round still waits for."""
        able = [it for it in self.characters if it.can_act and not it.bystander]
        return max(able, key=lambda it: it.waiting, default=None)

    @property
    def hero_waits(self) -> bool:
        return self.hero is not None and self.hero.waiting

    @property
    def trapped(self) -> bool:
        """Whether there are bystanders alive, and none has been brought out."""
        tiles = self.fire.scene.building.tiles if self.fire else {}
        living = [it for it in self.bystanders if it.alive]
        return bool(living) and not any(it.at == OUTSIDE or tiles[it.at].outdoors for it in living)

    @property
    def doused(self) -> bool:
        """Whether any water has been thrown."""
        return self.fire is not None and self.fire.summary.gallons > 0


@dataclass(frozen=True)
class Offer:
    """One tap: it presses `button` on the newest card that has it, or else sends `offer-<key>.command`.

    `option` begins the value of the option to point at, in the menu that the button opens.
    """

    key: str
    by: Literal["anyone", "gm", "player"] = "anyone"
    button: type[ids.CustomId] | None = None
    option: str | None = None


@dataclass(frozen=True)
class Step:
    """The text `guide-<key>` and its offers, shown `when` the table has come so far."""

    key: str
    when: Callable[[Progress], bool]
    offers: tuple[Offer, ...]


_SHOT, _HELP, _START = Offer("shot"), Offer("help"), Offer("start", "gm")
_INN = Offer("inn", "gm")
_NEXT, _END = Offer("next", "gm", ids.NextRound), Offer("end", "gm")

# The first that applies is shown.
STEPS = (
    Step("again", lambda it: not it.fire and "end" in it.logged, (_INN, Offer("ship", "gm"), Offer("log"))),
    Step("shot", lambda it: not it.fire and "shot" not in it.logged, (_SHOT, _HELP)),
    Step("fire", lambda it: not it.fire, (_START, Offer("odds"))),
    Step("out", lambda it: not it.burning, (_END,)),
    Step("bystander", lambda it: not it.bystanders and it.round == 0, (Offer("bystander", "gm"),)),
    Step("join", lambda it: it.bystanders == [*it.characters], (Offer("join", "player", ids.JoinButton),)),
    Step(
        "rescue",
        lambda it: it.peopled and it.hero_waits and bool(it.in_need),
        (Offer("carry", "player", ids.MoveButton, ""), _NEXT),
    ),
    Step(
        "search",
        lambda it: it.peopled and it.hero_waits,
        (Offer("carry", "player", ids.MoveButton, "storey:1"), _NEXT),
    ),
    Step("race", lambda it: it.peopled, (_NEXT, _END)),
    Step(
        "carry",
        lambda it: it.trapped and it.hero_waits,
        (Offer("carry", "player", ids.MoveButton, "carry:"),),
    ),
    Step("done", lambda it: it.round == 0 and it.hero_waits, (Offer("done", "player", ids.DoneButton),)),
    Step(
        "douse", lambda it: not it.doused and it.hero_waits, (Offer("douse", "player", ids.DouseButton, ""),)
    ),
    Step("next", lambda it: it.round < 2, (_NEXT,)),
    Step("play", lambda _: True, (_NEXT, Offer("forecast", "gm"), _END)),
)


async def next_step(table: Table) -> tuple[Step, int | None]:
    """The step, and the user whose character it is about, if any."""
    store = table.services.store
    entries, _ = await store.journal.page(table.channel.id, table.gm.id, 1)
    progress = Progress(await store.fires.live_in(table.channel.id), frozenset(it.kind for it in entries))
    player = progress.fire.players.get(progress.hero.id) if progress.fire and progress.hero else None
    return next(step for step in STEPS if step.when(progress)), player

"""The suggested next steps. To add one, add a `Step` here and its `guide-<key>` to each practice.ftl."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot import custom_ids as ids
from bot.practice.places import Presence
from bot.practice.table import Table
from bot.store.records import StoredFire
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE
from rules.fire.queries.rescue import rescue_of


@dataclass(frozen=True)
class Progress:
    """How far the table has come. `logged` holds the kinds of entry on the log's newest page."""

    fire: StoredFire | None
    logged: frozenset[str]
    in_dm: bool

    @property
    def burning(self) -> bool:
        """Whether there is a fire that has not gone out."""
        return self.fire is not None and not self.fire.scene.state.out

    @property
    def round(self) -> int:
        return self.fire.scene.state.round if self.fire else 0

    @property
    def characters(self) -> tuple[Character, ...]:
        """The characters whom the players know of."""
        everyone = self.fire.scene.state.characters if self.fire else ()
        return tuple(character for character in everyone if not character.hidden)

    @property
    def peopled(self) -> bool:
        """Whether the scene came with people to search for."""
        return self.fire is not None and self.fire.scene.state.peopled

    @property
    def in_need(self) -> list[Character]:
        """The bystanders who will not get out by themselves."""
        inside = rescue_of(self.fire.scene, self.bystanders).inside if self.fire else []
        return [character for character in inside if character.helpless or not character.flees]

    @property
    def bystanders(self) -> list[Character]:
        return [character for character in self.characters if character.role == "bystander"]

    @property
    def hero(self) -> Character | None:
        """A player's character who can act; for choice, one whom the round still waits for."""
        able = [other for other in self.characters if other.can_act and other.role == "player"]
        return max(able, key=lambda character: character.waiting, default=None)

    @property
    def hero_waits(self) -> bool:
        """Whether the round still waits for a player's character."""
        return self.hero is not None and self.hero.waiting

    @property
    def trapped(self) -> bool:
        """Whether there are bystanders alive, and none has been brought out."""
        tiles = self.fire.scene.building.tiles if self.fire else {}
        places = [character.at for character in self.bystanders if character.alive]
        return bool(places) and not any(place == OUTSIDE or tiles[place].outdoors for place in places)

    @property
    def has_players(self) -> bool:
        """Whether any player has a character yet."""
        return self.fire is not None and self.fire.scene.state.has_players

    @property
    def has_fight(self) -> bool:
        """Whether any foe is at large."""
        return self.fire is not None and self.fire.scene.state.has_fight

    @property
    def doused(self) -> bool:
        """Whether any water has been thrown."""
        return self.fire is not None and self.fire.summary.gallons > 0


@dataclass(frozen=True)
class Offer:
    """One tap: it presses `button` on the newest card that has it, or else sends `offer-<key>.command`."""

    key: str
    by: Literal["anyone", "gm", "player"] = "anyone"
    button: type[ids.CustomId] | None = None


@dataclass(frozen=True)
class Step:
    """The text `guide-<key>` and its offers, shown `when` the table has come so far."""

    key: str
    when: Callable[[Progress], bool]
    offers: tuple[Offer, ...]


_NEXT = Offer("next", by="gm", button=ids.NextRound)
_END = Offer("end", by="gm")

# The first that applies is shown.
STEPS = (
    Step(
        "dm",
        when=lambda now: now.in_dm and not now.fire,
        offers=(Offer("start"), Offer("raid"), Offer("saved")),
    ),
    Step("prepare", when=lambda now: now.in_dm, offers=(Offer("rehearse"), Offer("save"), _NEXT, _END)),
    Step(
        "again",
        when=lambda now: not now.fire and "end" in now.logged,
        offers=(Offer("raid", by="gm"), Offer("inn", by="gm"), Offer("log")),
    ),
    Step(
        "shot",
        when=lambda now: not now.fire and "shot" not in now.logged,
        offers=(Offer("shot"), Offer("help")),
    ),
    Step(
        "fire",
        when=lambda now: not now.fire,
        offers=(Offer("start", by="gm"), Offer("raid", by="gm"), Offer("odds")),
    ),
    Step("out", when=lambda now: not now.burning and not now.has_fight, offers=(_END,)),
    Step(
        "bystander",
        when=lambda now: not now.bystanders and not now.peopled and now.round == 0,
        offers=(Offer("bystander", by="gm"),),
    ),
    Step(
        "join",
        when=lambda now: not now.has_players,
        offers=(Offer("join", by="player", button=ids.JoinButton),),
    ),
    Step(
        "fight",
        when=lambda now: now.has_fight and now.hero_waits,
        offers=(
            Offer("attack", by="player", button=ids.AttackButton),
            Offer("carry", by="player", button=ids.MoveButton),
            _NEXT,
        ),
    ),
    Step(
        "rescue",
        when=lambda now: now.peopled and now.hero_waits and bool(now.in_need),
        offers=(Offer("carry", by="player", button=ids.MoveButton), _NEXT),
    ),
    Step(
        "search",
        when=lambda now: now.peopled and now.hero_waits,
        offers=(Offer("carry", by="player", button=ids.MoveButton), _NEXT),
    ),
    Step("race", when=lambda now: now.peopled, offers=(_NEXT, _END)),
    Step(
        "carry",
        when=lambda now: now.trapped and now.hero_waits,
        offers=(Offer("carry", by="player", button=ids.MoveButton),),
    ),
    Step(
        "done",
        when=lambda now: now.round == 0 and now.hero_waits,
        offers=(Offer("done", by="player", button=ids.DoneButton),),
    ),
    Step(
        "douse",
        when=lambda now: not now.doused and now.hero_waits,
        offers=(Offer("douse", by="player", button=ids.DouseButton),),
    ),
    Step("next", when=lambda now: now.round < 2, offers=(_NEXT,)),
    Step("play", when=lambda _: True, offers=(_NEXT, Offer("forecast", by="gm"), _END)),
)


async def next_step(table: Table, gm: Presence) -> tuple[Step, int | None]:
    """The step to suggest now in the `gm`'s channel, and the user whose character it is about, if any."""
    store = table.services.store
    entries, _ = await store.journal.page(gm.channel.id, gm.actor.id, 1)
    fire = await store.fires.live_in(gm.channel.id)
    progress = Progress(fire, logged=frozenset(entry.kind for entry in entries), in_dm=gm.place == "dm")
    player = fire.players.get(progress.hero.id) if fire and progress.hero else None
    return next(step for step in STEPS if step.when(progress)), player

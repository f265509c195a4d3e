"""A fight on a round's card: the line that foes share, and each attack in a few words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from bot.cards.card import some
from bot.cards.events import of_kind
from bot.cards.phrases import short_name
from bot.wording import Words
from bot.wording.text import plain
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.events import OpenEvent

_NAMED_ON_A_CARD = 2
_FATES = ("up", "fleeing", "asleep", "down", "fled")


class _Attack(Struct, frozen=True):
    """One blow or arrow. `whom` is whoever it came to; with none, it was at the building."""

    by_id: int
    outcome: Literal["hits", "misses", "strays", "burns"]
    whom: str = ""


def foe_lines(foes: Sequence[Character], events: Sequence[OpenEvent], say: Words) -> list[str]:
    """Count the foes by how they fare, and tell the worst that they did in these events."""
    if not foes:
        return []
    ids = {foe.id for foe in foes}
    attacks = [attack for attack in _attacks_in(events) if attack.by_id in ids]
    deeds = []
    someone_hit = any(attack.outcome == "hits" for attack in attacks)
    for outcome in "hits" if someone_hit else "misses", "strays":
        if names := [attack.whom for attack in attacks if attack.outcome == outcome]:
            deeds.append(say(f"foes-did.{outcome}", names=_listed(names, say)))
    if any(attack.outcome == "burns" for attack in attacks):
        deeds.append(say("foes-did.burns"))
    if any(ordered.lost_heart for ordered in of_kind(ev.Ordered, events)):
        deeds.insert(0, say("foes-did.lost_heart"))
    line = foes_counted(foes, say)
    return [f"{line}\n↳ {' · '.join(deeds[:2])}" if deeds else line]


def foes_counted(foes: Sequence[Character], say: Words) -> str:
    """Such as `⚔️ Foes: 3 up · 1 down`."""
    counts = Counter(map(_fate_of, foes))
    fates = [say(f"foes.{fate}", count=counts[fate]) for fate in _FATES if counts[fate]]
    return say("foes", list=" · ".join(fates))


def attack_phrases(character: Character, events: Sequence[OpenEvent], say: Words) -> list[str]:
    """A character's blows and arrows at others, such as `hits Bandit 1`. One that is repeated is told once."""
    own = (attack for attack in _attacks_in(events) if attack.by_id == character.id and attack.whom)
    phrases = (say(f"fought.{attack.outcome}", whom=plain(short_name(attack.whom))) for attack in own)
    return list(dict.fromkeys(phrases))


def is_one_plain_arrow(events: Sequence[OpenEvent]) -> bool:
    """Whether an action is a shot of which its shooter's line says all."""
    return any(
        volley.by_id and volley.whom and volley.shots == 1 and not volley.flaming
        for volley in of_kind(ev.Loosed, events)
    )


def _fate_of(foe: Character) -> str:
    """Which of `_FATES` is a foe's."""
    if not foe.conscious:
        return "down"
    if foe.asleep:
        return "asleep"
    if foe.orders == "flee" or foe.hp == 0:  # the disabled run at the next tick
        return "fled" if foe.has_fled else "fleeing"
    return "up"


def _attacks_in(events: Sequence[OpenEvent]) -> Iterator[_Attack]:
    """Every blow and arrow. An arrow's own event does not say who shot it, but the volley before it does."""
    shooter = NOBODY
    aimed_at = ""
    for event in events:
        match event:
            case ev.Swung():
                yield _Attack(event.who_id, "hits" if event.damage else "misses", event.whom)
            case ev.Loosed():
                shooter = event.by_id
                aimed_at = event.whom
                if event.feet is None and event.flaming:
                    yield _Attack(shooter, "burns")
            case ev.ShotAt(hit=False):
                yield _Attack(shooter, "misses", aimed_at)
            case ev.ShotAt():
                yield _Attack(shooter, "hits" if event.who == aimed_at else "strays", event.who)


def _listed(names: list[str], say: Words) -> str:
    """Such as `Boris ×2, Mira`."""
    counted = [
        plain(short_name(name)) + (f" ×{times}" if times > 1 else "")
        for name, times in Counter(names).items()
    ]
    return some(counted, _NAMED_ON_A_CARD, say)

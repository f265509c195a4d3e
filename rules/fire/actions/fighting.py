"""The attacks that are offered. `striking.py` and `shooting.py` have their rules."""

from collections.abc import Iterable, Iterator

from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.shooting import Volley
from rules.fire.actions.situation import Situation
from rules.fire.actions.striking import Strike
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, steps_between
from rules.fire.queries.places import is_within_touch

# Of each kind, so that a horde leaves room in the menu for the rest of the offers.
_MOST_OFFERED = 8


def opponents_of(fighter: Character, people: Iterable[Character]) -> list[Character]:
    """Those of the other side who are up and about, the nearest first.

    Foes fight only players' characters, and follow nobody off the map.
    """
    if fighter.role == "foe":
        others = [other for other in people if other.role == "player" and not other.helpless]
    else:
        others = [other for other in people if other.at_large and not other.hidden]
    if fighter.at == OUTSIDE:
        return sorted(others, key=lambda other: other.at != OUTSIDE)
    on_the_map = [other for other in others if other.at != OUTSIDE]
    return sorted(on_the_map, key=lambda other: steps_between(fighter.at, other.at))


def has_range_to(shooter: Character, target: Character) -> bool:
    """Whether the map gives the range of a shot."""
    return OUTSIDE not in (shooter.at, target.at)


def offers(situation: Situation) -> Iterator[Offer]:
    """A blow at each opponent who can be reached this round, and a shot at each in sight. Failing both, closing in.

    Each needs its weapon on the sheet.
    """
    character = situation.character
    if not situation.can_act or not character.sheet.is_armed:
        return
    opponents = opponents_of(character, situation.others)
    strikes = list(_strikes(situation, opponents[:_MOST_OFFERED])) if character.sheet.attack else []
    shots = list(_shots(situation, opponents))[:_MOST_OFFERED] if character.sheet.bow else []
    nearest_first = [opponent.id for opponent in opponents]
    yield from sorted(strikes + shots, key=lambda offer: nearest_first.index(int(offer.subject)))
    if opponents and character.sheet.attack and not strikes:
        yield _offer(Strike(opponents[0].id), "close_in", opponents[0])


def _strikes(situation: Situation, opponents: list[Character]) -> Iterator[Offer]:
    for opponent in opponents:
        if situation.can_walk_and_do(Strike(opponent.id)):
            is_beside = is_within_touch(situation.scene, situation.character, opponent)
            urgency = Urgency.STRIKE_BACK if is_beside else Urgency.ATTACK
            yield _offer(Strike(opponent.id), "strike", opponent, urgency)


def _shots(situation: Situation, opponents: list[Character]) -> Iterator[Offer]:
    """Shots at those in sight. Whoever can strike someone beside them does not shoot at that one."""
    character = situation.character
    for opponent in opponents:
        would_strike = character.sheet.attack and is_within_touch(situation.scene, character, opponent)
        shot = Volley(at=opponent.id)
        if not would_strike and has_range_to(character, opponent) and situation.allows(shot):
            yield _offer(shot, "shoot", opponent)


def _offer(
    attack: Strike | Volley, label: str, target: Character, urgency: Urgency = Urgency.ATTACK
) -> Offer:
    return Offer(
        action=attack,
        walk=isinstance(attack, Strike),
        verb="attack",
        urgency=urgency,
        label=f"fight.{label}",
        facts={"name": target.name},
        subject=target.id,
    )

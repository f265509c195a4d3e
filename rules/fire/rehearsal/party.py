"""What a sensible hero does with a turn: the likeliest thing on their panel that is not risky.

Staying alive comes first, then the fight, and then the rescue. Nobody throws water, casts a spell or breaks a wall.
A whole panel is slow to work out, so a hero reads only as far down it as they need to.
"""

from fractions import Fraction

from msgspec import Struct

from rules.budget import spend
from rules.dice.source import Dice
from rules.fire.actions import continuing, extinguishing, fighting, going, jumping, searching, tending, waking
from rules.fire.actions.act import act
from rules.fire.actions.actor import Actor
from rules.fire.actions.legal import Offering, legal_among, likeliest_first
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.scene import Scene

_PICKS_A_TURN = 3
_WORK_OF_A_PICK = 200
_TO_PUT_ONESELF_OUT = (Urgency.DIVE_NOW, Urgency.ROLL, Urgency.DIVE_LATER)
_ON_THE_WAY_OUT = (Urgency.CARRY_ON, Urgency.GET_CLEAR)


class Tactics(Struct, frozen=True, kw_only=True):
    """Whether the party `fights` foes and `searches` for people, and how many rounds it `waits` before it begins."""

    fights: bool = True
    searches: bool = True
    waits: int = 0


SENSIBLE = Tactics()


def take_turn(scene: Scene, actor: Actor, tactics: Tactics, dice: Dice) -> Scene:
    """Play a hero's picks, until the round no longer waits for them or nothing is worth doing."""
    for _ in range(_PICKS_A_TURN):
        if not scene.character(actor.character).waiting:
            break
        offer = pick(scene, actor, tactics)
        if offer is None:
            break
        scene, _ = act(scene, actor, offer.action, dice, secret_dice=dice, walk=offer.walk)
        if offer.verb == "attack":
            break
    return scene


def pick(scene: Scene, actor: Actor, tactics: Tactics) -> Offer | None:
    """The one of `legal_actions` that a hero takes next, if any is worth taking."""
    spend(_WORK_OF_A_PICK + 10 * len(scene.state.characters))
    situation = Situation(scene, actor)
    return (
        _to_stay_alive(situation) or _best_attack(situation, tactics) or _likeliest_move(situation, tactics)
    )


def _to_stay_alive(situation: Situation) -> Offer | None:
    """Putting oneself out, or else a retreat that does not begin with flames."""
    if not situation.character.alight and not going.should_retreat(situation):
        return None
    kinds: dict[Offering, Urgency] = {
        extinguishing.offers: Urgency.DIVE_NOW,
        continuing.offers: Urgency.CARRY_ON,
        going.to_safety: Urgency.CARRY_ON,
    }
    for offer in likeliest_first(situation, kinds, down_to=Urgency.RETREAT):
        is_a_clear_retreat = offer.urgency == Urgency.RETREAT and not offer.prospect.flames
        if offer.urgency in _TO_PUT_ONESELF_OUT or is_a_clear_retreat:
            return offer
    return None


def _best_attack(situation: Situation, tactics: Tactics) -> Offer | None:
    """The attack that is likeliest to hit. Foes who flee are let go."""
    if not tactics.fights or not foes_stand(situation.scene):
        return None
    attacks = [
        offer
        for offer in legal_among(situation, fighting.offers)
        if not offer.prospect.is_risky and situation.scene.character(int(offer.subject)).orders != "flee"
    ]
    return max(attacks, key=_chance_to_hit, default=None)


def _chance_to_hit(attack: Offer) -> Fraction:
    return attack.prospect.chances.hit if attack.prospect.chances else Fraction()


def _likeliest_move(situation: Situation, tactics: Tactics) -> Offer | None:
    """The first thing under **Move** that is worth a button. The badly hurt only make their way out."""
    searches = tactics.searches and not going.is_badly_hurt(situation.character)
    for offer in likeliest_first(situation, _kinds_of_move(situation, searches), down_to=Urgency.GET_CLEAR):
        if offer.urgency == Urgency.GET_CLEAR and offer.label == "go.inside":
            is_wanted = _has_cause_to_go_in(situation, tactics)
        else:
            is_wanted = searches or offer.urgency in _ON_THE_WAY_OUT
        if is_wanted and not offer.prospect.is_risky:
            return offer
    return None


def _has_cause_to_go_in(situation: Situation, tactics: Tactics) -> bool:
    """Whether to take the panel's `Inside`. For someone who is not safe, it leads to clear air."""
    if situation.character.id not in situation.safe:
        return True
    if going.is_badly_hurt(situation.character):
        return False
    to_search = tactics.searches and going.is_outside_the_only_room_to_search(situation)
    return to_search or (tactics.fights and foes_stand(situation.scene))


def _kinds_of_move(situation: Situation, searches: bool) -> dict[Offering, Urgency]:
    """The kinds of offer that can be a likely move, each with the likeliest that it can be now.

    Of two kinds that can be equally likely, the one that is first on the panel is first here.
    """
    if situation.load:
        leaving, jumping_out = Urgency.CARRY_ON, Urgency.BEST_JUMP_WITH_A_LOAD
    else:
        has_company = any(other.role != "foe" and situation.is_at_hand(other) for other in situation.others)
        jumping_out = Urgency.JUMP_WITH_ONE_AT_HAND if has_company else Urgency.BEST_JUMP
        leaving = Urgency.ANYWHERE_ELSE if situation.character.at == OUTSIDE else Urgency.GET_CLEAR
    kinds: dict[Offering, Urgency] = {
        continuing.offers: Urgency.CARRY_ON,
        going.to_safety: leaving,
        going.inside_or_to_water: Urgency.COOL_METAL,
    }
    if searches:
        kinds |= {
            going.carrying_out: Urgency.CARRY_AT_HAND,
            going.to_unsearched_rooms: Urgency.UNSEARCHED_ROOM,
            going.to_others: Urgency.WAKE_RUNNER,
            waking.offers: Urgency.WAKE_RUNNER_AT_HAND,
            searching.offers: Urgency.SEARCH,
        }
        if any(other.bleeds and other.role != "foe" for other in situation.scene.state.characters):
            kinds[tending.offers] = Urgency.STOP_BLEEDING
    kinds[jumping.offers] = jumping_out
    return kinds


def foes_stand(scene: Scene) -> bool:
    """Whether any foe whom the players know of is up, and is not running away."""
    return any(
        character.orders != "flee" and character.at_large and not character.hidden
        for character in scene.state.characters
    )

"""An offer in words: what it is, and what it costs and risks."""

from bot.cards.card import LONGEST_LABEL
from bot.cards.phrases import short_name, with_storey
from bot.wording import Words, room_title
from bot.wording.places import spelled_out, storey_name
from bot.wording.text import percent
from rules.fire.actions.offer import Offer
from rules.fire.actions.prospect import Prospect
from rules.fire.model.building import is_numbered
from rules.fire.model.grid import on_storey
from rules.fire.queries.views import SeenScene


def offer_label(offer: Offer, say: Words) -> str:
    """An offer's words in a menu or on a button, such as `Carry Cook outside` or `Continue: to the nursery`."""
    label = _aim_of(offer, say)
    if not (offer.prospect.stumbles or offer.continues):
        return label
    return say("go.stumble" if offer.prospect.stumbles else "go.continue", where=label[0].lower() + label[1:])


def _aim_of(offer: Offer, say: Words) -> str:
    """What an offer is for, with its facts put into words."""
    facts = dict(offer.facts)
    if "room" in facts:
        room = str(facts["room"])
        at = str(facts["at"])
        if is_numbered(room):
            return with_storey(say("numbered-room.to", number=room), at, say)
        if say.has(f"to-room.{room}"):  # a built-in room has a whole phrase, as Russian declines its name
            return with_storey(say(f"to-room.{room}"), at, say)
        facts["room"] = with_storey(room_title(room, say), at, say)
    if "nearby" in facts:
        facts["at"] = _without_storey(str(facts["nearby"]))
    if "storey" in facts:
        facts["storey"] = storey_name(int(facts["storey"]), say)
    if "square" in facts:
        facts["square"] = spelled_out(str(facts["square"]), say)
    return say(offer.label, **facts)


def _without_storey(place: str) -> str:
    """A square or an edge on the character's own storey, by its place on the grid alone."""
    return "|".join(on_storey(side, 0) for side in place.split("|"))


def offer_description(offer: Offer, scene: SeenScene, say: Words) -> str:
    """Such as `35 ft · ⚠️ 2 burning squares · smoke`. If Discord has no room for it all, the last parts go."""
    prospect = offer.prospect
    parts = [
        *_chances(prospect, say),
        *_wounds(offer, scene, say),
        *_costs(offer, say),
        *_risks(prospect, scene, say),
    ]
    is_plain_from_the_label = prospect.takes == offer.subject and prospect.rounds == 1
    if prospect.takes and not is_plain_from_the_label:
        parts.append(say("prospect.takes", name=short_name(scene.character(prospect.takes).name)))
    parts += _beyond_the_rules(prospect, say)
    if (
        offer.subject in scene.state.searched
        and scene.state.may_hide_people
        and offer.label.startswith("go.room")
    ):
        parts.append(say("prospect.searched"))
    effect = f"offer-does.{offer.label.partition('.')[2]}"
    if say.has(effect) and not _stumbles_short(prospect):
        parts.append(say(effect))
    while len(" · ".join(parts)) > LONGEST_LABEL:
        parts.pop()
    return " · ".join(parts)


def _stumbles_short(prospect: Prospect) -> bool:
    """Whether it is one square of a longer way."""
    return prospect.stumbles and prospect.feet < prospect.feet_in_all


def _chances(prospect: Prospect, say: Words) -> list[str]:
    """How likely an attack is to hit, and to hit a friend if it can."""
    chances = prospect.chances
    if chances is None:
        return []
    parts = [say("prospect.hit", chance=percent(chances.hit, say))]
    if chances.friend:
        parts.append(say("prospect.friend", chance=percent(chances.friend, say)))
    return parts


def _wounds(offer: Offer, scene: SeenScene, say: Words) -> list[str]:
    """What is left of a wounded target, which the round's card does not say."""
    if offer.verb != "attack":
        return []
    target = scene.character(int(offer.subject))
    if target.hp == target.sheet.hp:
        return []
    return [say("prospect.target_hp", hp=str(target.hp))]


def _costs(offer: Offer, say: Words) -> list[str]:
    """How far it goes, and what it takes of the turn."""
    prospect = offer.prospect
    costs = []
    if _stumbles_short(prospect):
        costs.append(say("prospect.feet_of", feet=str(prospect.feet), all=str(prospect.feet_in_all)))
    elif prospect.feet_in_all:
        costs.append(say("prospect.feet", feet=str(prospect.feet_in_all)))
    if prospect.cost != "move":
        costs.append(say(f"prospect.{prospect.cost}"))
    elif prospect.rounds > 1 and not prospect.stumbles:
        costs.append(say("prospect.rounds", rounds=prospect.rounds))
    if prospect.deed_must_wait:
        costs.append(say("prospect.blow_must_wait" if offer.verb == "attack" else "prospect.deed_must_wait"))
    return costs


def _beyond_the_rules(prospect: Prospect, say: Words) -> list[str]:
    """What a lax table would note."""
    notes = {"second_action": prospect.second_action, "long_move": prospect.long_move}
    return [say(f"prospect.{note}") for note, applies in notes.items() if applies]


def _risks(prospect: Prospect, scene: SeenScene, say: Words) -> list[str]:
    """All that may go wrong, the worst first."""
    risks = []
    if prospect.flames:
        risks.append(say("prospect.flames", count=prospect.flames))
    if prospect.lands_in_flames:
        risks.append(say("prospect.lands_in_flames"))
    if prospect.fall_feet:
        key = "prospect.fall" if prospect.fall_dice else "prospect.harmless_fall"
        risks.append(say(key, feet=str(prospect.fall_feet), dice=str(prospect.fall_dice)))
    if prospect.leaves:
        risks.append(say("prospect.leaves", name=short_name(scene.character(prospect.leaves).name)))
    if prospect.flames_later:
        risks.append(say("prospect.flames_later"))
    if prospect.smoke:
        risks.append(say("prospect.smoke"))
    return risks

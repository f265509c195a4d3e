"""The characters on a round's card: a line each, that fits across a phone, and a second for harm or a deed."""

from collections.abc import Sequence

from bot.cards.card import some
from bot.cards.characters import LARGEST_UNSORTED_PARTY, mark_of, with_token, worst_off_first
from bot.cards.events import by_character, of_kind, phrases_of, wording_of
from bot.cards.foes import attack_phrases, foe_lines
from bot.cards.people import bystander_lines
from bot.cards.phrases import harm_in_all, short_name, short_whereabouts
from bot.views import SeenRound
from bot.wording import Words
from bot.wording.text import number, plain, unmarked
from rules.fire.model import events as ev
from rules.fire.model.character import Character, carrier_of, held_by
from rules.fire.model.events import Fortunes, OpenEvent
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.summary import combined, wounds_in
from rules.fire.queries.places import smoke_of
from rules.fire.queries.views import SeenScene

_ACROSS_A_PHONE = 39  # letters
_LARGEST_GMS_PARTY = 4


def party_lines(scene: SeenScene, round: SeenRound, say: Words) -> list[str]:
    """Everyone's lines. Foes share one, and so do bystanders, unless alone or a party that the GM plays."""
    everyone = scene.state.characters
    crowd = [character for character in everyone if character.role == "bystander"]
    shown = [character for character in everyone if character.role == "player"]
    foes = [character for character in everyone if character.role == "foe"]
    is_gms_party = (
        not shown
        and len(crowd) <= _LARGEST_GMS_PARTY
        and not any(character.asleep or character.flees for character in crowd)
    )
    if len(crowd) <= 1 or is_gms_party:
        shown += crowd
        crowd = []
    smoke = smoke_of(scene)
    if len(shown) > LARGEST_UNSORTED_PARTY:
        shown.sort(key=lambda character: worst_off_first(character, smoke))

    did = [event for action in round.actions for event in action]
    # The rounds of a long tick are summed up already, its last one included.
    earlier = round.stretch.people if round.stretch else {}
    events = by_character(did if round.stretch else [*round.events, *did])
    lines = []
    for character in shown:
        own = events.get(character.id, [])
        wounds = combined(earlier.get(character.id, Fortunes("")), wounds_in(own))
        deeds = _rescues(character, did, say) + phrases_of(_news_among(own), say)
        deeds += attack_phrases(character, did, say)
        second = _second_line(harm_in_all(wounds, say), deeds)
        line = _line(character, scene, smoke, say)
        lines.append(f"{line}\n↳ {second}" if second else line)
    return lines + foe_lines(foes, [*round.events, *did], say) + bystander_lines(scene, crowd, say)


def _line(character: Character, scene: SeenScene, smoke: set[Square], say: Words) -> str:
    """Such as `⏳ **Boris** 22/24 · pantry · 😮‍💨 choking`. The worst of their plight is in words, if there is room."""
    name = with_token(f"**{plain(short_name(character.name))}**", character, scene)
    hp = f"{number(character.hp)}/{character.sheet.hp}"
    start = f"{mark_of(character)}{name} {hp}"
    place = short_whereabouts(character.at, scene.building, say)
    plights = _plights(character, scene, smoke, say)
    if not plights:
        return f"{start} · {place}"
    (sign, words), *lesser = plights
    signs = "".join(each for each, _ in lesser)
    tries = [f"{place} · {sign} {words} {signs}", f"{place} · {words} {signs}"]
    # A grave plight, which is bold, matters more than a place that the map shows.
    is_grave = words.startswith("**") and (character.at != OUTSIDE or not sign)
    if not is_grave:
        tries.append(f"{place} · {sign}{signs}")
    tries.append(f"{sign} {words} {signs}")
    return _first_that_fits([" ".join(f"{start} · {ending}".split()) for ending in tries])


def _second_line(harm: str, deeds: list[str]) -> str:
    """All of someone's harm, their latest deed, and as many earlier ones as fit. Empty if there is neither."""
    tries = [" · ".join(filter(None, [harm, *deeds[first:]])) for first in range(len(deeds) or 1)]
    return _first_that_fits(tries)


def _first_that_fits(tries: list[str]) -> str:
    """The first of these lines that fits across a phone, or else the last."""
    return next((line for line in tries if len(unmarked(line)) <= _ACROSS_A_PHONE), tries[-1])


def _plights(character: Character, scene: SeenScene, smoke: set[Square], say: Words) -> list[tuple[str, str]]:
    """A sign and a few words for all that is out of the ordinary about a character, the worst first."""
    state = scene.state
    if not character.alive:
        return [("", f"**{say('health.dead')}**")]
    near_collapse = character.conscious and 3 * (character.hp - character.nonlethal) <= character.sheet.hp
    conscious = character.conscious
    applies = {
        "alight": ("🔥", character.alight),
        "in_fire": ("🔥", character.at in state.burning and not character.alight),
        "dying": ("", character.bleeds),
        "stable": ("", character.stable),
        "unconscious": ("", character.health == "unconscious"),
        "choking": ("😮‍💨", conscious and character.choking),
        "near_collapse": ("❗", near_collapse),
        "asleep": ("💤", conscious and character.asleep),
        "metal": ("♨️", character.has_hot_metal),
        "smoke": ("💨", character.at in smoke and not (conscious and character.choking)),
        "carrying": ("🤝", held_by(character, state.characters) is not None),
        "carried": ("🤝", carrier_of(character, state.characters) is not None),
        "standing_by": ("⏸️", conscious and character.standing_by),
        "bucket": ("🪣", state.water == "carried" and character.full_bucket),
    }
    return [(sign, say(f"plight.{plight}")) for plight, (sign, is_so) in applies.items() if is_so]


def _news_among(events: Sequence[OpenEvent]) -> list[OpenEvent]:
    return [event for event in events if wording_of(event).is_news(event)]


def _rescues(character: Character, did: Sequence[OpenEvent], say: Words) -> list[str]:
    """Whom a character has found or carried. Those events are the other person's, who may have no line."""
    found = [event.who for event in of_kind(ev.Found, did) if event.by_id == character.id]
    carried = [event.who for event in of_kind(ev.Moved, did) if event.carried_by_id == character.id]
    told = {"finds": found, "carries_out" if character.at == OUTSIDE else "carries": carried}
    return [
        say(f"brief.{deed}", names=some([plain(name) for name in dict.fromkeys(names)], most=2, say=say))
        for deed, names in told.items()
        if names
    ]

"""A refusal in words."""

from collections.abc import Mapping

from bot.cards.card import Card
from bot.parsing.text import tidy
from bot.wording import Words, room_title
from bot.wording.places import spelled_out, storey_name, with_roof
from bot.wording.text import clipped, plain
from rules.refusal import Fact, Refusal

_LONGEST_QUOTE = 160
_LONGEST_LIST_OF_ROOMS = 300
_EMPTY_LIST = "—"
# The facts that may hold the rules' names for places, such as `C4^1`.
_PLACES = ("text", "door", "square", "options")


def refusal_card(refusal: Refusal, say: Words) -> Card:
    """Say why a step was refused, with any text of the user's made harmless."""
    roof = refusal.facts.get("roof")
    say = with_roof(roof if isinstance(roof, int) and roof else None, say)
    facts = {name: _in_words(name, fact, say) for name, fact in refusal.facts.items()}
    return Card("⚠️ " + say(f"refusal-{refusal.reason}", **facts))


def safe_facts(facts: Mapping[str, str | int]) -> dict[str, str | int]:
    """Make each text among the facts short and harmless, since any may be a user's."""
    return {name: _quoted(fact) if isinstance(fact, str) else fact for name, fact in facts.items()}


def _in_words(name: str, fact: Fact, say: Words) -> str | int:
    """Make one fact ready for its sentence. Its name tells what it is: a place, a material, some rooms."""
    match name, fact:
        case _, int(figure):
            return figure
        case "material" | "health" | "bow", str(key):
            return say(f"{name}.{key}")
        case "option", str(key):
            return say(f"option-{key}.name")
        case "storeys", tuple(storeys):
            return ", ".join(storey_name(int(storey), say) for storey in storeys)
        case "rooms", tuple(rooms):
            titles = ", ".join(room_title(str(room), say) for room in rooms)
            return plain(clipped(titles, _LONGEST_LIST_OF_ROOMS))
        case _, tuple(items):
            text = ", ".join(map(str, items)) or _EMPTY_LIST
        case _:
            text = str(fact)
    return _quoted(spelled_out(text, say) if name in _PLACES else text)


def _quoted(text: str) -> str:
    return plain(clipped(tidy(text), _LONGEST_QUOTE))

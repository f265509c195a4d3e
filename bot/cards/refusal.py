"""A refusal in words."""

from bot.cards.card import Card
from bot.parsing.text import tidy
from bot.wording import Words, room_title
from bot.wording.places import spelled_out, storey_name, with_roof
from bot.wording.text import clipped, plain
from rules.refusal import Refusal

_LONGEST_QUOTE = 160
_PLACES = ("text", "door", "square", "options")  # the facts that may hold the rules' names for places


def refusal_card(refusal: Refusal, say: Words) -> Card:
    """Why a step was refused, with any text of the user's made harmless."""
    say = with_roof(int(refusal.facts.get("roof", 0)) or None, say)
    facts = safe_facts(
        {
            name: spelled_out(it, say) if isinstance(it, str) and name in _PLACES else it
            for name, it in refusal.facts.items()
        }
    )
    if storeys := refusal.facts.get("storeys"):
        facts["storeys"] = ", ".join(storey_name(int(it), say) for it in str(storeys).split())
    for name in facts.keys() & {"material", "health", "option"}:
        key = f"{name}.{refusal.facts[name]}" if name != "option" else f"option-{refusal.facts[name]}.name"
        facts[name] = say(key)
    if rooms := refusal.facts.get("rooms"):
        facts["rooms"] = plain(
            clipped(", ".join(room_title(room, say) for room in str(rooms).split("|")), 300)
        )
    return Card("⚠️ " + say(f"refusal-{refusal.reason}", **facts))


def safe_facts(facts: dict[str, str | int]) -> dict[str, str | int]:
    """Any text among the facts may be a user's."""
    return {
        name: plain(clipped(tidy(fact), _LONGEST_QUOTE)) if isinstance(fact, str) else fact
        for name, fact in facts.items()
    }

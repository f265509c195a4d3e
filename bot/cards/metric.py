"""Metres and litres that were typed, beside the feet and gallons that they came to."""

from msgspec.structs import replace

from bot.cards.card import Card
from bot.parsing.measures import Metric
from bot.wording import Words
from bot.wording.text import decimal


def with_metric(card: Card, metric: Metric | None, say: Words) -> Card:
    """The card with a line such as `18 m = 60 ft`, over its working or else under its text."""
    if metric is None:
        return card
    sign = "=" if metric.exact else "≈"
    line = say(f"metric.{metric.unit}", typed=decimal(metric.typed, say), sign=sign, used=str(metric.used))
    if card.description:
        return replace(card, description=f"{line}\n{card.description}")
    return replace(card, content=f"{card.content}\n{line}")

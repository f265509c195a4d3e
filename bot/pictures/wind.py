"""The wind, as an arrow that flies with it."""

from functools import lru_cache
from math import atan2, degrees

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.wording import Words
from rules.fire.model.wind import Wind


@lru_cache(maxsize=32)
def wind_arrow(wind: Wind, size: int) -> Image.Image:
    """A dial `size` pixels square. A strong wind's arrow has two heads."""
    # Drawn large and pointing east, then turned and shrunk.
    dial = Image.new("RGB", (120, 120), drawing.PAPER)
    pen = ImageDraw.Draw(dial)
    pen.circle((60, 60), 58, drawing.SKY)
    pen.line([(12, 60), (80, 60)], drawing.DARK, width=14)
    tips = [112, 78] if wind.strength == "strong" else [112]
    for tip in tips:
        pen.polygon([(tip, 60), (tip - 42, 29), (tip - 42, 91)], drawing.DARK)
    east, south = wind.heading
    turned = dial.rotate(degrees(atan2(-south, east)), Image.Resampling.BILINEAR, fillcolor=drawing.PAPER)
    return turned.resize((size, size), Image.Resampling.LANCZOS)


def wind_entry(wind: Wind | None, size: int, say: Words) -> list[tuple[Image.Image, str]]:
    """The wind's entry for a legend, in a list that is empty if none blows."""
    if wind is None:
        return []
    return [(wind_arrow(wind, size), say(f"legend.{wind.strength}_wind"))]

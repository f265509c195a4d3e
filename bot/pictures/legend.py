"""What the things on a map are called."""

from collections.abc import Iterable

from PIL import Image

from bot.pictures import drawing
from bot.pictures.barriers import BARRIERS, draw_barrier_swatch
from bot.pictures.bodies import body_swatch
from bot.pictures.floors import floor
from bot.pictures.kept import kept
from bot.pictures.sprites import centred, sprite
from bot.pictures.tokens import TOKEN_KEYS, token_swatch
from bot.pictures.wind import wind_entry
from bot.wording import Words
from rules.fire.model.wind import Wind

# Their sizes in pixels, before any zoom.
SWATCH = 32
LETTERING = 24

_MOST_IN_ONE_ROW = 5

_BODIES = ("flame", "smoke", "burnt", "hole", "spill", "blast", "cold")
_STAIRS = ("stairs_up", "stairs_down", "stairs_both", "stairs")
_THINGS = (
    "searched",
    "scorch",
    "changed",
    "rubble",
    "rafters",
    "furniture",
    "lamp",
    "torch",
    "arrow",
    *_STAIRS,
)
# What a round's card explains, as far as one row allows: the most pressing first.
_NOT_OBVIOUS = (
    *("blast", "cold", "hole", "spill", *TOKEN_KEYS),
    *(
        "smoke",
        "searched",
        "burnt",
        "scorch",
        "changed",
        "rubble",
        "route",
        "oil",
        "lamp",
        "rafters",
        *_STAIRS,
    ),
)


def map_legend(
    keys: Iterable[str], wind: Wind | None, say: Words, *, width: int, zoom: float, whole: bool
) -> Image.Image:
    """The `whole` legend, of everything that `keys` names; or else one row, for what is not obvious."""
    drawn = dict.fromkeys(keys)
    pressing = [key for key in _NOT_OBVIOUS if key in drawn]
    if whole:
        listed = [key for key in dict.fromkeys(["flame", *pressing, *drawn]) if key in drawn]
    else:
        listed = pressing[:_MOST_IN_ONE_ROW]
    return _strip(tuple(listed), wind, say, width=width, zoom=zoom, whole=whole)


@kept
def _strip(
    keys: tuple[str, ...], wind: Wind | None, say: Words, *, width: int, zoom: float, whole: bool
) -> Image.Image:
    """A legend of the wind and then of these keys, in their order."""
    side = int(SWATCH * zoom)
    entries = wind_entry(wind, side, say)
    entries += [(swatch(key, side), say(f"legend.{key}")) for key in keys]
    return drawing.legend(entries, width, int(LETTERING * zoom), one_row=not whole)


@kept
def swatch(key: str, size: int) -> Image.Image:
    """A sample of what a key stands for: a token on the paper, a floor, or anything else on a patch of floor."""
    middle = size / 2
    if key in TOKEN_KEYS:
        image = Image.new("RGB", (size, size), drawing.PAPER)
        room_for_flames = size / 8 if key == "alight" else 0
        centred(image, token_swatch(key, size), middle, middle + room_for_flames)
        return image
    if key not in (*_BODIES, *_THINGS, *BARRIERS, "route"):
        return floor(key, size)
    image = floor("stone" if key == "rafters" else "plank", size).copy()
    if key in BARRIERS:
        draw_barrier_swatch(image, key)
    elif key == "route":
        for share in (0.2, 0.5, 0.8):
            centred(image, sprite("step", size // 3), size * share, size * (1 - share))
    elif key in _BODIES:
        centred(image, body_swatch(key, size), middle, middle)
    else:
        centred(image, sprite("scorch-3" if key == "scorch" else key, size), middle, middle)
    return image

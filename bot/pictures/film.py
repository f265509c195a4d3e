"""A whole fire as an animation."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.framing import glance_framing
from bot.pictures.gif import Still, animated, palette_for
from bot.pictures.map import draw_scene
from bot.wording import Words
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import is_edge
from rules.fire.model.scene import State
from rules.fire.queries.replay import replay
from rules.fire.queries.views import SeenScene

MOST_FRAMES = 48
_FEWEST_FRAMES = 6  # that a vast fire is thinned to
_OPENING_ROUNDS = 6  # each of which has a frame
_SQUARES_DRAWN = 150_000  # in all the frames together
_SQUARES_AN_OBJECT = 3  # that take as long to draw
_PIXELS_DRAWN = 29_000_000  # so that several storeys take no longer than the tallest single one
_WIDEST = 720
_MOST_BYTES = 6 * 2**20  # whatever Discord allows, a phone must load it

T = TypeVar("T")


def film(
    start: SeenScene,
    events: Iterable[OpenEvent],
    end: SeenScene,
    earlier: Mapping[int, SeenScene],
    art: bytes | None,
    say: Words,
    most_bytes: int,
) -> bytes:
    """A GIF of at most `most_bytes`: frames are dropped until it fits. The first four arguments are as for `replay`."""
    rounds = _rounds_shown(start.state.round, end.state.round)
    squares_a_frame = max(_squares_to_draw(start), _squares_to_draw(end))
    moments = [*replay(start, events, end, _thinned(rounds, squares_a_frame), earlier), end]
    touched = {
        place
        for scene in moments
        for place in (*scene.state.burning, *scene.state.gone)
        if not is_edge(place)
    }
    framing = glance_framing(end.building, touched)
    width, height = framing.size
    several_storeys = bool(framing.corners)
    if several_storeys and len(moments) * width * height > _PIXELS_DRAWN:
        moments = _evenly_chosen(moments, count=_PIXELS_DRAWN // (width * height))

    def picture_of(scene: SeenScene) -> Image.Image:
        image, _ = draw_scene(scene, art, framing, say)
        if image.width > _WIDEST:
            image = image.resize((_WIDEST, image.height * _WIDEST // image.width), Image.Resampling.BILINEAR)
        progress = (scene.state.round - start.state.round) / max(1, end.state.round - start.state.round)
        return drawing.stacked(image, _caption(scene.state, progress, image.width, say))

    stride = max(1, len(moments) // 4)
    palette = palette_for(map(picture_of, [*moments[:-1:stride], moments[-1]]))
    stills = [Still(picture_of(scene), palette) for scene in moments]
    while len(gif := animated(stills, palette)) > min(most_bytes, _MOST_BYTES) and len(stills) > 1:
        stills = _halved(stills)
    return gif


def _rounds_shown(first: int, last: int) -> set[int]:
    """The rounds before the last that get a frame. Early ones are closer together, as the fire moves fastest then."""
    shares = ((frame / (MOST_FRAMES - 1)) ** 1.7 for frame in range(MOST_FRAMES))
    spread_out = {first + round((last - first) * share) for share in shares}
    opening = range(first, min(last, first + _OPENING_ROUNDS))
    return spread_out.union(opening) - {last}


def _thinned(rounds: set[int], squares_a_frame: int) -> set[int]:
    """Drop rounds of a vast fire before they are replayed, since each costs as much as there is to draw on it."""
    kept = sorted(rounds)
    while len(kept) >= 2 * _FEWEST_FRAMES and len(kept) * squares_a_frame > _SQUARES_DRAWN:
        kept = kept[::2]
    return set(kept)


def _squares_to_draw(scene: SeenScene) -> int:
    state = scene.state
    return len(state.burning) + len(state.gone) + len(state.fallen) + _SQUARES_AN_OBJECT * len(state.objects)


def _halved(frames: list[T]) -> list[T]:
    """Every second one, counting back from the last so that it is always kept."""
    first_kept = (len(frames) - 1) % 2
    return frames[first_kept::2]


def _evenly_chosen(moments: list[SeenScene], count: int) -> list[SeenScene]:
    """So many of the moments, evenly spaced, with the first and the last."""
    return [moments[index * (len(moments) - 1) // (count - 1)] for index in range(count)]


def _caption(state: State, progress: float, width: int, say: Words) -> Image.Image:
    """The round and how much burns, over a bar that is filled by the share `progress`."""
    margin = 20
    strip = Image.new("RGB", (width, 58), drawing.PAPER)
    text = say("film-caption", round=str(state.round), count=len(state.burning))
    drawing.write(strip, (margin, 22), text, size=24, align=drawing.LEFT)
    pen = ImageDraw.Draw(strip)
    top, bottom = 44, 50
    pen.rectangle((margin, top, width - margin, bottom), drawing.RULE)
    pen.rectangle((margin, top, margin + progress * (width - 2 * margin), bottom), drawing.ORANGE)
    return strip

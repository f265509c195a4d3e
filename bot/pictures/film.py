"""A whole fire as an animation."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.map import draw_view
from bot.pictures.view import whole_view
from bot.wording import Words
from rules.fire import Scene, State, is_edge, replay
from rules.fire import events as ev

MOST_FRAMES = 48
_FEWEST_FRAMES, _SQUARES_DRAWN = 6, 150_000
_PIXELS_DRAWN = 29_000_000  # so that several storeys take no more memory than the tallest single one
_FRAME_MS, _LAST_FRAME_MS = 280, 2500
_WIDEST = 720
_KIND_TO_PHONES = 6 * 2**20


def film(
    end: Scene, start: State, events: Iterable[ev.Event], art: bytes | None, say: Words, most_bytes: int
) -> bytes:
    """A GIF of at most `most_bytes`: frames are dropped until it fits."""
    moments = _thinned(_moments(end, start, events))
    touched = {square for state in moments for square in (*state.burning, *state.gone) if not is_edge(square)}
    view = whole_view(end.building, touched)
    if view.corners and len(moments) * view.size[0] * view.size[1] > _PIXELS_DRAWN:
        moments = _spread(moments, _PIXELS_DRAWN // (view.size[0] * view.size[1]))
    images = []
    for state in moments:
        image, _ = draw_view(Scene(end.building, state), art, view, say)
        if image.width > _WIDEST:
            image = image.resize((_WIDEST, image.height * _WIDEST // image.width), Image.Resampling.BILINEAR)
        images.append(drawing.stacked(image, _caption(state, start.round, end.state.round, image.width, say)))
    while len(gif := _animated(images)) > min(most_bytes, _KIND_TO_PHONES) and len(images) > 1:
        images = images[::-2][::-1]
    return gif


def _spread(moments: list[State], count: int) -> list[State]:
    """So many of them, evenly, with the first and the last."""
    return [moments[n * (len(moments) - 1) // (count - 1)] for n in range(count)]


def _moments(end: Scene, start: State, events: Iterable[ev.Event]) -> list[State]:
    """Early rounds are shown closer together, since that is when the fire moves fastest."""
    span = end.state.round - start.round
    wanted = {start.round + round(span * (n / (MOST_FRAMES - 1)) ** 1.7) for n in range(MOST_FRAMES)}
    wanted |= set(range(start.round, start.round + min(span, 6)))
    return [*replay(start, events, end, wanted - {end.state.round}), end.state]


def _thinned(moments: list[State]) -> list[State]:
    """A vast fire gets fewer frames, since each costs as much as there is to draw on it."""
    while (
        len(moments) >= 2 * _FEWEST_FRAMES
        and sum(len(it.burning) + len(it.gone) + len(it.fallen) + 3 * len(it.objects) for it in moments)
        > _SQUARES_DRAWN
    ):
        moments = moments[::-2][::-1]
    return moments


def _caption(state: State, first: int, last: int, width: int, say: Words) -> Image.Image:
    strip = Image.new("RGB", (width, 58), drawing.PAPER)
    drawing.write(
        strip, (20, 22), say("film-caption", round=str(state.round), count=len(state.burning)), 24, align=0
    )
    pen, done = ImageDraw.Draw(strip), (state.round - first) / max(1, last - first)
    pen.rectangle((20, 44, width - 20, 50), drawing.RULE)
    pen.rectangle((20, 44, 20 + done * (width - 40), 50), drawing.ORANGE)
    return strip


def _animated(images: list[Image.Image]) -> bytes:
    """One palette for all frames is many times quicker than one each, and does not flicker."""
    sample = drawing.stacked(*images[:: max(1, len(images) // 4)], images[-1]).resize(
        (360, 1200), Image.Resampling.NEAREST
    )
    palette = sample.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    file = BytesIO()
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return file.getvalue()

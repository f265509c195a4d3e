"""A whole fire as an animation."""

from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

from bot.pictures import drawing
from bot.pictures.map import draw_view
from bot.pictures.view import whole_view
from bot.wording import Words
from rules.fire import Building, Scene, State, is_edge, replay
from rules.fire import events as ev

MOST_FRAMES = 48
_FEWEST_FRAMES, _SQUARES_DRAWN = 6, 150_000
_PIXELS_DRAWN = 29_000_000  # so that several storeys take no more memory than the tallest single one
_FRAME_MS, _LAST_FRAME_MS = 280, 2500
_WIDEST = 720
_UNCHANGED = 255  # the index of the palette that is clear
_MOST_BYTES = 6 * 2**20  # whatever Discord allows, a phone must load it


def film(
    end: Scene,
    start: State,
    events: Iterable[ev.Event],
    art: bytes | None,
    say: Words,
    most_bytes: int,
    earlier: Mapping[int, Building] = {},
) -> bytes:
    """A GIF of at most `most_bytes`: frames are dropped until it fits. `earlier` is as for `replay`."""
    rounds = _rounds_shown(start.round, end.state.round)
    moments = _thinned([*replay(start, events, end, rounds, earlier), end])
    touched = {at for it in moments for at in (*it.state.burning, *it.state.gone) if not is_edge(at)}
    view = whole_view(end.building, touched)
    if view.corners and len(moments) * view.size[0] * view.size[1] > _PIXELS_DRAWN:
        moments = _spread(moments, _PIXELS_DRAWN // (view.size[0] * view.size[1]))
    images = []
    for scene in moments:
        image, _ = draw_view(scene, art, view, say)
        if image.width > _WIDEST:
            image = image.resize((_WIDEST, image.height * _WIDEST // image.width), Image.Resampling.BILINEAR)
        caption = _caption(scene.state, start.round, end.state.round, image.width, say)
        images.append(drawing.stacked(image, caption))
    while len(gif := _animated(images)) > min(most_bytes, _MOST_BYTES) and len(images) > 1:
        images = images[::-2][::-1]
    return gif


def _spread(moments: list[Scene], count: int) -> list[Scene]:
    """So many of them, evenly, with the first and the last."""
    return [moments[n * (len(moments) - 1) // (count - 1)] for n in range(count)]


def _rounds_shown(first: int, last: int) -> set[int]:
    """Before the last. Early rounds are closer together, since that is when the fire moves fastest."""
    wanted = {first + round((last - first) * (n / (MOST_FRAMES - 1)) ** 1.7) for n in range(MOST_FRAMES)}
    return wanted.union(range(first, min(last, first + 6))) - {last}


def _thinned(moments: list[Scene]) -> list[Scene]:
    """A vast fire gets fewer frames, since each costs as much as there is to draw on it."""
    while len(moments) >= 2 * _FEWEST_FRAMES and sum(_to_draw(it.state) for it in moments) > _SQUARES_DRAWN:
        moments = moments[::-2][::-1]
    return moments


def _to_draw(state: State) -> int:
    return len(state.burning) + len(state.gone) + len(state.fallen) + 3 * len(state.objects)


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
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = _changes([image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images])
    file = BytesIO()
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    how = {"duration": durations, "loop": 0, "optimize": False, "transparency": _UNCHANGED, "disposal": 1}
    first.save(file, "GIF", save_all=True, append_images=rest, **how)
    return file.getvalue()


def _changes(frames: list[Image.Image]) -> Iterator[Image.Image]:
    """Each frame, clear where the one before it shows the same: the floors' grain is then stored only once."""
    yield frames[0]
    for before, frame in pairwise(frames):
        one, other = (Image.frombytes("L", it.size, it.tobytes()) for it in (before, frame))
        change = frame.copy()
        change.paste(_UNCHANGED, mask=ImageChops.difference(one, other).point([255] + [0] * 255, "1"))
        yield change

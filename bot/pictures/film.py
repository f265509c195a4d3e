"""A whole fire as an animation."""

from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from itertools import pairwise
from typing import TypeVar

from PIL import Image, ImageChops, ImageDraw

from bot.pictures import drawing
from bot.pictures.framing import whole_framing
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
_PIXELS_DRAWN = 29_000_000  # so that several storeys take no more memory than the tallest single one
_FRAME_MS = 280
_LAST_FRAME_MS = 2500
_WIDEST = 720
_UNCHANGED = 255  # the index of the palette that is clear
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
    moments = _thinned([*replay(start, events, end, rounds, earlier), end])
    touched = {
        place
        for scene in moments
        for place in (*scene.state.burning, *scene.state.gone)
        if not is_edge(place)
    }
    framing = whole_framing(end.building, touched)
    width, height = framing.size
    several_storeys = bool(framing.corners)
    if several_storeys and len(moments) * width * height > _PIXELS_DRAWN:
        moments = _evenly_chosen(moments, count=_PIXELS_DRAWN // (width * height))
    images = []
    for scene in moments:
        image, _ = draw_scene(scene, art, framing, say)
        if image.width > _WIDEST:
            image = image.resize((_WIDEST, image.height * _WIDEST // image.width), Image.Resampling.BILINEAR)
        progress = (scene.state.round - start.state.round) / max(1, end.state.round - start.state.round)
        images.append(drawing.stacked(image, _caption(scene.state, progress, image.width, say)))
    while len(gif := _animated(images)) > min(most_bytes, _MOST_BYTES) and len(images) > 1:
        images = _halved(images)
    return gif


def _rounds_shown(first: int, last: int) -> set[int]:
    """The rounds before the last that get a frame. Early ones are closer together, as the fire moves fastest then."""
    shares = ((frame / (MOST_FRAMES - 1)) ** 1.7 for frame in range(MOST_FRAMES))
    spread_out = {first + round((last - first) * share) for share in shares}
    opening = range(first, min(last, first + _OPENING_ROUNDS))
    return spread_out.union(opening) - {last}


def _thinned(moments: list[SeenScene]) -> list[SeenScene]:
    """Drop moments of a vast fire, since each costs as much as there is to draw on it."""
    while len(moments) >= 2 * _FEWEST_FRAMES and sum(map(_squares_to_draw, moments)) > _SQUARES_DRAWN:
        moments = _halved(moments)
    return moments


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


def _animated(images: list[Image.Image]) -> bytes:
    """The images as a GIF that loops, and rests on the last."""
    palette = _palette_for(images)
    first, *rest = _changes([image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images])
    file = BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=[_FRAME_MS] * len(rest) + [_LAST_FRAME_MS],
        loop=0,
        optimize=False,
        transparency=_UNCHANGED,
        disposal=1,  # each frame is drawn over the one before
    )
    return file.getvalue()


def _palette_for(images: list[Image.Image]) -> Image.Image:
    """One palette, from a few of the images. That is many times quicker than one each, and does not flicker."""
    stride = max(1, len(images) // 4)
    sample = drawing.stacked(*images[::stride], images[-1]).resize((360, 1200), Image.Resampling.NEAREST)
    return sample.quantize(
        colors=_UNCHANGED, method=Image.Quantize.FASTOCTREE
    )  # which leaves that index free


def _changes(frames: list[Image.Image]) -> Iterator[Image.Image]:
    """Each frame, clear where the one before it shows the same: the floors' grain is then stored only once."""
    only_zero_is_white = [255] + [0] * 255
    yield frames[0]
    for before, frame in pairwise(frames):
        difference = ImageChops.difference(_indexes_as_grey(before), _indexes_as_grey(frame))
        change = frame.copy()
        change.paste(_UNCHANGED, mask=difference.point(only_zero_is_white, mode="1"))
        yield change


def _indexes_as_grey(frame: Image.Image) -> Image.Image:
    """A frame's indexes into its palette, as an image that can be subtracted from another."""
    return Image.frombytes("L", frame.size, frame.tobytes())

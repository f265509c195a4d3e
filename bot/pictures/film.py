"""A whole fire as an animation, pieced together from its events."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from msgspec.structs import replace
from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import frame_on
from bot.pictures.map import draw_scene
from bot.pictures.tokens import draw_tokens
from bot.wording import Words
from rules.fire import Character, Object, Scene, Sheet, State, is_edge
from rules.fire import events as ev

MOST_FRAMES = 48
_FRAME_MS, _LAST_FRAME_MS = 280, 2500
_WIDEST = 720
_KIND_TO_PHONES = 6 * 2**20


def film(
    end: Scene, start: State, events: Sequence[ev.Event], art: bytes | None, say: Words, most_bytes: int
) -> bytes:
    """A GIF of at most `most_bytes`: frames are dropped until it fits."""
    moments = _moments(end, start, events)
    touched = {square for state in moments for square in (*state.burning, *state.gone) if not is_edge(square)}
    frame = frame_on(end.building, touched, most=100)
    images = []
    for state in moments:
        image, _ = draw_scene(Scene(end.building, state), art, frame)
        draw_tokens(image, state.characters, frame)
        if image.width > _WIDEST:
            image = image.resize((_WIDEST, image.height * _WIDEST // image.width), Image.Resampling.BILINEAR)
        images.append(drawing.stacked(image, _caption(state, start.round, end.state.round, image.width, say)))
    while len(gif := _animated(images)) > min(most_bytes, _KIND_TO_PHONES) and len(images) > 1:
        images = images[::-2][::-1]
    return gif


def _moments(end: Scene, start: State, events: Sequence[ev.Event]) -> list[State]:
    """Early rounds are shown closer together, since that is when the fire moves fastest."""
    span = end.state.round - start.round
    wanted = {start.round + round(span * (n / (MOST_FRAMES - 1)) ** 1.7) for n in range(MOST_FRAMES)}
    wanted |= set(range(start.round, start.round + min(span, 6)))
    shown = list(_replayed(end, start, events, wanted))
    return [*shown, end.state]


def _replayed(end: Scene, start: State, events: Sequence[ev.Event], wanted: set[int]) -> Iterator[State]:
    """The state at the close of each wanted round but the last."""
    building, now = end.building, start.round
    burning, damage, objects = dict(start.burning), dict(start.damage), dict(start.objects)
    gone, opened, fallen = set(start.gone), set(start.open), set(start.fallen)
    cast = {character.name: character for character in start.characters}
    for event in events:
        if event.round != now and now in wanted:
            sets = frozenset(gone), frozenset(opened), frozenset(fallen)
            yield State(
                now, True, 0, dict(burning), dict(damage), {}, *sets, dict(objects), tuple(cast.values())
            )
        now = event.round
        match event:
            case ev.Lit(squares=squares):
                burning.update(dict.fromkeys(squares, 1))
            case ev.Caught():
                burning[event.at] = 1
            case ev.PutOut(squares=squares):
                burning = dict.fromkeys(burning.keys() - set(squares), 1)
            case ev.BurntOut() | ev.GaveWay():
                burning.pop(event.at, None)
                damage.pop(event.at, None)
                gone.add(event.at)
            case ev.Scorched() if event.damage:
                damage[event.at] = damage.get(event.at, 0) + event.damage
            case ev.CeilingRolled(fell=True) if event.at in building.room_of:
                fallen.update(building.room_of[event.at].squares)
            case ev.DoorMoved():
                opened ^= {event.at}
            case ev.ObjectCaught() | ev.ObjectPutOut():
                objects[event.at] = (Object(event.object, alight=isinstance(event, ev.ObjectCaught)),)
            case ev.ObjectDamaged(hp=0):
                objects.pop(event.at, None)
            case ev.Personal():
                _follow(cast, event, end.state)


def _follow(cast: dict[str, Character], event: ev.Personal, end: State) -> None:
    """Enough of a character for a token: where, whether standing, whether alight."""
    match event:
        case ev.Joined():
            known = next((other.id for other in end.characters if other.name == event.who), len(cast) + 1)
            cast[event.who] = Character(known, event.who, event.at, Sheet(), hp=1)
        case ev.Left():
            del cast[event.who]
        case ev.Moved():
            cast[event.who] = replace(cast[event.who], at=event.route[-1])
        case ev.Revised():
            cast[event.who] = replace(cast[event.who], at=event.at)
        case ev.Became(condition="alight" | "put_out"):
            cast[event.who] = replace(
                cast[event.who], alight_since=0 if event.condition == "alight" else None
            )
        case ev.Became(condition="dead"):
            cast[event.who] = replace(cast[event.who], hp=-1, alight_since=None)
        case ev.Became(condition="unconscious" | "dying"):
            cast[event.who] = replace(cast[event.who], hp=-1)
        case ev.Became(condition="well" | "staggered" | "disabled"):
            cast[event.who] = replace(cast[event.who], hp=1, nonlethal=0)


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

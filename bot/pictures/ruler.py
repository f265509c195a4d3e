"""A shot as a ruler: what each face of the d20 would have done, with the roll marked."""

from collections.abc import Sequence
from itertools import groupby

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.kept import kept
from bot.wording import Words
from bot.wording.text import number, plus
from rules.shooting.odds import D20
from rules.shooting.shot import Check, Shot, ShotResult, against_armour, course_of

ZONE_COLOURS = {
    "miss": drawing.SLATE,
    "stray": drawing.ORANGE,
    "fumble": drawing.PINK,
    "stopped": drawing.BLUE,
    "unknown": drawing.SKY,
    "hit": drawing.GOLD,
}
_CELL, _LEFT = 34, 20
_TOP, _BOTTOM = 84, 138


def ruler(shot: Shot, result: ShotResult, say: Words) -> Image.Image:
    """The faces of each d20 that a shot rolled, coloured by what they would have meant."""
    parts = []
    if result.die is not None and result.target:
        ac, band = shot.target_ac(result.target.member), shot.band_round((result.target.member,))
        courses = [course_of(die, shot.aim, band, shot.fumbles) for die in D20]
        zones = [
            against_armour(die, shot.aim + shot.vs_armor, ac) if course == "on_target" else course
            for die, course in zip(D20, courses, strict=True)
        ]
        parts.append(_ruler(say("ruler.aimed"), zones, result.die, shot.aim, "zone", say))
    if result.check and result.course != "on_target":
        parts.append(_stray_ruler(result.check, say))
    return parts[0] if len(parts) == 1 else drawing.stacked(*parts)


def _stray_ruler(check: Check, say: Words) -> Image.Image:
    zones = [against_armour(die, check.modifier, check.ac) for die in D20]
    return _ruler(say("ruler.stray"), zones, check.die, check.modifier, "stray-zone", say)


def _ruler(title: str, zones: Sequence[str], die: int, modifier: int, names: str, say: Words) -> Image.Image:
    image = _unmarked(title, tuple(zones), modifier, names, say).copy()
    draw = ImageDraw.Draw(image)
    x = _LEFT + (die - 0.5) * _CELL
    for grown, colour in ((6, drawing.DARK), (4, drawing.TEXT)):
        box = x - _CELL / 2 - grown, _TOP - grown, x + _CELL / 2 + grown - 1, _BOTTOM + grown
        draw.rectangle(box, outline=colour, width=8 if colour == drawing.DARK else 4)
    draw.polygon([(x - 10, _TOP - 17), (x + 10, _TOP - 17), (x, _TOP - 5)], drawing.TEXT)
    total = f" = {number(die + modifier)}" if modifier else ""
    label = f"{say('die-letter')}20: {die}{plus(modifier)}{total}"
    half = drawing.text_width(label, 23, True) / 2
    drawing.write(image, (min(max(x, _LEFT + half), drawing.WIDTH - _LEFT - half), 53), label, 23, bold=True)
    return image


@kept
def _unmarked(title: str, zones: tuple[str, ...], modifier: int, names: str, say: Words) -> Image.Image:
    """A table shoots at the same range many times over, and only the roll differs."""
    image = Image.new("RGB", (drawing.WIDTH, _BOTTOM + 8), drawing.PAPER)
    draw = ImageDraw.Draw(image)
    drawing.write(image, (_LEFT, 24), title, 24, align=0, bold=True)
    for face, zone in zip(D20, zones, strict=True):
        left, label = _LEFT + (face - 1) * _CELL, number(face + modifier)
        draw.rectangle((left + 1, _TOP, left + _CELL - 2, _BOTTOM), ZONE_COLOURS[zone])
        size = min(22, 56 // len(label))
        drawing.write(
            image,
            (left + _CELL / 2, (_TOP + _BOTTOM) / 2),
            label,
            size,
            drawing.text_colour_on(ZONE_COLOURS[zone]),
        )
    entries = []
    for zone, run in groupby(zip(D20, zones, strict=True), key=lambda pair: pair[1]):
        totals = [number(face + modifier) for face, _ in run]
        span = totals[0] if len(totals) == 1 else f"{totals[0]}…{totals[-1]}"
        entries.append((Image.new("RGB", (22, 22), ZONE_COLOURS[zone]), f"{say(f'{names}.{zone}')} {span}"))
    return drawing.stacked(image, drawing.legend(entries, drawing.WIDTH, 22))

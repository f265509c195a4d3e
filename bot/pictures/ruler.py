"""A shot as a ruler: what each face of the d20 would have done, with the roll marked."""

from itertools import groupby

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.kept import kept
from bot.wording import Words
from bot.wording.text import number, plus
from rules.shooting.group import Member
from rules.shooting.odds import D20
from rules.shooting.shot import Check, Shot, ShotResult, against_armour

ZONE_COLOURS = {
    "miss": drawing.SLATE,
    "stray": drawing.ORANGE,
    "fumble": drawing.PINK,
    "stopped": drawing.BLUE,
    "unknown": drawing.SKY,
    "hit": drawing.GOLD,
}
# The row of faces, in pixels.
_FACE_WIDTH = 34
_MARGIN = 20
_TOP = 84
_BOTTOM = 138


def ruler(shot: Shot, result: ShotResult, say: Words) -> Image.Image:
    """The faces of each d20 that a shot rolled, coloured by what they would have meant."""
    parts = []
    if result.die is not None and result.target:
        parts.append(_aimed_ruler(shot, result.target.member, result.die, say))
    if result.check and result.course != "on_target":
        parts.append(_stray_ruler(result.check, say))
    return parts[0] if len(parts) == 1 else drawing.stacked(*parts)


def _aimed_ruler(shot: Shot, member: Member, die: int, say: Words) -> Image.Image:
    """The ruler of the attack roll itself, at this member of the group."""
    ac = shot.target_ac(member)
    modifier = shot.aim + shot.vs_armor

    def zone_of(face: int) -> str:
        course = shot.course_for(face, member)
        return against_armour(face, modifier, ac, shot.game.to_hit) if course == "on_target" else course

    zones = tuple(map(zone_of, D20))
    unmarked = _unmarked(say("ruler.aimed"), zones, shot.aim, zone_names="zone", say=say)
    return _with_roll(unmarked, die, shot.aim, say)


def _stray_ruler(check: Check, say: Words) -> Image.Image:
    """The ruler of the second roll, against the armour of whoever a stray shot came to."""
    zones = tuple(against_armour(face, check.modifier, check.ac, check.to_hit) for face in D20)
    unmarked = _unmarked(say("ruler.stray"), zones, check.modifier, zone_names="stray-zone", say=say)
    return _with_roll(unmarked, check.die, check.modifier, say)


def _with_roll(unmarked: Image.Image, die: int, modifier: int, say: Words) -> Image.Image:
    """A copy of a ruler with the face that was rolled boxed, under a pointer and its sum."""
    image = unmarked.copy()
    pen = ImageDraw.Draw(image)
    x = _MARGIN + (die - 0.5) * _FACE_WIDTH
    for grown, colour, width in ((6, drawing.DARK, 8), (4, drawing.TEXT, 4)):
        box = (x - _FACE_WIDTH / 2 - grown, _TOP - grown, x + _FACE_WIDTH / 2 + grown - 1, _BOTTOM + grown)
        pen.rectangle(box, outline=colour, width=width)
    pen.polygon([(x - 10, _TOP - 17), (x + 10, _TOP - 17), (x, _TOP - 5)], drawing.TEXT)

    total = f" = {number(die + modifier)}" if modifier else ""
    label = f"{say('die-letter')}20: {die}{plus(modifier)}{total}"
    size = 23
    half = drawing.text_width(label, size, bold=True) / 2
    within_margins = min(max(x, _MARGIN + half), drawing.WIDTH - _MARGIN - half)
    drawing.write(image, (within_margins, _TOP - 31), label, size, bold=True)
    return image


@kept
def _unmarked(
    title: str, zones: tuple[str, ...], modifier: int, *, zone_names: str, say: Words
) -> Image.Image:
    """A ruler and its legend, with no roll marked. `zone_names` is the message whose attributes name the zones.

    It is kept, since a table shoots at the same range many times over, and only the roll differs.
    """
    image = Image.new("RGB", (drawing.WIDTH, _BOTTOM + 8), drawing.PAPER)
    pen = ImageDraw.Draw(image)
    drawing.write(image, (_MARGIN, 24), title, size=24, align=drawing.LEFT, bold=True)
    for face, zone in zip(D20, zones, strict=True):
        left = _MARGIN + (face - 1) * _FACE_WIDTH
        colour = ZONE_COLOURS[zone]
        pen.rectangle((left + 1, _TOP, left + _FACE_WIDTH - 2, _BOTTOM), colour)
        label = number(face + modifier)
        size = min(22, 56 // len(label))  # smaller from three signs on, so that it fits
        middle = (left + _FACE_WIDTH / 2, (_TOP + _BOTTOM) / 2)
        drawing.write(image, middle, label, size, drawing.text_colour_on(colour))
    entries = []
    for zone, faces in groupby(D20, key=lambda face: zones[face - 1]):
        totals = [number(face + modifier) for face in faces]
        span = totals[0] if len(totals) == 1 else f"{totals[0]}…{totals[-1]}"
        name = say(f"{zone_names}.{zone}")
        entries.append((Image.new("RGB", (22, 22), ZONE_COLOURS[zone]), f"{name} {span}"))
    return drawing.stacked(image, drawing.legend(entries, drawing.WIDTH, size=22))

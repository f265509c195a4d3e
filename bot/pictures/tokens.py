"""Characters on the map."""

from collections import Counter
from collections.abc import Sequence

from PIL import Image

from bot.pictures import drawing
from bot.pictures.frame import Frame
from bot.pictures.sprites import sprite
from rules.fire import OUTSIDE, Character, Square, name_parts


def token_labels(characters: Sequence[Character]) -> dict[int, str]:
    """A name's first two letters or, where those would not tell it apart, the character's number. `Guest 3` is `G3`."""
    initials = {character.id: _initials(character.name) for character in characters}
    uses = Counter(initials.values())
    return {
        who: label
        if uses[label] == 1 and label[0].isalpha() and label.isalnum() and drawing.can_letter(label)
        else str(who % 100)
        for who, label in initials.items()
    }


def _initials(name: str) -> str:
    number = name_parts(name)[1]
    return name[0].upper() + number if 0 < len(number) <= 2 else name[:2].title()


def draw_tokens(image: Image.Image, characters: Sequence[Character], frame: Frame) -> None:
    """Draw the characters who are in view onto the map."""
    labels = token_labels(characters)
    crowds: dict[Square, list[Character]] = {}
    for character in characters:
        if character.at != OUTSIDE and frame.shows(character.at):
            crowds.setdefault(character.at, []).append(character)
    for square, crowd in crowds.items():
        x, y = frame.centre(square)
        size = max(int(26 * frame.zoom), int(frame.cell * (0.9 if len(crowd) == 1 else 0.7)))
        shifts = [0.0] if len(crowd) == 1 else [-frame.cell / 5, frame.cell / 5]
        for shift, character in zip(shifts, crowd, strict=False):
            label = f"+{len(crowd) - 1}" if shift > 0 and len(crowd) > 2 else labels[character.id]
            _token(image, (x + shift, y + shift), size, label, character)


def _token(image: Image.Image, at: tuple[float, float], size: int, label: str, character: Character) -> None:
    x, y = at
    if character.alight:
        flame = sprite("flame", int(size * 1.3))
        image.paste(flame, (round(x - size * 0.65), round(y - size * 1.05)), flame)
    disc = sprite("token" if character.conscious else "fallen_token", size)
    image.paste(disc, (round(x - size / 2), round(y - size / 2)), disc)
    drawing.write(
        image, at, label, int(size * 0.52), drawing.DARK if character.conscious else drawing.TEXT, bold=True
    )

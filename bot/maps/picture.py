"""An uploaded picture: as a map by itself, or laid under another."""

from pathlib import Path

from msgspec.structs import replace

from bot.maps.art import Art
from bot.maps.indoors import offer_to_correct
from bot.maps.picture_size import MOST_MISFIT, Size, measure, misfit, written
from bot.maps.plan import OPEN_FLOOR, ArtBox, Plan, filled, four_in_the_middle
from bot.store.records import Note
from rules.fire.model.building import Building
from rules.fire.model.scene import Scene
from rules.refusal import Refusal

_UNSEEN_MISFIT = 0.1  # of a square
_NOTES_OF_NO_ART = ("art-apart", "art-too-big")


def read_picture(data: bytes, name: str, size: Size | None) -> Plan:
    """A plan of one floor in the open air, to be lit in its middle. Its squares are `size`, or those in its `name`."""
    art = Art(data)
    (width, height), source, turned = measure(art.size, name, size)
    box = ArtBox(width, height)
    notes = [Note("picture", {"width": width, "height": height, "source": source})]
    if turned:
        notes.append(Note("size-turned", {"width": width, "height": height}))
    notes += [*_stretching(art, box), offer_to_correct(width, height, open_air=True), Note("open-floor")]
    tiles = filled(width, height, {}, rest=OPEN_FLOOR)
    return Plan(
        Scene(Building(width, height, tiles)),
        lit=four_in_the_middle(tiles),
        notes=tuple(notes),
        art=art.laid(box),
        indoors_guessed=True,
        lit_guessed=True,
    )


def art_box_of(plan: Plan) -> ArtBox:
    """Where a picture would lie under a plan. Refuses a plan that is only a picture itself."""
    if any(note.key == "picture" for note in plan.notes):
        raise Refusal("art-with-picture")
    return plan.art_box or ArtBox(plan.scene.building.width, plan.scene.building.height)


def read_art_file(path: Path, box: ArtBox) -> tuple[bytes, list[Note]]:
    """A picture as it is stored for this box, and what the card should say of it. Refuses one of another shape."""
    art = Art(path.read_bytes())
    if misfit(art.size, box.width, box.height) > MOST_MISFIT:
        raise Refusal("art-shape", pixels=written(art.size), size=written(box.map_size))
    return art.laid(box), _stretching(art, box)


def with_art(plan: Plan, art: bytes, notes: list[Note]) -> Plan:
    """The plan with this art in place of its own, or of its notes on having none."""
    kept = [note for note in plan.notes if note.key not in _NOTES_OF_NO_ART]
    return replace(plan, art=art, notes=(*kept, *notes))


def _stretching(art: Art, box: ArtBox) -> list[Note]:
    """A note, if the picture must be stretched enough to show."""
    width, height = box.map_size
    shows = misfit(art.size, box.width, box.height) > _UNSEEN_MISFIT
    return [Note("art-stretched", {"width": width, "height": height})] if shows else []

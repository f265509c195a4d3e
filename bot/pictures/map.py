"""The map of a fire, layer by layer."""

from collections.abc import Iterable, Mapping, Set
from itertools import filterfalse
from math import ceil

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.backdrop import backdrop
from bot.pictures.barriers import draw_barriers, standing, walls_of
from bot.pictures.bodies import draw_body, draw_flames, draw_glow
from bot.pictures.cropping import draw_cut_edges
from bot.pictures.frame import Frame
from bot.pictures.framing import Framing, arranged
from bot.pictures.legend import LETTERING, SWATCH, map_legend, swatch
from bot.pictures.names import draw_names, labels_of
from bot.pictures.news import News
from bot.pictures.shapes import Shapes, shapes_of, surrounded
from bot.pictures.sprites import SCORCH_LEVELS, centred, lay, sprite
from bot.pictures.tokens import draw_routes, draw_tokens
from bot.pictures.wind import wind_arrow, wind_entry
from bot.wording import Words
from rules.fire.model.grid import OUTSIDE, Square, block_round, is_edge
from rules.fire.model.scene import holes_of
from rules.fire.queries.places import smoke_of
from rules.fire.queries.views import SeenScene

# From unlikely to certain, growing lighter all the way.
_CHANCE_COLOURS: tuple[drawing.Colour, ...] = (
    (58, 40, 112),
    (128, 52, 130),
    (196, 84, 110),
    (240, 152, 116),
    (252, 228, 186),
)
_PERCENT_A_COLOUR = 100 // len(_CHANCE_COLOURS)
_SMALLEST_CELL_WITH_A_NUMBER = 26
_MOST_KINDS_IN_A_SQUARE = 2  # of objects

# How much is lost when a room's name covers a square that has each of these.
_WORTH_OF_A_THING = 2  # an object, or a step of someone's walk
_WORTH_OF_FIRE = 3
_WORTH_OF_NEWS = 5
_WORTH_OF_A_CROWD = 50

_NO_NEWS = News()


def fire_map(
    scene: SeenScene, art: bytes | None, framing: Framing, say: Words, news: News | None = None
) -> Image.Image:
    """The scene over its legend, which is whole; or one row, for a round's picture with its `news`."""
    sheet, keys = draw_scene(scene, art, framing, say, news or _NO_NEWS)
    legend = map_legend(keys, scene.state.wind, say, width=sheet.width, zoom=framing.zoom, whole=news is None)
    return drawing.stacked(sheet, legend)


def draw_scene(
    scene: SeenScene, art: bytes | None, framing: Framing, say: Words, news: News = _NO_NEWS
) -> tuple[Image.Image, list[str]]:
    """Draw the scene without a legend. Returns the picture, and the keys of what is in it to explain."""
    smoke = smoke_of(scene)
    images = []
    keys = []
    for frame in framing.frames:
        storey = _Storey(scene, art, frame)
        storey.draw_fire(smoke)
        if frame.is_small:
            storey.draw_walls()
            storey.draw_people(_NO_NEWS)
        else:
            storey.draw_news(news)
            storey.draw_walls()
            storey.draw_names(news, say)
            storey.draw_people(news)
            keys += storey.keys
        images.append(storey.image)
    return arranged(framing, scene.building, images, say), keys


def heat_map(
    scene: SeenScene, art: bytes | None, framing: Framing, chances: Mapping[Square, float], say: Words
) -> Image.Image:
    """Each square's chance of having caught, over the map as it is now."""
    images = []
    for frame in framing.frames:
        storey = _Storey(scene, art, frame)
        storey.draw_fire(smoke=set())
        storey.draw_chances(chances)
        storey.draw_walls()
        storey.draw_people(_NO_NEWS)
        images.append(storey.image)
    sheet = arranged(framing, scene.building, images, say)

    side = int(SWATCH * framing.zoom)
    entries = [(swatch("flame", side), say("legend.flame"))]
    for band, colour in enumerate(_CHANCE_COLOURS):
        label = f"{band * _PERCENT_A_COLOUR}%+" if band else f"<{_PERCENT_A_COLOUR}%"
        entries.append((Image.new("RGB", (side // 2, side), colour), label))
    entries += wind_entry(scene.state.wind, side, say)
    return drawing.stacked(sheet, drawing.legend(entries, sheet.width, int(LETTERING * framing.zoom)))


class _Storey:
    """One frame's picture while it is being drawn, with the legend's `keys` for what has been put in it."""

    def __init__(self, scene: SeenScene, art: bytes | None, frame: Frame) -> None:
        self.scene = scene
        self.state = scene.state
        self.frame = frame
        self.backdrop = backdrop(scene.building, art, frame)
        self.image = self.backdrop.image.copy()
        self.keys = list(self.backdrop.keys)
        self.holes = holes_of(scene)
        self.strokes = standing(self.backdrop.strokes, scene.state)
        self.walls = walls_of(self.strokes, self.backdrop.thick_walls, scene.state)

    def draw_fire(self, smoke: Set[Square]) -> None:
        """Draw the fire, what it has done and what lies in its way, from the floor up.

        Holes and stairs lie over the smoke, and char has only a thin veil of it, or it would hide them.
        """
        state = self.state
        holes = self.holes
        gone = {place for place in state.gone if not is_edge(place)}
        flames = self._shapes(state.burning.keys())
        under_flames = surrounded(flames)  # nothing beneath these would show
        # Smoke and char both go on under the flames, so that no floor shows between them.
        veil = self._shapes(smoke | flames.keys()) if smoke else {}
        char = self._shapes(gone | flames.keys())

        self._draw_scorch_marks()
        self._draw_objects(state.objects.keys() - gone - under_flames)
        self._draw_body("smoke", veil, covered=surrounded(char))
        draw_glow(self.image, flames, self.walls, self.frame)
        self._draw_body("burnt", char, covered=holes | flames.keys())
        veil_on_char = {square: veil[square] for square in veil.keys() & gone}
        self._draw_body("smoke_on_char", veil_on_char, covered=holes, key="smoke")
        self._lay("rubble", state.fallen - holes - under_flames)
        self._draw_objects(state.objects.keys() & gone)
        self._draw_body("hole", self._shapes(holes))
        if flames:
            draw_flames(self.image, flames, char, self.frame)
            self.keys.append("flame")
        for square, flight in self.backdrop.stairs.items():
            if square in flames:  # small, so that it is plain that they burn
                centred(self.image, sprite(flight, self.frame.cell * 3 // 5), *self.frame.centre(square))
            elif square not in gone:
                self._lay(flight, [square])
        self._lay("flame", set(state.burning_objects) - flames.keys())

    def draw_news(self, news: News) -> None:
        """Outline each blast, and mark the squares that have just changed and the rooms that are searched."""
        for paint, squares in news.blasts:
            self._draw_body(paint, shapes_of(squares, walls={}, frame=self.frame))
        self._lay("changed", news.changed)
        if self.state.may_hide_people:
            self._lay("searched", self._searched_marks())

    def draw_chances(self, chances: Mapping[Square, float]) -> None:
        """Colour each square that is not burning by its chance, and write that in it if there is room."""
        pen = ImageDraw.Draw(self.image)
        cell = self.frame.cell
        gap = 1 + cell // 24
        for square, chance in chances.items():
            if not self.frame.shows(square) or square in self.state.burning:
                continue
            percent = round(chance * 100)
            colour = _CHANCE_COLOURS[min(percent, 99) // _PERCENT_A_COLOUR]
            x, y = self.frame.corner(square)
            pen.rounded_rectangle((x + gap, y + gap, x + cell - gap, y + cell - gap), cell // 10, colour)
            if cell >= _SMALLEST_CELL_WITH_A_NUMBER:
                label = str(max(1, percent))
                size = cell * 4 // 9 if percent >= 100 else cell * 5 // 9
                drawing.write(
                    self.image, self.frame.centre(square), label, size, drawing.text_colour_on(colour)
                )

    def draw_walls(self) -> None:
        """Draw the barriers, the edges at which the storey is cropped, and the wind's arrow in the corner."""
        self.keys += draw_barriers(self.image, self.strokes, self.state.open, self.frame.cell)
        draw_cut_edges(self.image, self.scene.building, self.frame)
        if self.state.wind and not self.frame.is_small:
            self.image.paste(wind_arrow(self.state.wind, self.frame.margin - 4), (1, 1))

    def draw_names(self, news: News, say: Words) -> None:
        """Write each room's name where it hides least, and never on a token or a hole."""
        state = self.state
        labels = self.backdrop.labels
        if say not in labels:
            labels[say] = labels_of(self.scene.building, self.frame, self.backdrop.stairs.keys(), say)
        walked = [square for route in news.routes for square in route]
        worth = dict.fromkeys([*state.objects, *walked], _WORTH_OF_A_THING)
        worth |= dict.fromkeys([*state.burning, *state.burning_objects, *state.gone], _WORTH_OF_FIRE)
        worth |= dict.fromkeys(news.changed, _WORTH_OF_NEWS)
        occupied: set[Square] = set()
        for character in state.characters:
            if character.at in occupied:  # several in one square fan out past its edges
                worth |= dict.fromkeys(block_round(character.at), _WORTH_OF_A_CROWD)
            elif character.at != OUTSIDE:
                occupied.add(character.at)
        draw_names(self.image, labels[say], taken=occupied | self.holes, worth=worth)

    def draw_people(self, news: News) -> None:
        """Draw the ways that characters went, and their tokens."""
        if draw_routes(self.image, news.routes, self.frame):
            self.keys.append("route")
        self.keys += draw_tokens(self.image, self.state.characters, self.frame)

    def _searched_marks(self) -> list[Square]:
        """A square for the tick in each room that is searched: its first with no token, stairs or flames."""
        room_of = self.scene.building.room_of
        taken = {character.at for character in self.state.characters}
        taken.update(self.backdrop.stairs, self.state.burning)
        rooms = [room_of[first] for first in self.state.searched if first in room_of]
        return [next(filterfalse(taken.__contains__, room.squares), room.squares[0]) for room in rooms]

    def _shapes(self, squares: Set[Square]) -> Shapes:
        return shapes_of(squares, self.walls, self.frame)

    def _draw_body(self, paint: str, body: Shapes, covered: Set[Square] = frozenset(), key: str = "") -> None:
        """Draw a body, and note it for the legend if any of it shows. Its `key` is by default the paint's name."""
        if body.keys() - covered:
            draw_body(self.image, paint, body, self.frame, covered)
            self.keys.append(key or paint)

    def _lay(self, name: str, squares: Iterable[Square], key: str = "") -> None:
        """Draw a sprite in each square that is shown, and note it for the legend. Its `key` is by default its name."""
        for square in filter(self.frame.shows, squares):
            lay(self.image, name, square, self.frame)
            self.keys.append(key or name)

    def _draw_objects(self, squares: Iterable[Square]) -> None:
        """Draw the spilt oil in these squares as one pool, and the other objects on it."""
        kinds_at = {
            square: [thing.kind for thing in self.state.objects[square]]
            for square in filter(self.frame.shows, squares)
        }
        self._draw_body(
            "spill", self._shapes({square for square, kinds in kinds_at.items() if "spill" in kinds})
        )
        for square, kinds in kinds_at.items():
            solid_kinds = [kind for kind in dict.fromkeys(kinds) if kind != "spill"]
            for kind in solid_kinds[:_MOST_KINDS_IN_A_SQUARE]:
                lay(self.image, kind, square, self.frame)
                self.keys.append(kind)

    def _draw_scorch_marks(self) -> None:
        """Stain each damaged square that is not burning: the nearer it is to catching, the darker."""
        damage = self.state.damage
        for square in damage.keys() - self.state.burning.keys():
            if is_edge(square) or not self.frame.shows(square):
                continue
            if fuel := self.scene.building.fuel(square):
                level = min(SCORCH_LEVELS, ceil(damage[square] * SCORCH_LEVELS / fuel.catches_at))
                self._lay(f"scorch-{level}", [square], key="scorch")

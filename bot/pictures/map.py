"""The map of a fire, layer by layer."""

from collections.abc import Iterable, Mapping, Set

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.backdrop import Backdrop, backdrop
from bot.pictures.barriers import draw_barriers, standing, walls_of
from bot.pictures.bodies import Shapes, draw_body, draw_flames, draw_glow, filled, shapes_of
from bot.pictures.cropping import draw_cut_edges
from bot.pictures.frame import Frame
from bot.pictures.legend import LETTERING, SWATCH, map_legend, swatch
from bot.pictures.names import draw_names, labels_of
from bot.pictures.news import News
from bot.pictures.sprites import SCORCH_LEVELS, centred, lay, sprite
from bot.pictures.tokens import draw_routes, draw_tokens
from bot.pictures.view import View, arranged
from bot.pictures.wind import wind_arrow, wind_entry
from bot.wording import Words
from rules.fire import OUTSIDE, Scene, Square, block_round, holes_of, is_edge, smoke_of

# From unlikely to certain, growing lighter all the way.
_CHANCE_COLOURS: tuple[drawing.Colour, ...] = (
    (58, 40, 112),
    (128, 52, 130),
    (196, 84, 110),
    (240, 152, 116),
    (252, 228, 186),
)
_NO_NEWS = News()


def fire_map(
    scene: Scene, art: bytes | None, view: View, say: Words, news: News | None = None
) -> Image.Image:
    """The scene over its legend, which is whole; or one row, for a round's picture with its `news`."""
    sheet, keys = draw_view(scene, art, view, say, news or _NO_NEWS)
    legend = map_legend(keys, scene.state.wind, sheet.width, view.zoom, say, whole=news is None)
    return drawing.stacked(sheet, legend)


def draw_view(
    scene: Scene, art: bytes | None, view: View, say: Words, news: News = _NO_NEWS
) -> tuple[Image.Image, list[str]]:
    """Each storey in view with its room names and tokens; and the keys of what is there to explain."""
    storeys, keys, smoke = [], [], smoke_of(scene)
    for frame in view.frames:
        storey = _Storey(scene, backdrop(scene.building, art, frame), frame)
        storey.draw_fire(smoke)
        storey.draw_news(news)
        storey.draw_walls()
        storey.draw_names(news, say)
        storey.draw_people(news)
        storeys.append(storey.image)
        keys += storey.keys
    return arranged(view, scene.building, storeys, say), keys


def heat_map(
    scene: Scene, art: bytes | None, view: View, chances: Mapping[Square, float], say: Words
) -> Image.Image:
    """Each square's chance of having caught, over the map as it is now."""
    storeys, bands, side = [], len(_CHANCE_COLOURS), int(SWATCH * view.zoom)
    for frame in view.frames:
        storey = _Storey(scene, backdrop(scene.building, art, frame), frame)
        storey.draw_fire(set())
        storey.draw_chances(chances)
        storey.draw_walls()
        storey.draw_people(_NO_NEWS)
        storeys.append(storey.image)
    sheet = arranged(view, scene.building, storeys, say)
    scale = [
        (Image.new("RGB", (side // 2, side), colour), f"{n * 100 // bands}%+" if n else f"<{100 // bands}%")
        for n, colour in enumerate(_CHANCE_COLOURS)
    ]
    entries = [(swatch("flame", side), say("legend.flame")), *scale, *wind_entry(scene.state.wind, side, say)]
    return drawing.stacked(sheet, drawing.legend(entries, sheet.width, int(LETTERING * view.zoom)))


class _Storey:
    """One frame's picture while it is being drawn, with the `keys` of what has been put in it."""

    def __init__(self, scene: Scene, built: Backdrop, frame: Frame) -> None:
        self.scene, self.state, self.built, self.frame = scene, scene.state, built, frame
        self.image, self.keys = built.image.copy(), [*built.keys]
        self.holes, self.strokes = holes_of(scene), standing(built.strokes, scene.state)
        self.walls = walls_of(self.strokes, built.thick_walls, scene.state)

    def draw_fire(self, smoke: Set[Square]) -> None:
        """Holes and stairs lie over the smoke, and char has only a thin veil, or it would hide them."""
        state, holes = self.state, self.holes
        flames = self._shapes(state.burning.keys())
        hidden = filled(flames)
        gone = {place for place in state.gone if not is_edge(place)}
        self._scorch_marks()
        self._objects(state.objects.keys() - gone - hidden)
        veil, char = (
            self._shapes(smoke | flames.keys() if smoke else smoke),
            self._shapes(gone | flames.keys()),
        )
        self._body("smoke", veil, filled(char))
        draw_glow(self.image, flames, self.walls, self.frame)
        self._body("burnt", char, holes | flames.keys())
        self._body("smoke_on_char", {at: veil[at] for at in veil.keys() & gone}, holes, key="smoke")
        self._lay("rubble", state.fallen - holes - hidden)
        self._objects(state.objects.keys() & gone)
        self._body("hole", self._shapes(holes))
        draw_flames(self.image, flames, char, self.frame)
        self.keys += ["flame"] * bool(flames)
        for square, flight in self.built.stairs.items():
            if square in flames:  # small, so that it is plain that they burn
                centred(self.image, sprite(flight, self.frame.cell * 3 // 5), *self.frame.centre(square))
            elif square not in gone:
                self._lay(flight, [square])
        self._lay("flame", set(state.burning_objects) - flames.keys())

    def draw_news(self, news: News) -> None:
        for paint, squares in news.blasts:
            self._body(paint, shapes_of(squares, {}, self.frame))
        self._lay("changed", news.changed)

    def draw_chances(self, chances: Mapping[Square, float]) -> None:
        pen, frame, bands = ImageDraw.Draw(self.image), self.frame, len(_CHANCE_COLOURS)
        gap = 1 + frame.cell // 24
        for square, chance in chances.items():
            if frame.shows(square) and square not in self.state.burning:
                colour, (x, y) = (
                    _CHANCE_COLOURS[min(bands - 1, round(chance * 100) * bands // 100)],
                    frame.corner(square),
                )
                box = x + gap, y + gap, x + frame.cell - gap, y + frame.cell - gap
                pen.rounded_rectangle(box, frame.cell // 10, colour)
                if frame.cell >= 26:
                    label, ink = str(max(1, round(chance * 100))), drawing.text_colour_on(colour)
                    size = frame.cell * (4 if len(label) > 2 else 5) // 9
                    drawing.write(self.image, frame.centre(square), label, size, ink)

    def draw_walls(self) -> None:
        self.keys += draw_barriers(self.image, self.strokes, self.state.open, self.frame.cell)
        draw_cut_edges(self.image, self.scene.building, self.frame)
        if self.state.wind:
            self.image.paste(wind_arrow(self.state.wind, self.frame.margin - 4), (1, 1))

    def draw_names(self, news: News, say: Words) -> None:
        state, labels = self.state, self.built.labels
        if say not in labels:
            labels[say] = labels_of(self.scene.building, self.frame, self.built.stairs.keys(), say)
        worth = dict.fromkeys([*state.objects, *(at for route in news.routes for at in route)], 2)
        worth |= dict.fromkeys([*state.burning, *state.burning_objects, *state.gone], 3) | dict.fromkeys(
            news.changed, 5
        )
        tokens: set[Square] = set()
        for square in (it.at for it in state.characters if it.at != OUTSIDE):
            if square in tokens:  # they fan out past its edges
                worth |= dict.fromkeys(block_round(square), 50)
            tokens.add(square)
        draw_names(self.image, labels[say], tokens | self.holes, worth)

    def draw_people(self, news: News) -> None:
        self.keys += ["route"] * draw_routes(self.image, news.routes, self.frame)
        self.keys += draw_tokens(self.image, self.state.characters, self.frame)

    def _shapes(self, squares: Set[Square]) -> Shapes:
        return shapes_of(squares, self.walls, self.frame)

    def _body(self, paint: str, shapes: Shapes, hidden: Set[Square] = frozenset(), key: str = "") -> None:
        if shapes.keys() - hidden:
            draw_body(self.image, paint, shapes, self.frame, hidden)
            self.keys.append(key or paint)

    def _lay(self, name: str, squares: Iterable[Square], key: str = "") -> None:
        for square in filter(self.frame.shows, squares):
            lay(self.image, name, square, self.frame)
            self.keys.append(key or name)

    def _objects(self, squares: Iterable[Square]) -> None:
        kinds = {at: [it.kind for it in self.state.objects[at]] for at in filter(self.frame.shows, squares)}
        self._body("spill", self._shapes({at for at, here in kinds.items() if "spill" in here}))
        for square, here in kinds.items():
            for kind in [it for it in dict.fromkeys(here) if it != "spill"][:2]:
                lay(self.image, kind, square, self.frame)
                self.keys.append(kind)

    def _scorch_marks(self) -> None:
        damage = self.state.damage
        for square in damage.keys() - self.state.burning.keys():
            if (
                not is_edge(square)
                and self.frame.shows(square)
                and (fuel := self.scene.building.fuel(square))
            ):
                level = min(SCORCH_LEVELS, -(-damage[square] * SCORCH_LEVELS // fuel.catches_at))
                self._lay(f"scorch-{level}", [square], "scorch")

"""Going through a fire's stored steps: to sum them up, and to draw its recap."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from bot.cards.recap import RecapPictures, recap_chart
from bot.pictures.drawing import encoded
from bot.pictures.film import film
from bot.store.formats import BUILDING, EVENTS, identified
from bot.wording import Language, words
from rules.budget import spend
from rules.fire.model.building import Building
from rules.fire.model.character import Character
from rules.fire.model.events import OpenEvent, Summary
from rules.fire.model.scene import Scene, State
from rules.fire.model.summary import summary_after
from rules.fire.queries.views import (
    SeenScene,
    SeenSummary,
    Viewer,
    seen_earlier,
    seen_events,
    seen_scene,
    seen_summary,
)


class History(Struct, frozen=True, kw_only=True):
    """A fire from its `opening` to its `end`, as it is stored, with all its secrets."""

    opening: State
    steps: Sequence[bytes]
    earlier_buildings: Mapping[int, bytes]
    end: Scene


def sum_up(steps: Sequence[bytes], characters: Sequence[Character]) -> SeenSummary:
    """What the players know to have happened in these steps, after which there are these `characters`."""
    spend(sum(map(len, steps)))
    events = (event for step in identified(steps, characters) for event in EVENTS.unpack(step))
    return seen_summary(summary_after(Summary(), events), "players")


def draw_chart(steps: Sequence[bytes], characters: Sequence[Character], language: Language) -> RecapPictures:
    """Draw only the chart, which needs no scene and tells no secret."""
    unpacked = map(EVENTS.unpack, identified(steps, characters))
    events = (event for step in unpacked for event in seen_events(step, "players"))
    return RecapPictures(film=None, chart=encoded(recap_chart(events, words(language))))


def draw_pictures(
    history: History, viewer: Viewer, art: bytes | None, language: Language, most_bytes: int
) -> RecapPictures:
    """Draw the chart, and a film that fits beside it in `most_bytes`."""
    say = words(language)
    end = seen_scene(history.end, viewer)
    steps = identified(history.steps, [*history.opening.characters, *history.end.state.characters])

    def events() -> Iterator[OpenEvent]:
        """Only one step is unpacked at a time."""
        return (event for step in steps for event in seen_events(EVENTS.unpack(step), viewer))

    def opening_in(building: Building) -> SeenScene:
        return seen_earlier(Scene(building, history.opening), end, viewer)

    earlier = {
        round: opening_in(BUILDING.unpack(packed)) for round, packed in history.earlier_buildings.items()
    }
    chart = encoded(recap_chart(events(), say))
    start = opening_in(history.end.building)
    return RecapPictures(film(start, events(), end, earlier, art, say, most_bytes - len(chart)), chart)

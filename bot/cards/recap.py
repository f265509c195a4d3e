"""The end of a fire: its tally, its chart and its film."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot import custom_ids as ids
from bot.cards.card import Attachment, Button, Card, fields_of, fitted
from bot.cards.fire import ASH_COLOUR
from bot.cards.people import rescue_lines
from bot.cards.story import story_lines
from bot.cards.summary import ledger_lines
from bot.pictures import drawing
from bot.pictures.charts import Line, line_chart
from bot.views import FireView
from bot.wording import Words
from bot.wording.places import words_at
from bot.wording.text import decimal, plain, unmarked
from rules.fire.model import events as ev
from rules.fire.model.events import OpenEvent
from rules.fire.model.size import ROUNDS_PER_MINUTE, size_of
from rules.fire.queries.views import SeenSummary

_ROOM_FOR_THE_RESCUE = 2000
_ROOM_FOR_THE_STORY = 3000
_CHART_HEIGHT = 280


class RecapPictures(Struct, frozen=True):
    """The film as a GIF, unless the scene is too full to be filmed; and the chart as a JPEG."""

    film: bytes | None
    chart: bytes


def recap_card(fire: FireView, pictures: RecapPictures | None, say: Words, *, ended: bool) -> Card:
    """The card of a fire that has gone out, or been `ended`. Without its pictures, it offers a button to draw them.

    Until it is ended, someone may still be hidden. So there is no verdict, and the players can search on.
    """
    say = words_at(fire.scene, say)
    state = fire.scene.state
    story = fire.summary
    content = say("recap.out" if state.out else "recap.ended", rounds=state.round, lost=story.burnt_out)
    if state.burning:
        content += " · " + say("recap.left_burning", count=len(state.burning))
    lines = [
        *fitted(rescue_lines(fire.scene, story, say, ended=ended), _ROOM_FOR_THE_RESCUE, say),
        say("recap.lasted", minutes=decimal(state.round / ROUNDS_PER_MINUTE, say)),
        *_peak_line(story, say),
        say("recap.water", count=story.gallons),
    ]
    story_without_water = replace(story, gallons=0)  # the line above has it
    whole_story = story_lines(story, say, fire.scene.building) + ledger_lines(story_without_water, say)

    files = []
    rows = []
    if pictures:
        if film := pictures.film:
            files.append(
                Attachment("recap.gif", lambda: film, alt=say("alt.film", verdict=unmarked(content)))
            )
        else:
            lines.append(say("recap.no_film"))
        files.append(Attachment("recap.jpg", lambda: pictures.chart, alt=say("alt.recap")))
    elif state.round > 0:
        rows.append([Button(say("button.recap"), ids.DrawRecap(fire.id), emoji="🎞️")])
    if state.may_hide_people and not ended:
        search_on = Button(say("button.move"), ids.MoveButton(fire.id, fire.version), "primary")
        rows.append([search_on, Button(say("button.end"), ids.EndButton(fire.id, fire.version))])
    return Card(
        content,
        title=plain(fire.name),
        description="\n".join(lines),
        fields=fields_of(say("section.whole_story"), fitted(whole_story, _ROOM_FOR_THE_STORY, say)),
        colour=ASH_COLOUR,
        files=files,
        rows=rows,
    )


def recap_chart(events: Iterable[OpenEvent], say: Words) -> Image.Image:
    """Chart the burning squares and the fires' hit points, round by round."""
    # Actions are measured too, and the last measure of each round is the one kept.
    by_round = {event.round: event for event in events if isinstance(event, ev.Measured)}
    measures = by_round.values()
    squares = Line("", drawing.ORANGE, [(measured.round, measured.all_squares) for measured in measures])
    hp = Line("", drawing.SKY, [(measured.round, measured.hp + measured.other_hp) for measured in measures])
    return drawing.stacked(
        line_chart(say("chart.squares"), say("chart.round"), [squares], height=_CHART_HEIGHT),
        line_chart(say("chart.hp"), say("chart.round"), [hp], height=_CHART_HEIGHT),
    )


def _peak_line(story: SeenSummary, say: Words) -> list[str]:
    """Tell the round in which most squares burned. No line if none ever did.

    A size is one fire's, so it comes with that fire's own squares, and those of all the fires are given apart.
    """
    largest = story.peak - story.peak_apart
    size = size_of(largest)
    if size is None:
        return []
    line = say("recap.peak", size=say(f"size.{size.name}"), count=largest, round=str(story.peak_round))
    if story.peak_apart:
        line = say("recap.peak_in_all", peak=line, count=story.peak)
    return [line]

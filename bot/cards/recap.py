"""The end of a fire: its tally, its chart and its film."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from bot import custom_ids as ids
from bot.cards.card import Button, Card, File, fields_of, fitted
from bot.cards.fire import ASH_COLOUR
from bot.cards.people import rescue_lines
from bot.cards.summary import origin_line, summary_lines
from bot.pictures import drawing
from bot.pictures.charts import Line, line_chart
from bot.store.records import Fire
from bot.wording import Words
from bot.wording.places import about
from bot.wording.text import decimal, plain, unmarked
from rules.fire import ROUNDS_PER_MINUTE, size_of
from rules.fire import events as ev


class RecapPictures(Struct, frozen=True):
    film: bytes
    chart: bytes


def recap_card(fire: Fire, pictures: RecapPictures | None, say: Words) -> Card:
    """Without its pictures, it offers a button to draw them."""
    say = about(fire.scene.building, say)
    state, story = fire.scene.state, fire.summary
    content = say("recap.out" if state.out else "recap.ended", rounds=state.round, lost=story.burnt_out)
    if state.burning:
        content += " · " + say("recap.left_burning", count=len(state.burning))
    tally = [say("recap.lasted", minutes=decimal(state.round / ROUNDS_PER_MINUTE, say))]
    if size := size_of(story.peak - story.peak_apart):
        tally.append(
            say("recap.peak", size=say(f"size.{size.name}"), count=story.peak, round=str(story.peak_round))
        )
    tally.append(say("recap.water", count=story.gallons))
    told = [
        *origin_line(story, fire.scene.building, say),
        *summary_lines(replace(story, gallons=0), say),
    ]  # the tally has the water
    files = []
    if pictures:
        files.append(File("recap.gif", lambda: pictures.film, say("alt.film", verdict=unmarked(content))))
        files.append(File("recap.jpg", lambda: pictures.chart, say("alt.recap")))
    return Card(
        content,
        title=plain(fire.name),
        description="\n".join([*fitted(rescue_lines(fire.scene, story, say), 2000, say), *tally]),
        fields=fields_of(say("section.whole_story"), fitted(told, 3000, say)),
        colour=ASH_COLOUR,
        files=files,
        rows=[]
        if pictures or not state.round
        else [[Button(say("button.recap"), ids.DrawRecap(fire.id), emoji="🎞️")]],
    )


def recap_chart(events: Iterable[ev.Event], say: Words) -> Image.Image:
    """The burning squares and the fires' hit points, round by round."""
    rounds = {event.round: event for event in events if isinstance(event, ev.Measured)}.values()
    squares = Line("", drawing.ORANGE, [(it.round, it.all_squares) for it in rounds])
    hp = Line("", drawing.SKY, [(it.round, it.hp + it.other_hp) for it in rounds])
    return drawing.stacked(
        line_chart(say("chart.squares"), say("chart.round"), [squares], height=280),
        line_chart(say("chart.hp"), say("chart.round"), [hp], height=280),
    )

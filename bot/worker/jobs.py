"""What the worker does. Each job takes and returns plain values, and touches neither Discord nor the database."""

import time
import zipfile
from collections.abc import Sequence
from io import BytesIO

from msgspec import Struct

from bot.cards.log import as_json, as_markdown
from bot.cards.recap import RecapPictures, recap_chart
from bot.pictures.drawing import encoded
from bot.pictures.film import film
from bot.store.formats import EVENTS
from bot.store.records import Entry, Shots
from bot.wording import Language, words
from rules.dice import seeded
from rules.fire import (
    Forecast,
    Halt,
    Scene,
    State,
    Summary,
    Target,
    continued,
    forecast,
    one_future,
    play_rounds,
)
from rules.fire import events as ev
from rules.refusal import Refusal
from rules.shooting.shot import Shot
from rules.shooting.volley import volley

FORECAST_RUNS = 1000
_FORECAST_SECONDS = 5


class Ticked(Struct, frozen=True):
    """What the store and the card need of a tick: its `events` are packed, and `stretch` sums up them alone."""

    state: State
    summary: Summary
    events: bytes
    stretch: Summary
    last_round: tuple[ev.Event, ...]
    halt: Halt | None


def tick(
    scene: Scene,
    summary: Summary,
    seed: str,
    rounds: int,
    targets: Sequence[Target],
    nonstop: bool,
    watchful: bool = False,
) -> Ticked:
    """Each round's dice come from the fire's seed and the round's number, so undoing a tick does not change them."""
    (after, events), halt = play_rounds(
        scene, lambda round: seeded(seed, "round", round), rounds, targets, nonstop=nonstop, watchful=watchful
    )
    last_round = tuple(event for event in events if event.round == after.state.round)
    return Ticked(
        after.state,
        continued(summary, events),
        EVENTS.pack(events),
        continued(Summary(), events),
        last_round,
        halt,
    )


def great_volley(shot: Shot, count: int, seed: str) -> Shots:
    return Shots(shot, volley(shot, count, seeded(seed)))


def foresee(scene: Scene, rounds: int, seed: str) -> Forecast:
    """A vast fire or a long look gets fewer runs."""
    dice, deadline = seeded(seed), time.process_time() + _FORECAST_SECONDS
    futures = [one_future(scene, rounds, dice)]
    while len(futures) < FORECAST_RUNS and time.process_time() < deadline:
        futures.append(one_future(scene, rounds, dice))
    return forecast(futures, rounds)


def recap(
    end: Scene, opening: State, steps: Sequence[bytes], art: bytes | None, language: Language, most_bytes: int
) -> RecapPictures:
    events, say = [event for step in steps for event in EVENTS.unpack(step)], words(language)
    chart = encoded(recap_chart(events, say))
    return RecapPictures(film(end, opening, events, art, say, most_bytes - len(chart)), chart)


def log_files(
    entries: Sequence[Entry], as_data: bool, language: Language, most_bytes: int
) -> list[tuple[str, bytes]]:
    """Each file's ending and content: one plain file if it fits, else zipped, else split and zipped."""
    ending, content = ("json", as_json(entries)) if as_data else ("md", as_markdown(entries, words(language)))
    if len(content) <= most_bytes:
        return [(ending, content)]
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(f"log.{ending}", content)
    if archive.tell() <= most_bytes:
        return [("zip", archive.getvalue())]
    if len(entries) == 1:
        raise Refusal("log-too-big")
    halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    return [file for half in halves for file in log_files(half, as_data, language, most_bytes)]

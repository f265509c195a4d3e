"""What the worker does. Each job takes and returns plain values, and touches neither Discord nor the database."""

import time
import zipfile
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from io import BytesIO

from msgspec import Struct
from msgspec.structs import replace

from bot.cards.log import as_json, as_markdown
from bot.cards.recap import RecapPictures, recap_chart
from bot.pictures.drawing import encoded
from bot.pictures.film import film
from bot.store.formats import BUILDING, EVENTS
from bot.store.records import Entry, Round
from bot.wording import Language, words
from rules.budget import Budget, OverBudget, spend
from rules.dice import seeded
from rules.fire import (
    Forecast,
    Future,
    Scene,
    State,
    Summary,
    Target,
    all_events,
    continued,
    forecast,
    one_future,
    play_rounds,
    seen_events,
    seen_scene,
    seen_state,
)
from rules.fire import events as ev
from rules.refusal import Refusal

_EVENTS_ON_A_CARD = 800
FORECAST_RUNS = 1000
FORECAST_SECONDS = 1.2
# In the units of `rules.budget`. A tick's also bounds its events, and so the size of one entry of the log.
WORK_OF_A_TICK = 1_500_000
WORK_OF_A_RUN = 2_000_000


class Ticked(Struct, frozen=True):
    """What the store needs of a tick. Its `events` are packed."""

    state: State
    summary: Summary
    events: bytes
    round: Round


def tick(
    scene: Scene,
    summary: Summary,
    seed: str,
    rounds: int,
    targets: Sequence[Target],
    nonstop: bool,
    watchful: bool = False,
) -> Ticked:
    """Play rounds. Their dice come from the seed and the round's number, so an undo does not change them."""
    (after, events), halt = play_rounds(
        scene,
        lambda round: seeded(seed, "round", round),
        rounds,
        targets,
        nonstop=nonstop,
        watchful=watchful,
        most_work=WORK_OF_A_TICK,
    )
    played = after.state.round - scene.state.round
    last: Sequence[ev.Event] = [event for event in events if event.round == after.state.round]
    if len(last) > _EVENTS_ON_A_CARD:
        notable = [event for event in last if not isinstance(event, ev.ObjectDamaged | ev.Scorched)]
        last = notable[-_EVENTS_ON_A_CARD:]
    told = Round(tuple(last), played, rounds, halt, continued(Summary(), events) if played > 1 else None)
    return Ticked(after.state, continued(summary, events), EVENTS.pack(events), told)


def summed_up(steps: Sequence[bytes]) -> Summary:
    """What happened in these steps."""
    spend(sum(map(len, steps)))
    return continued(Summary(), _events_of(steps))


def foresee(scene: Scene, rounds: int, seed: str) -> Forecast:
    """The forecast. A vast fire or a long look gets fewer runs, and is refused if even one is too much."""
    return forecast(_futures(scene, rounds, seed), rounds)


def _futures(scene: Scene, rounds: int, seed: str) -> Iterator[Future]:
    dice, started = seeded(seed), time.monotonic()
    for runs in range(FORECAST_RUNS):
        if runs and (time.monotonic() - started) * (runs + 1) / runs > FORECAST_SECONDS:
            return
        try:
            with Budget(WORK_OF_A_RUN):
                future = one_future(scene, rounds, dice)
        except OverBudget:
            if runs:
                return
            raise Refusal("forecast-too-far", rounds=rounds) from None
        yield future


def recap(
    end: Scene,
    opening: State,
    steps: Sequence[bytes],
    art: bytes | None,
    language: Language,
    most_bytes: int,
    ended: bool = False,
    earlier: Mapping[int, bytes] | None = None,
) -> RecapPictures:
    """The chart, and a film that fits beside it. Only that of a fire that was `ended` shows the hidden."""
    say = words(language)
    chart = encoded(recap_chart(_events_of(steps), say))
    events = (
        event for step in steps for event in (all_events if ended else seen_events)(EVENTS.unpack(step))
    )
    # What the players still take for rock at the end, they did all along.
    rock = tuple(area for area in opening.secret if all(end.building.tiles[at].solid for at in area))
    buildings = {
        round: seen_scene(Scene(BUILDING.unpack(packed), State(secret=rock))).building
        for round, packed in (earlier or {}).items()
    }
    opening = opening if ended else seen_state(opening, opening.secret)
    return RecapPictures(film(end, opening, events, art, say, most_bytes - len(chart), buildings), chart)


def _events_of(steps: Iterable[bytes]) -> Iterator[ev.Event]:
    """Only one step is unpacked at a time."""
    for step in steps:
        yield from EVENTS.unpack(step)


def log_for_reader(
    entries: Sequence[Entry], known: Container[int], as_data: bool, language: Language, most_bytes: int
) -> list[tuple[str, bytes]]:
    """As `log_files`, for one who may know the secrets of only these fires."""
    return log_files([_as_read(entry, known) for entry in entries], as_data, language, most_bytes)


def _as_read(entry: Entry, known: Container[int]) -> Entry:
    # Searching the JSON spares decoding the many entries that hide nothing.
    if entry.fire_id is None or b'"unseen"' not in EVENTS.json(entry.record):
        return entry
    told = all_events if entry.fire_id in known else seen_events
    return replace(entry, record=EVENTS.pack(told(EVENTS.unpack(entry.record))))


def log_files(
    entries: Sequence[Entry], as_data: bool, language: Language, most_bytes: int
) -> list[tuple[str, bytes]]:
    """Each file's ending and content: one plain file if it fits, else zipped, else split and zipped."""
    ending, pieces = ("json", as_json(entries)) if as_data else ("md", as_markdown(entries, words(language)))
    if file := _file_of(pieces, ending, most_bytes):
        return [file]
    if len(entries) == 1:
        raise Refusal("log-too-big")
    halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    return [file for half in halves for file in log_files(half, as_data, language, most_bytes)]


def _file_of(pieces: Iterator[bytes], ending: str, most_bytes: int) -> tuple[str, bytes] | None:
    """None as soon as it is plain that it will not fit, even zipped."""
    plain, archive = BytesIO(), BytesIO()
    for piece in pieces:
        plain.write(piece)
        if plain.tell() > most_bytes:
            break
    else:
        return ending, plain.getvalue()
    with (
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped,
        zipped.open(f"log.{ending}", "w") as file,
    ):
        file.write(plain.getvalue())
        for piece in pieces:
            file.write(piece)
            if archive.tell() > most_bytes:
                return None
    return ("zip", archive.getvalue()) if archive.tell() <= most_bytes else None

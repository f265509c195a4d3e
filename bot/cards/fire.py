"""The round card."""

from collections.abc import Sequence

from msgspec import Struct

from bot import custom_ids as ids
from bot.cards.card import (
    Button,
    Card,
    File,
    Style,
    fields_of,
    fitted,
    fitting,
    picture,
    room_for,
    some,
)
from bot.cards.characters import character_lines, characters_in_brief
from bot.cards.events import gravest_first, gravity
from bot.cards.fire_status import headline, standing_lines
from bot.cards.refusal import safe_facts
from bot.cards.roll import dice_file
from bot.cards.summary import origin_line, summary_lines
from bot.maps.plan import Note
from bot.pictures.frame import Frame, frame_on
from bot.pictures.map import fire_map
from bot.store.records import Fire
from bot.wording import Words
from bot.wording.text import plain, unmarked
from rules.fire import OUTSIDE, Scene, Square, Summary, flames_of, is_edge, reading_order
from rules.fire import events as ev

FLAME_COLOUR, ASH_COLOUR = 0xF2711C, 0x6B7A8F
# With the title, the headings and the footer, these stay under the 6,000 of an embed.
_ROOM_FOR_DESCRIPTION, _ROOM_FOR_FIELDS = 1500, 4000
_WORTH_A_HEADLINE = 85
_MOST_POINTED_OUT = 20
_BUTTONS: dict[str, type[ids.Moment]] = {
    it.route(): it
    for it in (
        ids.NextRound,
        ids.NextMinute,
        ids.UndoButton,
        ids.JoinButton,
        ids.MoveButton,
        ids.DouseButton,
        ids.ExtinguishButton,
    )
}


class News(Struct, frozen=True):
    """What a card is sent about. A tick of many rounds has a `summary`, and the `events` of its last round."""

    opening: Sequence[str] = ()
    events: Sequence[ev.Event] = ()
    summary: Summary | None = None
    rounds: int = 0


def note_lines(notes: Sequence[Note], say: Words) -> list[str]:
    return ["ℹ️ " + say(f"note.{note.key}", **safe_facts(note.facts)) for note in notes]


def round_card(fire: Fire, news: News, say: Words) -> Card:
    happened = gravest_first(news.events, say)
    if news.summary is None:
        sections = [(say("section.round" if news.rounds else "section.action"), happened)]
    else:
        sections = [
            (say("section.rounds", count=news.rounds), summary_lines(news.summary, say)),
            (say("section.last_round", round=str(fire.scene.state.round)), happened),
        ]
    changed = _changed(news.events)
    frame = frame_of(fire.scene, changed)
    return _card(fire, _alarm(news.events, say), news.opening, sections, frame, changed, say)


def status_card(fire: Fire, say: Words, *, whole: bool = False) -> Card:
    story = [*origin_line(fire.summary, fire.scene.building, say), *summary_lines(fire.summary, say)]
    frame = frame_on(fire.scene.building) if whole else frame_of(fire.scene)
    return _card(fire, "", (), [(say("section.story"), story)], frame, frozenset(), say)


def frame_of(scene: Scene, changed: frozenset[Square] = frozenset()) -> Frame:
    people = [character.at for character in scene.state.characters if character.at != OUTSIDE]
    return frame_on(scene.building, flames_of(scene) or changed, [*changed, *people])


def _card(
    fire: Fire,
    alarm: str,
    opening: Sequence[str],
    sections: list[tuple[str, list[str]]],
    frame: Frame,
    changed: frozenset[Square],
    say: Words,
) -> Card:
    scene, state = fire.scene, fire.scene.state
    lines = [*opening, *standing_lines(scene, say)]
    if not state.lit:
        lines.append(say("hint.unlit"))
    elif not state.characters and not state.round:
        lines.append(say("hint.first_round"))
    description = "\n".join(fitted(lines, _ROOM_FOR_DESCRIPTION, say, "more"))

    cast, files = character_lines(scene, say), []
    wanted = sum(room_for(section) for _, section in sections)
    cast_room = max(_ROOM_FOR_FIELDS // 2, _ROOM_FOR_FIELDS - wanted)
    shown = cast
    if fitting(cast, cast_room) < len(cast):
        shown = fitted([characters_in_brief(scene, say), *cast], cast_room, say, "more-in-file")
        files.append(File("characters.txt", lambda: dice_file("\n".join(cast))))
    room, fields = min(2400, _ROOM_FOR_FIELDS - room_for(shown)), []
    for index, (heading, section) in enumerate(sections):
        kept = fitted(section, room // (len(sections) - index), say)
        room -= room_for(kept)
        fields += fields_of(heading, kept)

    content = headline(state, say)
    burning = some(sorted(state.burning, key=reading_order), 40, say) or "—"
    alt = say("alt.map", state=unmarked(content), burning=burning)
    return Card(
        content + alarm,
        title=plain(fire.name),
        description=description,
        fields=[*fields, *fields_of(say("section.characters"), shown)],
        footer="" if frame.is_all_of(scene.building) else say("hint.framed"),
        colour=ASH_COLOUR if state.out or not state.lit else FLAME_COLOUR,
        files=[picture("fire", alt, lambda: fire_map(scene, fire.art, frame, say, changed)), *files],
        rows=_buttons(fire, say),
    )


def _changed(events: Sequence[ev.Event]) -> frozenset[Square]:
    """The squares to point out on the map; none, if that would be too many to see anything."""
    squares: set[Square] = set()
    for event in events:
        match event:
            case ev.Caught() | ev.BurntOut():
                squares.add(event.at)
            case ev.PutOut():
                squares.update(event.squares)
            case ev.Edited():
                squares.update(place for place in event.places if not is_edge(place))
    return frozenset(squares if len(squares) <= _MOST_POINTED_OUT else ())


def _alarm(events: Sequence[ev.Event], say: Words) -> str:
    """The one thing that someone reading only the notification must know."""
    grave = [
        it
        for it in events
        if isinstance(it, ev.Became | ev.CeilingRolled) and gravity(it) >= _WORTH_A_HEADLINE
    ]
    match max(grave, key=gravity, default=None):
        case ev.Became(who=who, condition=condition):
            return f" · {plain(who)} {unmarked(say(f'became.{condition}'))}"
        case ev.CeilingRolled():
            return f" · {say('headline.ceiling')}"
    return ""


def _buttons(fire: Fire, say: Words) -> list[list[Button]]:
    """The GM's row and the players'. They go without emoji, so that each row fits across a phone."""
    state = fire.scene.state
    playing, peopled = state.lit and not state.over, bool(state.characters) and not state.over
    rows = [
        {"next": playing, "minute": playing, "undo": fire.depth > 0},
        {"join": not state.over, "move": peopled, "douse": playing, "extinguish": peopled and playing},
    ]

    def button(name: str) -> Button:
        style: Style = "primary" if name == "next" else "secondary"
        return Button(say(f"button.{name}"), _BUTTONS[name](fire.id, fire.version), style)

    return [[button(name) for name, shown in row.items() if shown] for row in rows if any(row.values())]

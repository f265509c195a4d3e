"""The card of a round, which is edited as the round is played; and `/fire status`."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.actions import gm_lines
from bot.cards.card import Button, Card, fields_of, fitted, fitting, picture, room_for, text_file
from bot.cards.characters import character_lines, characters_in_brief, round_lines, unfound_note
from bot.cards.fire_status import headline, standing_lines
from bot.cards.narration import narration, of_the_people
from bot.cards.phrases import place_name, place_names
from bot.cards.refusal import safe_facts
from bot.cards.summary import origin_line, summary_lines
from bot.pictures.map import fire_map
from bot.pictures.news import News, news_of
from bot.pictures.view import View, present_view, whole_view
from bot.store.records import Fire, Note, Round
from bot.wording import Words
from bot.wording.places import about
from bot.wording.text import plain, unmarked
from rules.fire import Scene, Summary, place_to_light, reading_order
from rules.fire import events as ev

FLAME_COLOUR, ASH_COLOUR = 0xF2711C, 0x6B7A8F
# With the headings and the footer, these stay under an embed's 6,000 and its description's 4,096.
_ROOM_FOR_DESCRIPTION, _ROOM_FOR_THE_FIRE, _ROOM_FOR_A_FIELD = 4000, 1800, 850
_WORTH_A_HEADLINE = ("dead", "dying", "unconscious", "alight")


def note_lines(notes: Sequence[Note], say: Words) -> list[str]:
    """What a map's reader guessed or left out."""
    return ["ℹ️ " + say(f"note.{note.key}", **safe_facts(note.facts)) for note in notes]


def round_card(fire: Fire, say: Words) -> Card:
    """The present round: what the tick brought, and what has been done since."""
    say = about(fire.scene.building, say)
    scene, round = fire.scene, fire.round
    did = [event for action in round.actions for event in action]
    opening = [narration(scene, round.events, say), *note_lines(round.notes, say), *_long_tick(round, say)]
    news = news_of(scene, [*round.events, *did])
    characters = round_lines(scene, say, round.events, did)
    lines = [
        *filter(None, opening),
        *standing_lines(scene, say),
        *gm_lines(round.actions, say),
        *_hints(scene, say),
    ]
    card = _card(fire, lines, characters, present_view(scene, news.squares), news, say)
    return replace(card, content=card.content + _alarm(round.events, say))


def status_card(fire: Fire, say: Words, *, whole: bool = False, missed: Summary | None = None) -> Card:
    """`missed` is what has happened since the reader last acted."""
    say = about(fire.scene.building, say)
    scene, state = fire.scene, fire.scene.state
    table = [say("status.gm", gm=plain(fire.gm_name))] if fire.gm_name else []
    if state.pace != "live":
        table.append(say(f"status.{state.pace}"))
    if state.strict:
        table.append(say("status.strict"))
    lines = [*[" · ".join(table)] * bool(table), *standing_lines(scene, say), *_hints(scene, say)]
    lines += unfound_note(scene, say)
    view = whole_view(scene.building) if whole else present_view(scene)
    story = [*origin_line(fire.summary, scene.building, say), *summary_lines(fire.summary, say)]
    sections = [(say("section.story"), story)]
    if missed:
        sections.insert(0, (say("section.missed"), summary_lines(missed, say) or [say("status.nothing")]))
    room = 2 * _ROOM_FOR_A_FIELD // len(sections)
    fields = [field for heading, told in sections for field in fields_of(heading, fitted(told, room, say))]
    return replace(_card(fire, lines, character_lines(scene, say), view, None, say), fields=fields)


def _card(
    fire: Fire, lines: list[str], characters: list[str], view: View, news: News | None, say: Words
) -> Card:
    scene, state, files = fire.scene, fire.scene.state, []
    lines = fitted(lines, _ROOM_FOR_THE_FIRE, say)
    shown, room = characters, _ROOM_FOR_DESCRIPTION - room_for(lines)
    if fitting(characters, room) < len(characters):
        shown = fitted([characters_in_brief(scene, say), *characters], room, say, "more-in-file")
        files.append(text_file("characters.txt", lambda: "\n".join(characters)))
    content = headline(state, say)
    burning = place_names(sorted(state.burning, key=reading_order), 40, say) or "—"
    alt = say("alt.map", state=unmarked(content), burning=burning)
    return Card(
        content,
        title=plain(fire.name),
        description="\n".join([*lines, *shown]),
        footer=say("hint.framed") if view.cuts_off(scene) else "",
        colour=ASH_COLOUR if state.out or not state.lit else FLAME_COLOUR,
        files=[picture("fire", alt, lambda: fire_map(scene, fire.art, view, say, news)), *files],
        rows=_buttons(fire, say),
    )


def _long_tick(round: Round, say: Words) -> list[str]:
    facts = {"played": str(round.played), "asked": str(round.asked)}
    lines = [say(f"halt.{round.halt}", **facts)] if round.halt else []
    if round.stretch is None:
        return lines
    return [
        *(lines or [say("rounds-pass", rounds=round.played)]),
        *fitted(summary_lines(round.stretch, say), 1200, say),
    ]


def _hints(scene: Scene, say: Words) -> list[str]:
    if not scene.state.lit:
        place = place_to_light(scene)
        return [say("hint.unlit", at=place_name(place, say)) if place else say("hint.nothing_to_light")]
    return [] if scene.state.characters or scene.state.round else [say("hint.first_round")]


def _alarm(events: Sequence[ev.Event], say: Words) -> str:
    """The one thing that someone reading only the notification must know."""
    if any(isinstance(it, ev.CeilingRolled) and it.fell for it in events):
        return f" · {say('headline.ceiling')}"
    grave = [it for it in events if isinstance(it, ev.Became) and it.condition in _WORTH_A_HEADLINE]
    return f" · {of_the_people(grave, say)}" if grave else ""


def _buttons(fire: Fire, say: Words) -> list[list[Button]]:
    """The turn, the rest for players, and the GM's row. Three without emoji fit across a phone."""
    state, everyone = fire.scene.state, fire.scene.state.characters
    going, playing = not state.over, state.lit and not state.over
    rows: list[dict[type[ids.Moment], bool]] = [
        {
            ids.MoveButton: going and any(it.alive for it in everyone),
            ids.DouseButton: playing,
            ids.DoneButton: playing and any(it.waiting for it in everyone),
        },
        {
            ids.ExtinguishButton: any(it.alight for it in everyone),
            ids.JoinButton: going,
            ids.DiceButton: bool(fire.round.played or fire.round.actions),
        },
        {ids.NextRound: playing, ids.NextMinute: playing, ids.UndoButton: fire.depth > 0},
    ]

    def button(kind: type[ids.Moment]) -> Button:
        label = say(f"button.{kind.route()}")
        return Button(label, kind(fire.id, fire.version), "primary" if kind is ids.NextRound else "secondary")

    shown = [[button(kind) for kind, usable in row.items() if usable] for row in rows]
    if len(shown[0] + shown[1]) <= 3:
        shown[:2] = [shown[0] + shown[1]]
    return [row for row in shown if row]

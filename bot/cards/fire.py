"""The card of a round, which is edited as the round is played; and `/fire status`."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.actions import gm_lines
from bot.cards.card import (
    BUTTONS_ACROSS_A_PHONE,
    Button,
    Card,
    Style,
    fields_of,
    fitted,
    fitting,
    picture,
    room_for,
    text_file,
)
from bot.cards.characters import character_lines, characters_in_brief, round_lines, unfound_note
from bot.cards.events import of_kind
from bot.cards.fire_status import headline, standing_lines
from bot.cards.narration import narration, of_the_people
from bot.cards.phrases import place_name, place_names
from bot.cards.refusal import safe_facts
from bot.cards.summary import origin_line, summary_lines
from bot.pictures.framing import Framing, present_framing, whole_framing
from bot.pictures.map import fire_map
from bot.pictures.news import News, news_of
from bot.store.records import Note
from bot.views import FireView, SeenRound
from bot.wording import Words
from bot.wording.places import words_for
from bot.wording.text import plain, unmarked
from rules.fire.model import events as ev
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import reading_order
from rules.fire.queries.places import place_to_light
from rules.fire.queries.views import SeenScene, SeenSummary

FLAME_COLOUR = 0xF2711C
ASH_COLOUR = 0x6B7A8F
# With the headings and the footer, these stay under an embed's 6,000 and its description's 4,096.
_ROOM_FOR_DESCRIPTION = 4000
_ROOM_FOR_THE_FIRE = 1800  # of the description; the characters have the rest
_ROOM_FOR_A_LONG_TICK = 1200  # of the room for the fire
_ROOM_FOR_FIELDS = 1700
_WORTH_A_HEADLINE = ("dead", "dying", "unconscious", "alight")


def note_lines(notes: Sequence[Note], say: Words) -> list[str]:
    """What a map's reader guessed or left out."""
    return ["ℹ️ " + say(f"note.{note.key}", **safe_facts(note.facts)) for note in notes]


def round_card(fire: FireView, say: Words) -> Card:
    """The present round: what the tick brought, and what has been done since."""
    say = words_for(fire.scene.building, say)
    scene = fire.scene
    befell = fire.round.events
    did = [event for action in fire.round.actions for event in action]
    sentence = narration(scene, befell, say)
    fire_lines = [sentence] if sentence else []
    fire_lines += [
        *note_lines(fire.round.notes, say),
        *_long_tick_lines(fire.round, say),
        *standing_lines(scene, say),
        *gm_lines(fire.round.actions, say),
        *_hints(scene, say),
    ]
    news = news_of(scene, [*befell, *did])
    card = _card_with_map(
        fire,
        say,
        fire_lines=fire_lines,
        people_lines=round_lines(scene, say, befell, did),
        framing=present_framing(scene, news.squares),
        news=news,
    )
    if alarm := _alarm(befell, say):
        return replace(card, content=f"{card.content} · {alarm}")
    return card


def status_card(
    fire: FireView, say: Words, *, whole: bool = False, missed: SeenSummary | None = None
) -> Card:
    """How the fire stands, and its story so far. `missed` is what has happened since the reader last acted."""
    say = words_for(fire.scene.building, say)
    scene = fire.scene
    card = _card_with_map(
        fire,
        say,
        fire_lines=[
            *_table_line(fire, say),
            *standing_lines(scene, say),
            *_hints(scene, say),
            *unfound_note(scene, say),
        ],
        people_lines=character_lines(scene.state.characters, scene, say),
        framing=whole_framing(scene.building) if whole else present_framing(scene),
        news=None,
    )
    return replace(card, fields=_story_fields(fire, missed, say))


def _card_with_map(
    fire: FireView,
    say: Words,
    *,
    fire_lines: list[str],
    people_lines: list[str],
    framing: Framing,
    news: News | None,
) -> Card:
    """The headline, text, map and buttons of either card. If the people do not all fit, a file lists them."""
    scene = fire.scene
    state = scene.state
    content = headline(state, say)
    burning = place_names(sorted(state.burning, key=reading_order), most=40, say=say)
    alt = say("alt.map", state=unmarked(content), burning=burning or "—")
    files = [picture("fire", alt, lambda: fire_map(scene, fire.art, framing, say, news))]

    lines = fitted(fire_lines, _ROOM_FOR_THE_FIRE, say)
    room = _ROOM_FOR_DESCRIPTION - room_for(lines)
    if fitting(people_lines, room) == len(people_lines):
        lines += people_lines
    else:
        lines += fitted([characters_in_brief(scene, say), *people_lines], room, say, more="more-in-file")
        files.append(text_file("characters.txt", lambda: "\n".join(people_lines)))
    return Card(
        content,
        title=plain(fire.name),
        description="\n".join(lines),
        footer=say("hint.framed") if framing.cuts_off(scene) else "",
        colour=ASH_COLOUR if state.out or not state.lit else FLAME_COLOUR,
        files=files,
        rows=_buttons(fire, say),
    )


def _table_line(fire: FireView, say: Words) -> list[str]:
    """Who the GM is, and the options that are not the usual ones. No line if there is nothing to say."""
    state = fire.scene.state
    parts = []
    if fire.gm_name:
        parts.append(say("status.gm", gm=plain(fire.gm_name)))
    if state.pace != "live":
        parts.append(say(f"status.{state.pace}"))
    if state.strict:
        parts.append(say("status.strict"))
    return [" · ".join(parts)] if parts else []


def _story_fields(fire: FireView, missed: SeenSummary | None, say: Words) -> list[tuple[str, str]]:
    """What the reader missed, if given, and the story so far. They share the room equally."""
    sections = {}
    if missed:
        sections[say("section.missed")] = summary_lines(missed, say) or [say("status.nothing")]
    origin = origin_line(fire.summary, fire.scene.building, say)
    sections[say("section.story")] = origin + summary_lines(fire.summary, say)
    fields = []
    for heading, lines in sections.items():
        fields += fields_of(heading, fitted(lines, _ROOM_FOR_FIELDS // len(sections), say))
    return fields


def _long_tick_lines(round: SeenRound, say: Words) -> list[str]:
    """Why a tick stopped early, or how many rounds it played; and those rounds in brief, if there were several."""
    lines = []
    if round.halt:
        lines.append(say(f"halt.{round.halt}", played=str(round.played), asked=str(round.asked)))
    elif round.stretch is not None:
        lines.append(say("rounds-pass", rounds=round.played))
    if round.stretch is not None:
        lines += fitted(summary_lines(round.stretch, say), _ROOM_FOR_A_LONG_TICK, say)
    return lines


def _hints(scene: SeenScene, say: Words) -> list[str]:
    """What to do next, in a scene where play has not begun."""
    if not scene.state.lit:
        place = place_to_light(scene)
        return [say("hint.unlit", at=place_name(place, say)) if place else say("hint.nothing_to_light")]
    if scene.state.round == 0 and not scene.state.characters:
        return [say("hint.first_round")]
    return []


def _alarm(events: Sequence[OpenEvent], say: Words) -> str:
    """The one thing that someone reading only the notification must know. Empty if there is none."""
    if any(ceiling.fell for ceiling in of_kind(ev.CeilingRolled, events)):
        return say("headline.ceiling")
    grave = [became for became in of_kind(ev.Became, events) if became.condition in _WORTH_A_HEADLINE]
    return of_the_people(grave, say)


def _buttons(fire: FireView, say: Words) -> list[list[Button]]:
    """The buttons that can be used now, in rows: a player's turn, the players' other buttons, and the GM's."""
    state = fire.scene.state
    is_open = not state.over
    in_play = is_open and state.lit

    def button(kind: type[ids.Moment]) -> Button:
        style: Style = "primary" if kind is ids.NextRound else "secondary"
        return Button(say(f"button.{kind.route()}"), kind(fire.id, fire.version), style)

    def row(usable: dict[type[ids.Moment], bool]) -> list[Button]:
        return [button(kind) for kind, is_usable in usable.items() if is_usable]

    turn = row(
        {
            ids.MoveButton: is_open and any(character.alive for character in state.characters),
            ids.DouseButton: in_play,
            ids.DoneButton: in_play and any(character.waiting for character in state.characters),
        }
    )
    others = row(
        {
            ids.ExtinguishButton: any(character.alight for character in state.characters),
            ids.JoinButton: is_open,
            ids.DiceButton: bool(fire.round.played or fire.round.actions),
        }
    )
    gms = row({ids.NextRound: in_play, ids.NextMinute: in_play, ids.UndoButton: fire.can_undo})
    rows = [turn + others, gms] if len(turn + others) <= BUTTONS_ACROSS_A_PHONE else [turn, others, gms]
    return [buttons for buttons in rows if buttons]

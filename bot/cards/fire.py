"""The card of a round, which is edited as the round is played; and `/fire status`."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.actions import gm_lines
from bot.cards.card import (
    BUTTONS_IN_A_ROW,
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
from bot.cards.characters import character_lines, characters_in_brief, unfound_note
from bot.cards.events import of_kind
from bot.cards.fire_status import figures_of, headline, standing_lines
from bot.cards.narration import narration, of_the_people
from bot.cards.party import party_lines
from bot.cards.people import all_out_line, is_everyone_out, unsearched_line
from bot.cards.phrases import place_name, place_names
from bot.cards.refusal import safe_facts
from bot.cards.story import story_lines
from bot.cards.summary import counts_line, ledger_lines
from bot.pictures.framing import Framing, present_framing, whole_framing
from bot.pictures.map import fire_map
from bot.pictures.news import News, news_of
from bot.store.records import Note
from bot.views import FireView, SeenRound
from bot.wording import Words, system_key
from bot.wording.places import words_at
from bot.wording.text import plain, unmarked
from rules.fire.model import events as ev
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import reading_order
from rules.fire.queries.places import place_to_light
from rules.fire.queries.views import SeenScene, SeenSummary
from rules.systems import ARTICLES

FLAME_COLOUR = 0xF2711C
ASH_COLOUR = 0x6B7A8F
# With the headings and the footer, these stay under an embed's 6,000 and its description's 4,096.
_ROOM_FOR_DESCRIPTION = 4000
_ROOM_FOR_THE_FIRE = 1800  # of the description; the characters have the rest
_ROOM_FOR_A_LONG_TICK = 1200  # of the room for the fire
_PEOPLE_IN_A_STRETCH = 4
_UNSEARCHED_ROOMS_NAMED = 8
_ROOM_FOR_FIELDS = 1700
_ROOM_FOR_WHAT_WAS_MISSED = 600  # of the room for the fields


def note_lines(notes: Sequence[Note], say: Words) -> list[str]:
    """A scene's introduction, and what its map's reader guessed or left out."""
    return [_note_line(note, say) for note in notes]


def _note_line(note: Note, say: Words) -> str:
    if note.key == "intro":  # the GM's own words, whose length was checked as they were saved
        return "📜 " + plain(str(note.facts["text"]))
    return "ℹ️ " + say(f"note.{note.key}", **safe_facts(note.facts))


def round_card(fire: FireView, say: Words) -> Card:
    """The present round at a glance: how bad it is, who is in trouble, and whose turn it is."""
    say = words_at(fire.scene, say)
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
        *_hints(fire, say),
    ]
    news = news_of(scene, [*befell, *did])
    card = _card_with_map(
        fire,
        say,
        fire_lines=fire_lines,
        people_lines=[*party_lines(scene, fire.round, say), *all_out_line(scene, say)],
        framing=present_framing(scene, news.squares),
        news=news,
    )
    if fire.round.played:  # the opening card has said what fire this is
        card = replace(card, title="")
    if alarm := _alarm(scene, befell, say):
        return replace(card, content=f"{card.content} · {alarm}")
    return card


def status_card(
    fire: FireView, say: Words, *, whole: bool = False, missed: SeenSummary | None = None
) -> Card:
    """How the fire stands, and its story so far. `missed` is what has happened since the reader last acted."""
    say = words_at(fire.scene, say)
    scene = fire.scene
    card = _card_with_map(
        fire,
        say,
        fire_lines=[
            *_table_line(fire, say),
            *standing_lines(scene, say),
            *_hints(fire, say),
            *unsearched_line(scene, say, most=_UNSEARCHED_ROOMS_NAMED),
            *unfound_note(scene, say),
        ],
        people_lines=character_lines(scene, say),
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
    cut_off = say("hint.framed") if framing.cuts_off(scene) else ""
    return Card(
        content,
        title=plain(fire.name),
        description="\n".join(lines),
        footer="\n".join(filter(None, [figures_of(scene, say), cut_off])),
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
    if state.game is not ARTICLES:
        parts.append(say(system_key(state.system)))
    if state.pace != "live":
        parts.append(say(f"status.{state.pace}"))
    if state.strict:
        parts.append(say("status.strict"))
    if state.bleeding and state.game.at_zero != "dead":
        parts.append(say("status.bleeding"))
    if state.water == "carried":
        parts.append(say("status.carried"))
    return [" · ".join(parts)] if parts else []


def _story_fields(fire: FireView, missed: SeenSummary | None, say: Words) -> list[tuple[str, str]]:
    """What the reader missed, if given, and the story so far."""
    since = []
    if missed:
        since = _stretch_lines(missed, say) + ledger_lines(missed, say) or [say("status.nothing")]
        since = fitted(since, _ROOM_FOR_WHAT_WAS_MISSED, say)
    story = story_lines(fire.summary, say, fire.scene.building) + ledger_lines(fire.summary, say)
    story = fitted(story, _ROOM_FOR_FIELDS - room_for(since), say)
    return fields_of(say("section.missed"), since) + fields_of(say("section.story"), story)


def _long_tick_lines(round: SeenRound, say: Words) -> list[str]:
    """Why a tick stopped early, or how many rounds it played; and those rounds in brief, if there were several."""
    lines = []
    if round.halt:
        lines.append(say(f"halt.{round.halt}", played=str(round.played), asked=str(round.asked)))
    elif round.stretch is not None:
        lines.append(say("rounds-pass", rounds=round.played))
    if round.stretch is not None:
        lines += fitted(
            _stretch_lines(round.stretch, say) + counts_line(round.stretch, say), _ROOM_FOR_A_LONG_TICK, say
        )
    return lines


def _stretch_lines(stretch: SeenSummary, say: Words) -> list[str]:
    """The story of a stretch of rounds. The first square to catch in it is not where the fire began."""
    return story_lines(replace(stretch, origin=""), say, most_people=_PEOPLE_IN_A_STRETCH)


def _hints(fire: FireView, say: Words) -> list[str]:
    """What to do next, where play has not begun or has come to a stop."""
    state = fire.scene.state
    if not state.lit and not state.in_play:
        place = place_to_light(fire.scene)
        return [say("hint.unlit", at=place_name(place, say)) if place else say("hint.nothing_to_light")]
    if state.over:
        return [] if fire.summary.ever_caught else [say("hint.nothing_caught")]
    if state.round == 0 and not state.has_players:
        return [say("hint.first_round")]
    if state.pace == "auto" and not any(character.waiting for character in state.characters):
        return [say("hint.all_done")]
    return []


def _alarm(scene: SeenScene, events: Sequence[OpenEvent], say: Words) -> str:
    """The one thing that someone reading only the notification must know. Empty if there is none."""
    if any(ceiling.fell for ceiling in of_kind(ev.CeilingRolled, events)):
        return say("headline.ceiling")
    return of_the_people(scene, events, say)


def _buttons(fire: FireView, say: Words) -> list[list[Button]]:
    """The buttons that can be used now, in rows: the players', and then the GM's."""
    state = fire.scene.state
    in_play = state.in_play
    # A fire that is out can be searched, or lit again.
    is_open = not state.over or state.may_hide_people or not fire.summary.ever_caught
    someone_burns = any(character.alight for character in state.characters)
    someone_waits = any(character.waiting for character in state.characters)
    # One button stands out, and so says whose turn it is.
    stands_out = ids.NextRound if in_play and not someone_waits else ids.MoveButton

    def button(kind: type[ids.Moment]) -> Button:
        style: Style = "primary" if kind is stands_out else "secondary"
        return Button(say(f"button.{kind.route()}"), kind(fire.id, fire.version), style)

    def row(usable: dict[type[ids.Moment], bool]) -> list[Button]:
        return [button(kind) for kind, is_usable in usable.items() if is_usable]

    turn = row(
        {
            ids.MoveButton: is_open and any(character.alive for character in state.characters),
            ids.AttackButton: state.has_fight,
            ids.DouseButton: in_play and (someone_burns or (state.lit and not state.out)),
            ids.DoneButton: in_play and someone_waits,
        }
    )
    others = row(
        {
            ids.ExtinguishButton: someone_burns,
            ids.JoinButton: is_open,
            ids.DiceButton: bool(fire.round.played or fire.round.actions),
            ids.EndButton: state.out or (state.lit and is_everyone_out(fire.scene)),
        }
    )
    can_skip_ahead = in_play and not state.has_fight  # a foe's first attack would stop it
    gms = row({ids.NextRound: in_play, ids.NextMinute: can_skip_ahead, ids.UndoButton: fire.can_undo})
    if len(turn + others) <= BUTTONS_IN_A_ROW:
        rows = [turn + others, gms]
    elif len(others + gms) < BUTTONS_IN_A_ROW:
        rows = [turn, others + gms]
    else:
        rows = [turn, others, gms]
    return [buttons for buttons in rows if buttons]

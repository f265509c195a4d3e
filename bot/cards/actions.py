"""What is done between two ticks, as a line or two of text."""

from collections.abc import Sequence

from bot import custom_ids as ids
from bot.cards.blasts import blast_line
from bot.cards.card import LONGEST_LINE, Button, Card, fields_of, fitted
from bot.cards.characters import hazard_lines, line_of
from bot.cards.events import ON_A_CARD, by_character, in_brief, in_order, name_in, of_kind
from bot.cards.fire_status import collapse_lines, headline
from bot.cards.foes import is_one_plain_arrow
from bot.cards.phrases import where_is
from bot.views import FireView
from bot.wording import Words
from bot.wording.places import words_at
from bot.wording.text import clipped, plain
from rules.fire.model import events as ev
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.events import OpenEvent
from rules.fire.queries.views import SeenScene

_ROOM_IN_A_MESSAGE = 1500
_ROOM_FOR_SECRETS = 400  # with the rest of the action, in one message
_GM_LINES_ON_A_CARD = 3
# The three parts of the Dice card. With their headings, they stay under an embed's 6,000.
_ROOM_FOR_THE_TICK = 2400
_ROOM_FOR_ACTIONS = 2000
_ROOM_FOR_CLOCKS = 1300


def action_text(
    scene: SeenScene, events: Sequence[OpenEvent], say: Words, room: int = _ROOM_IN_A_MESSAGE
) -> str:
    """Tell an action: the GM's part in it, and then the line of each character who had a part."""
    say = words_at(scene, say)
    characters = {character.id: character for character in scene.state.characters}
    lines = _lines_without_a_character(events, say)
    for who, own_events in by_character(events).items():
        if who in characters:
            lines += _lines_of_character(characters[who], own_events, scene, say)
    return "\n".join(fitted([clipped(line, LONGEST_LINE) for line in lines], room, say))


def secrets_text(scene: SeenScene, events: Sequence[OpenEvent], say: Words) -> str:
    """Tell the GM the part of an action that the players are not told."""
    return f"{say('gm-only')}\n{action_text(scene, events, say, room=_ROOM_FOR_SECRETS)}"


def casualties_text(scene: SeenScene, say: Words) -> str:
    """Where each of a scene's characters lies and how they fare, for the GM alone."""
    say = words_at(scene, say)
    lines = []
    for character in scene.state.characters:
        where = where_is(character, scene.building, say)
        health = say(f"health.{character.health}")
        lines.append(f"**{plain(character.name)}** · {where} · **{health}**")
    return "\n".join([say("gm-only"), *fitted(lines, _ROOM_IN_A_MESSAGE, say)])


def gm_lines(actions: Sequence[Sequence[OpenEvent]], say: Words) -> list[str]:
    """One line for each of the latest of a round's actions that no character's line tells."""
    first_lines = []
    for events in actions:
        lines = _lines_without_a_character(events, say)
        if lines and not is_one_plain_arrow(events):
            first_lines.append(lines[0])
    return first_lines[-_GM_LINES_ON_A_CARD:]


def undo_text(who: str, rounds: int, events: Sequence[OpenEvent], say: Words) -> str:
    """Say who took back so many rounds; or, with no rounds, the action that these events tell."""
    if rounds:
        return say("undone-by.tick", who=plain(who), count=rounds)
    undone = say("undone-by.action", who=plain(who))
    lines = _lines_without_a_character(events, say)
    for who_id, own_events in by_character(events).items():
        if who_id != NOBODY:
            # Pressing Done is the usual action that has no brief wording.
            deed = in_brief(own_events, say) or say("button.done")
            lines.append(f"{plain(name_in(own_events))}: {deed}")
    return f"{undone} ~~{clipped(lines[0], LONGEST_LINE)}~~" if lines else undone


def dice_card(fire: FireView, say: Words, *, is_present: bool) -> Card:
    """All the working of a round. The present one also has its hazards' clocks, and a button for the round before."""
    say = words_at(fire.scene, say)
    tick = in_order(fire.round.events, say, ON_A_CARD)
    actions = in_order([event for action in fire.round.actions for event in action], say, ON_A_CARD)
    clocks = [*collapse_lines(fire.scene, say), *hazard_lines(fire.scene, say)] if is_present else []
    earlier = Button(say("button.earlier"), ids.EarlierDice(fire.id, fire.version))
    return Card(
        headline(fire.scene.state, say),
        description="\n".join(fitted(tick, _ROOM_FOR_THE_TICK, say)),
        fields=[
            *fields_of(say("section.actions"), fitted(actions, _ROOM_FOR_ACTIONS, say)),
            *fields_of(say("section.ahead"), fitted(clocks, _ROOM_FOR_CLOCKS, say, more="more")),
        ],
        rows=[[earlier]] if is_present and fire.round.played else [],
    )


def _lines_of_character(
    character: Character, events: Sequence[OpenEvent], scene: SeenScene, say: Words
) -> list[str]:
    """A character's part in an action: a new sheet in full, and the rest in brief on their line."""
    new_sheets = [event for event in events if isinstance(event, ev.Joined | ev.Revised)]
    rest = [event for event in events if event not in new_sheets]
    lines = in_order(new_sheets, say, ON_A_CARD)
    if rest:
        lines.append(line_of(character, scene, say, did=rest))
    return lines


def _lines_without_a_character(events: Sequence[OpenEvent], say: Words) -> list[str]:
    """What no character's line tells: a blast, edits and settings, the GM's own water, and whoever left."""
    if line := blast_line(events, say):
        return [line]
    nobodys = by_character(events).get(NOBODY, [])
    # The round's headline gives the new size.
    worth_telling = [event for event in nobodys if not isinstance(event, ev.Resized)]
    return in_order([*worth_telling, *of_kind(ev.Left, events)], say, ON_A_CARD)

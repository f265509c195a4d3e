"""What is done between two ticks, as a line or two of text."""

from collections.abc import Sequence

from bot.cards.blasts import step_line
from bot.cards.brief import by_character, in_brief
from bot.cards.card import Card, fields_of, fitted
from bot.cards.characters import hazard_lines, line_of
from bot.cards.events import in_order
from bot.cards.fire_status import collapse_lines, headline
from bot.cards.phrases import where_is
from bot.store.records import Fire
from bot.wording import Words
from bot.wording.places import about
from bot.wording.text import clipped, plain
from rules.fire import Event, Scene
from rules.fire import events as ev

_ROOM_IN_A_MESSAGE = 1500
_ROOM_FOR_SECRETS = 400  # with the rest of the action, in one message
_GM_LINES_ON_A_CARD = 3


def action_text(scene: Scene, events: Sequence[Event], say: Words, room: int = _ROOM_IN_A_MESSAGE) -> str:
    """The GM's part of an action, and the line of each character who had a part in it."""
    say = about(scene.building, say)
    deeds, lines = by_character(events), _without_a_character(events, say)
    for character in sorted(
        (it for it in scene.state.characters if it.name in deeds), key=lambda it: list(deeds).index(it.name)
    ):
        own = deeds[character.name]
        figures = [event for event in own if isinstance(event, ev.Joined | ev.Revised)]
        rest = [event for event in own if event not in figures]
        lines += in_order(figures, say, brief=True)
        lines += [line_of(character, scene, say, rest)] if rest else []
    return "\n".join(fitted([clipped(line, 700) for line in lines], room, say))


def secrets_text(scene: Scene, events: Sequence[Event], say: Words) -> str:
    """The part of an action that the players are not told."""
    return f"{say('gm-only')}\n{action_text(scene, events, say, _ROOM_FOR_SECRETS)}"


def casualties_text(scene: Scene, say: Words) -> str:
    """Where each of a scene's characters lies and how they fare, for the GM alone."""
    say = about(scene.building, say)
    lines = [
        f"**{plain(it.name)}** · {where_is(it, scene.building, say)} · **{say(f'health.{it.health}')}**"
        for it in scene.state.characters
    ]
    return "\n".join([say("gm-only"), *fitted(lines, _ROOM_IN_A_MESSAGE, say)])


def gm_lines(actions: Sequence[Sequence[Event]], say: Words) -> list[str]:
    """The latest of a round's actions that no character's line tells."""
    lines = [line for events in actions for line in _without_a_character(events, say)[:1]]
    return lines[-_GM_LINES_ON_A_CARD:]


def undo_text(who: str, rounds: int, events: Sequence[Event], say: Words) -> str:
    """Who took back so many rounds; or, with none, the action that these events tell."""
    if rounds:
        return say("undone-by.tick", who=plain(who), count=rounds)
    deeds = [
        f"{plain(name)}: {in_brief(own, say) or say('button.done')}"
        for name, own in by_character(events).items()
        if name
    ]
    what = [*_without_a_character(events, say), *deeds][:1]
    return " ".join(
        [say("undone-by.action", who=plain(who)), *(f"~~{clipped(line, 700)}~~" for line in what)]
    )


def dice_card(fire: Fire, say: Words) -> Card:
    """All the working of the present round, and the clocks of its hazards."""
    say = about(fire.scene.building, say)
    did = [event for action in fire.round.actions for event in action]
    clocks = [*collapse_lines(fire.scene, say), *hazard_lines(fire.scene, say)]
    return Card(
        headline(fire.scene.state, say),
        description="\n".join(fitted(in_order(fire.round.events, say, brief=True), 2400, say)),
        fields=[
            *fields_of(say("section.actions"), fitted(in_order(did, say, brief=True), 2000, say)),
            *fields_of(say("section.ahead"), fitted(clocks, 1300, say, "more")),
        ],
    )


def _without_a_character(events: Sequence[Event], say: Words) -> list[str]:
    """Edits and settings, the GM's own water, and whoever left."""
    if line := step_line(events, say):
        return [line]
    nobodys = [event for event in by_character(events).get("", ()) if not isinstance(event, ev.Resized)]
    return in_order([*nobodys, *(event for event in events if isinstance(event, ev.Left))], say, brief=True)

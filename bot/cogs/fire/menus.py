"""The players' buttons, and the menus and forms behind them: a whole round without typing a command."""

from collections.abc import Callable
from contextlib import suppress

from bot import custom_ids as ids
from bot.cards.card import Button, Card, Menu
from bot.cards.phrases import place_name
from bot.cogs.fire.playing import play_and_show
from bot.games.fire.access import FireAccess
from bot.games.fire.action import Action
from bot.games.fire.dousing import Douse, Extinguish, StopBucketLine
from bot.games.fire.loading import open_fire
from bot.games.fire.moving import Move, RoomOf, SwingDoor
from bot.interactions.context import Context
from bot.interactions.forms import chosen, filled_in, form, text_field
from bot.interactions.routes import Routes
from bot.parsing.names import PLACE_WORDS
from bot.parsing.places import read_door
from bot.wording import Words, room_title
from bot.wording.text import plain
from rules.dice import seeded
from rules.fire import (
    OUTSIDE,
    Character,
    Moved,
    doors_of,
    jump_into_water,
    require_conscious,
    squares_called,
)
from rules.refusal import Refusal

routes = Routes()

_IN_A_MENU = 25
_NOBODY = 0

Options = list[tuple[str, str]]


@routes.on(ids.MoveButton, "private")
async def _move_button(context: Context, button: ids.MoveButton) -> None:
    await _offer(context, "move", button)


@routes.on(ids.DouseButton, "private")
async def _douse_button(context: Context, button: ids.DouseButton) -> None:
    await _offer(context, "douse", button)


@routes.on(ids.ExtinguishButton, "private")
async def _extinguish_button(context: Context, button: ids.ExtinguishButton) -> None:
    await _offer(context, "extinguish", button)


@routes.on(ids.CharacterMenu, "private")
async def _character_chosen(context: Context, menu: ids.CharacterMenu) -> None:
    await _offer(context, menu.verb, menu, int(chosen(context)))


@routes.on(ids.ActionMenu)
async def _action_chosen(context: Context, menu: ids.ActionMenu) -> None:
    await play_and_show(context, _action(menu.who, *chosen(context).split(":")), menu)


@routes.on(ids.SquareButton, "form")
async def _square_button(context: Context, button: ids.SquareButton) -> None:
    say = context.user_words
    field = text_field("to", say("menu.square_field"), hint="C4", required=True)
    await context.reply.show_form(
        form(say("button.move"), ids.SquareForm(button.fire_id, button.version, button.who), field)
    )


@routes.on(ids.SquareForm)
async def _square_form(context: Context, form: ids.SquareForm) -> None:
    await play_and_show(context, Move(form.who, filled_in(context)["to"], open_doors=True), form)


async def _offer(context: Context, verb: str, pressed: ids.Moment, who: int | None = None) -> None:
    """The menu for a verb; before it, if the caller has several characters, the choice of one."""
    access, say = await open_fire(context.services, context.caller, pressed), context.user_words
    access.require_round_of(pressed.version)
    moment = pressed.fire_id, pressed.version
    candidates = _candidates(access, verb) if who is None else [access.character_or_gm(who)]
    if len(candidates) > 1:
        names = [(str(it.id), it.name) if it else (str(_NOBODY), say("menu.nobody")) for it in candidates]
        pages = range(0, len(names), _IN_A_MENU)
        menus = [
            Menu(say("menu.who"), ids.CharacterMenu(*moment, verb, at), names[at : at + _IN_A_MENU])
            for at in pages
        ]
        await context.reply.send(Card(say("menu.who"), rows=menus))
        return
    (actor,) = candidates
    if actor and not access.is_gm:
        require_conscious(actor)
    options, who = _OPTIONS[verb](access, actor, say)[:_IN_A_MENU], actor.id if actor else _NOBODY
    if not options:
        raise Refusal("nothing-burns")
    name, at = (plain(actor.name), place_name(actor.at, say)) if actor else (say("the-gm"), "")
    by_square = [[Button(say("menu.square"), ids.SquareButton(*moment, who))]] if verb == "move" else []
    menu = Menu(say(f"button.{verb}"), ids.ActionMenu(*moment, who), options)
    await context.reply.send(Card(say(f"menu.{verb}", name=name, at=at), rows=[menu, *by_square]))


def _candidates(access: FireAccess, verb: str) -> list[Character | None]:
    runs_the_fire, own = access.fire.gm_id == access.user_id, access.own_characters
    theirs = access.scene.state.characters if access.is_gm and (runs_the_fire or not own) else own
    living = [character for character in theirs if character.alive] or list(theirs[:1])
    if verb == "douse" and access.is_gm and (runs_the_fire or not own):
        return [None, *living]
    if not living:
        raise Refusal("no-character")
    if verb == "extinguish":
        return [character for character in living if character.alight] or [living[0]]
    return [*living]


def _move_options(access: FireAccess, mover: Character | None, say: Words) -> Options:
    assert mover is not None
    scene = access.scene
    others = [it for it in scene.state.characters if it is not mover and it.at != OUTSIDE]
    options = [(f"go:{word}", say(f"go.{word}")) for word in PLACE_WORDS if squares_called(scene, word)]
    options[1:1] = [(f"carry:{it.id}", say("go.carry", name=it.name)) for it in others if not it.can_act][:6]
    if mover.at != OUTSIDE and any(scene.building.barriers[edge].kind == "door" for edge in doors_of(scene)):
        door = read_door("door", scene, mover.at)
        options.append(
            (f"door:{door}", say("go.shut_door" if door in scene.state.open else "go.open_door", at=door))
        )
    rooms = [room for room in scene.building.rooms if room.name][:10]
    options += [
        (f"room:{room.squares[0]}", say("go.room", room=room_title(room.name, say))) for room in rooms
    ]
    return options + [(f"meet:{it.id}", say("go.meet", name=it.name)) for it in others]


def _douse_options(access: FireAccess, by: Character | None, say: Words) -> Options:
    in_line = any(line.by == (by.id if by else None) for line in access.scene.state.bucket_lines)
    ways = ["bucket", "gallon", "blanket", "stop" if in_line else "line"]
    alight = [it for it in access.scene.state.characters if it.alight and it is not by]
    helping = [(f"beat:{it.id}", say("douse-by.beat", name=it.name)) for it in alight]
    return [(way, say(f"douse-by.{way}")) for way in ways if not access.scene.state.out] + helping


def _extinguish_options(access: FireAccess, character: Character | None, say: Words) -> Options:
    assert character is not None
    if not character.alight:
        raise Refusal("not-alight", name=character.name)
    options = [("extinguish:roll", say("how.roll"))]
    with suppress(Refusal):  # no way to the water
        _, rehearsal = jump_into_water(access.scene, character.id, seeded())
        runs = [say("menu.feet_away", feet=event.feet) for event in rehearsal if isinstance(event, Moved)]
        options.append(("extinguish:water", " ".join([say("how.water"), *runs])))
    return options


_OPTIONS: dict[str, Callable[[FireAccess, Character | None, Words], Options]] = {
    "move": _move_options,
    "douse": _douse_options,
    "extinguish": _extinguish_options,
}


def _action(who: int, verb: str, what: str = "") -> Action:
    match verb:
        case "bucket" | "line":
            return Douse(who, "water", repeat=verb == "line" or None)
        case "gallon" | "blanket":
            return Douse(who, "water" if verb == "gallon" else "blanket", "1")
        case "beat":
            return Douse(who, "blanket", at=int(what))
        case "stop":
            return StopBucketLine(who)
        case "door":
            return SwingDoor(who, what)
        case "extinguish":
            return Extinguish(who, what)
        case "carry":
            return Move(who, "outside", int(what), open_doors=True)
    return Move(
        who, RoomOf(what) if verb == "room" else int(what) if verb == "meet" else what, open_doors=True
    )

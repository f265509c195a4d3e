"""The players' buttons, and the menus and forms behind them: a whole round without typing a command."""

from collections.abc import Callable
from contextlib import suppress

from bot.cards.card import Button, Card, Menu, route
from bot.cards.phrases import place_name
from bot.cogs.fire import actions
from bot.cogs.fire.seat import Pressed, Seat, seat_at
from bot.cogs.fire.steps import act, explaining_stale_buttons
from bot.interactions.context import Context
from bot.interactions.routes import Routes, chosen, filled_in, form, text_field
from bot.parsing.names import PLACE_WORDS
from bot.parsing.places import read_door, read_place, read_way
from bot.wording import Words, room_title
from bot.wording.text import plain
from rules.dice import seeded
from rules.fire import (
    OUTSIDE,
    Character,
    Moved,
    Outcome,
    beat_out,
    doors_of,
    jump_into_water,
    require_conscious,
    safest_of,
    squares_called,
    stop_bucket_line,
    swing_door,
)
from rules.refusal import Refusal

routes = Routes()

_IN_A_MENU = 25
_NOBODY = 0

Options = list[tuple[str, str]]


@routes.on("move", "private")
async def move_button(context: Context, fire_id: str, version: str) -> None:
    await _offer(context, "move", Pressed(int(fire_id), int(version)))


@routes.on("douse", "private")
async def douse_button(context: Context, fire_id: str, version: str) -> None:
    await _offer(context, "douse", Pressed(int(fire_id), int(version)))


@routes.on("extinguish", "private")
async def extinguish_button(context: Context, fire_id: str, version: str) -> None:
    await _offer(context, "extinguish", Pressed(int(fire_id), int(version)))


@routes.on("who", "private")
async def character_chosen(context: Context, fire_id: str, version: str, verb: str, _page: str) -> None:
    await _offer(context, verb, Pressed(int(fire_id), int(version)), int(chosen(context)))


@routes.on("do")
async def action_chosen(context: Context, fire_id: str, version: str, who: str) -> None:
    async def action(seat: Seat) -> Outcome:
        return await _do(seat, await _actor(seat, int(who)), *chosen(context).split(":"))

    await act(context, action, pressed=Pressed(int(fire_id), int(version)))


@routes.on("square", "form")
async def square_button(context: Context, fire_id: str, version: str, who: str) -> None:
    field = text_field("to", context.user_words("menu.square_field"), hint="C4", required=True)
    await context.show_form(
        form(context.user_words("button.move"), route("walking", fire_id, version, who), field)
    )


@routes.on("walking")
async def square_form(context: Context, fire_id: str, version: str, who: str) -> None:
    async def action(seat: Seat) -> Outcome:
        way = read_way(filled_in(context)["to"], seat.scene)
        return await actions.move(seat, await seat.character(int(who)), way, None, open_doors=True)

    await act(context, action, pressed=Pressed(int(fire_id), int(version)))


async def _actor(seat: Seat, who: int) -> Character | None:
    if who == _NOBODY:
        seat.require_gm()
        return None
    return await seat.character(who)


async def _offer(context: Context, verb: str, pressed: Pressed, who: int | None = None) -> None:
    """The menu for a verb; before it, if the caller has several characters, the choice of one."""
    async with explaining_stale_buttons(context):
        seat, say = await seat_at(context, pressed=pressed), context.user_words
        seat.require_this_round(pressed)
        moment = pressed.fire_id, pressed.version
        candidates = await _candidates(seat, verb) if who is None else [await _actor(seat, who)]
        if len(candidates) > 1:
            names = [(str(it.id), it.name) if it else (str(_NOBODY), say("menu.nobody")) for it in candidates]
            pages = range(0, len(names), _IN_A_MENU)
            menus = [
                Menu(say("menu.who"), route("who", *moment, verb, at), names[at : at + _IN_A_MENU])
                for at in pages
            ]
            await context.send(Card(say("menu.who"), rows=menus))
            return
        (actor,) = candidates
        if actor and not seat.is_gm:
            require_conscious(actor)
        options, who = _OPTIONS[verb](seat, actor, say)[:_IN_A_MENU], actor.id if actor else _NOBODY
        if not options:
            raise Refusal("nothing-burns")
        name, at = (plain(actor.name), place_name(actor.at, say)) if actor else (say("the-gm"), "")
        by_square = [[Button(say("menu.square"), route("square", *moment, who))]] if verb == "move" else []
        menu = Menu(say(f"button.{verb}"), route("do", *moment, who), options)
        await context.send(Card(say(f"menu.{verb}", name=name, at=at), rows=[menu, *by_square]))


async def _candidates(seat: Seat, verb: str) -> list[Character | None]:
    runs_the_fire, own = seat.fire.gm_id == seat.context.user_id, await seat.own_characters()
    theirs = seat.scene.state.characters if seat.is_gm and (runs_the_fire or not own) else own
    living = [character for character in theirs if character.alive] or list(theirs[:1])
    if verb == "douse" and seat.is_gm and (runs_the_fire or not own):
        return [None, *living]
    if not living:
        raise Refusal("no-character")
    if verb == "extinguish":
        return [character for character in living if character.alight] or [living[0]]
    return [*living]


def _move_options(seat: Seat, mover: Character | None, say: Words) -> Options:
    assert mover is not None
    scene = seat.scene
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


def _douse_options(seat: Seat, by: Character | None, say: Words) -> Options:
    in_line = any(line.by == (by.id if by else None) for line in seat.scene.state.bucket_lines)
    ways = ["bucket", "gallon", "blanket", "stop" if in_line else "line"]
    alight = [it for it in seat.scene.state.characters if it.alight and it is not by]
    helping = [(f"beat:{it.id}", say("douse-by.beat", name=it.name)) for it in alight]
    return [(way, say(f"douse-by.{way}")) for way in ways if not seat.scene.state.out] + helping


def _extinguish_options(seat: Seat, character: Character | None, say: Words) -> Options:
    assert character is not None
    if not character.alight:
        raise Refusal("not-alight", name=character.name)
    options = [("extinguish:roll", say("how.roll"))]
    with suppress(Refusal):  # no way to the water
        _, rehearsal = jump_into_water(seat.scene, character.id, seeded())
        runs = [say("menu.feet_away", feet=event.feet) for event in rehearsal if isinstance(event, Moved)]
        options.append(("extinguish:water", " ".join([say("how.water"), *runs])))
    return options


_OPTIONS: dict[str, Callable[[Seat, Character | None, Words], Options]] = {
    "move": _move_options,
    "douse": _douse_options,
    "extinguish": _extinguish_options,
}


async def _do(seat: Seat, actor: Character | None, verb: str, what: str = "") -> Outcome:
    scene, who = seat.scene, actor.id if actor else None
    match verb:
        case "bucket" | "line":
            return actions.douse(seat, actor, "water", repeat=verb == "line" or None)
        case "gallon" | "blanket":
            return actions.douse(seat, actor, "water" if verb == "gallon" else "blanket", "1")
        case "beat":
            return beat_out(scene, seat.by_id(int(what)).id, seat.dice, helper=who, by_gm=seat.is_gm)
        case "stop":
            return stop_bucket_line(scene, who, seat.dice)
        case "door":
            return swing_door(scene, what, seat.dice, who=who, by_gm=seat.is_gm)
    assert actor is not None
    if verb == "extinguish":
        return actions.extinguish(seat, actor, what)
    other = seat.by_id(int(what)) if verb in ("carry", "meet") else None
    if verb == "room" and what in scene.building.room_of:
        place = safest_of(scene, scene.building.room_of[what].squares)
    else:
        place = read_place("outside" if verb == "carry" else other.name if other else what, scene)
    return await actions.move(seat, actor, [place], other if verb == "carry" else None, open_doors=True)

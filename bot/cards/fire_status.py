"""How a fire stands: its headline, its figures, its clocks."""

from bot.cards.card import some
from bot.cards.phrases import name_or_gm, place_name, room_name, short_whereabouts, write_dousing, write_wind
from bot.wording import Words
from bot.wording.text import signed
from rules.fire.model.building import NAMELESS_ROOMS, survey_of
from rules.fire.model.events import Measured
from rules.fire.model.grid import middle
from rules.fire.model.scene import FireFigures, State, fires_of
from rules.fire.model.size import Size, attack_bonus, challenge_rating
from rules.fire.queries.outlook import CollapseOutlook, collapse_outlook
from rules.fire.queries.stall import stall_of
from rules.fire.queries.views import SeenScene

_OTHER_FIRES_SHOWN = 3


def headline(state: State, say: Words) -> str:
    """A fire card's first line: the round, and the fire's size or why it has none."""
    round = str(state.round)
    if state.size:
        measured = Measured(state.round, len(state.largest), state.hp, state.max_hp, len(state.lesser_fires))
        return burning_headline(measured, state.size, say)
    if not state.lit:
        return say("headline.unlit", round=round)
    if state.out:
        someone_burns = any(character.alight for character in state.characters)
        return say("headline.alight" if someone_burns else "headline.out", round=round)
    return say("headline.objects", round=round, count=state.objects_alight)


def burning_headline(fire: Measured, size: Size, say: Words) -> str:
    """The round and the largest fire, ended by how many more there are."""
    largest = say(
        "headline.burning",
        round=str(fire.round),
        size=say(f"size.{size.name}"),
        count=fire.squares,
        hp=str(fire.hp),
        most=str(fire.max_hp),
    )
    return f"{largest} · {say('headline.others', count=fire.others)}" if fire.others else largest


def standing_lines(scene: SeenScene, say: Words) -> list[str]:
    """What is falling, where the fires are if there are several, why it stalls, and who keeps dousing it."""
    return [
        *_falling_line(scene, say),
        *_fires_line(scene, say),
        *_stall_line(scene, say),
        *_bucket_lines(scene.state, say),
    ]


def collapse_lines(scene: SeenScene, say: Words) -> list[str]:
    """How long the ceilings have."""
    outlook = collapse_outlook(scene)
    if outlook is None:
        return []
    counts_down_to_ceiling = outlook.stage == "beams" and outlook.rounds
    key = "collapse.on" if counts_down_to_ceiling else f"collapse.{outlook.stage}"
    return [say(key, rooms=_rooms(outlook, say, most=4), rounds=outlook.rounds or 0)]


def figures_of(scene: SeenScene, say: Words) -> str:
    """The largest fire's attacks, smoke and challenge rating, and the wind. Empty while no square burns."""
    state = scene.state
    size = state.size
    if size is None:
        return ""
    outlook = collapse_outlook(scene)
    figures = say(
        "figures",
        bonus=signed(attack_bonus(len(state.largest))),
        attacks=size.attacks,
        feet=str(size.heat_feet),
        cr=str(challenge_rating(size, bool(outlook and outlook.rooms))),
    )
    return f"{figures} · {say('figures.wind', wind=write_wind(state.wind, say))}" if state.wind else figures


def _falling_line(scene: SeenScene, say: Words) -> list[str]:
    """Warn of the rooms in which beams or the ceiling are falling, if there are any."""
    outlook = collapse_outlook(scene)
    if outlook is None or not outlook.rooms:
        return []
    # Those that someone is in come first, as only one is named.
    occupied = {
        scene.building.room_of.get(character.at) for character in scene.state.characters if character.alive
    }
    room, *others = sorted(outlook.rooms, key=lambda room: room not in occupied)
    name = short_whereabouts(room.squares[0], scene.building, say)
    return [say(f"figures.{outlook.stage}", rooms=f"{name} +{len(others)}" if others else name)]


def _fires_line(scene: SeenScene, say: Words) -> list[str]:
    """If there are several fires: where the largest is, and the place, size and hit points of the next few."""
    if not scene.state.lesser_fires:
        return []
    largest, *others = fires_of(scene)
    fires = [
        say(
            "figures.other",
            size=say(f"size.{fire.size.name}"),
            at=_name_of(fire, scene, say),
            count=len(fire.squares),
            hp=str(fire.hp),
            most=str(fire.max_hp),
        )
        for fire in others[:_OTHER_FIRES_SHOWN]
    ]
    if len(others) > _OTHER_FIRES_SHOWN:
        fires.append("…")
    return [say("figures.others", largest=_name_of(largest, scene, say), list="; ".join(fires))]


def _name_of(fire: FireFigures, scene: SeenScene, say: Words) -> str:
    """Name a fire by its building, which goes by its largest named room; or else by its middle square."""
    survey = survey_of(scene.building)
    at = middle(fire.squares)
    house = survey.house_of.get(at)
    named = [room for room in survey.rooms if room.name not in NAMELESS_ROOMS]
    rooms = [room for room in named if survey.house_of[room.squares[0]] is house]
    if not rooms:
        return place_name(at, say)
    return short_whereabouts(max(rooms, key=lambda room: len(room.squares)).squares[0], scene.building, say)


def _rooms(outlook: CollapseOutlook, say: Words, *, most: int) -> str:
    """List the rooms whose ceilings are in danger."""
    return some([room_name(room.name, room.squares[0], say) for room in outlook.rooms], most, say)


def _stall_line(scene: SeenScene, say: Words) -> list[str]:
    """Why the fire does not spread, and what the GM can do about it. No line while it spreads."""
    stall = stall_of(scene)
    if stall is None:
        return []
    remedy = say("stall.remedy_under" if stall.objects_only else "stall.remedy")
    if stall.fuel is None:
        return [f"{say('stall.no_floor')} {remedy}" if stall.objects_only else say("stall.no_fuel")]
    rounds_to_wait = round(1 / stall.chance) if stall.chance else 0
    why = say(
        "stall.slow" if rounds_to_wait else "stall.stuck",
        most=str(stall.most),
        hardness=str(stall.fuel.hardness),
        rounds=rounds_to_wait,
    )
    return [f"{why} {remedy}"]


def _bucket_lines(state: State, say: Words) -> list[str]:
    """Who douses the fire every round, and with what. No line if nobody does."""
    names: dict[int | None, str] = {character.id: character.name for character in state.characters}
    dousers = []
    for bucket_line in state.bucket_lines:
        who = name_or_gm(names.get(bucket_line.by, ""), say)
        dousers.append(f"{who} ({write_dousing(bucket_line.agent, bucket_line.count, say)})")
    return [say("bucket-lines", list=some(dousers, most=3, say=say))] if dousers else []

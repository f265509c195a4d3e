"""How a fire stands: its headline, its figures, its clocks."""

from bot.cards.card import some
from bot.cards.phrases import place_name, room_name, write_wind
from bot.wording import Words
from bot.wording.text import plain, signed
from rules.fire import (
    CollapseOutlook,
    Scene,
    State,
    attack_bonus,
    challenge_rating,
    collapse_outlook,
    fires_of,
    middle,
    stall_of,
)

_OTHERS_SHOWN = 3


def headline(state: State, say: Words) -> str:
    """A fire card's first line: the round, and the fire's size or why it has none."""
    round = str(state.round)
    if state.size:
        size, count = say(f"size.{state.size.name}"), len(state.largest)
        largest = say(
            "headline.burning", round=round, size=size, count=count, hp=str(state.hp), most=str(state.max_hp)
        )
        return counting_others(largest, len(state.lesser_fires), say)
    if not state.lit:
        return say("headline.unlit")
    if state.out:
        return say("headline.out" if state.over else "headline.alight", round=round)
    return say("headline.objects", round=round, count=state.objects_alight)


def counting_others(headline: str, others: int, say: Words) -> str:
    """The largest fire's headline, ended by how many more there are."""
    return f"{headline} · {say('headline.others', count=others)}" if others else headline


def standing_lines(scene: Scene, say: Words) -> list[str]:
    """The fire's figures and what falls, why it stalls, and who keeps dousing it."""
    return [
        *_figures(scene, say),
        *_others(scene, say),
        *_stall(scene, say),
        *_bucket_lines(scene.state, say),
    ]


def collapse_lines(scene: Scene, say: Words) -> list[str]:
    """How long the ceilings have."""
    outlook = collapse_outlook(scene)
    if outlook is None:
        return []
    key = "on" if outlook.stage == "beams" and outlook.rounds else outlook.stage
    return [say(f"collapse.{key}", rooms=_rooms(outlook, 4, say), rounds=outlook.rounds or 0)]


def _figures(scene: Scene, say: Words) -> list[str]:
    state, size = scene.state, scene.state.size
    if size is None:
        return []
    outlook = collapse_outlook(scene)
    figures = say(
        "figures",
        bonus=signed(attack_bonus(len(state.largest))),
        attacks=size.attacks,
        feet=str(size.heat_feet),
        cr=str(challenge_rating(size, bool(outlook and outlook.rooms))),
    )
    if outlook and outlook.rooms:
        figures += " · " + say(f"figures.{outlook.stage}", rooms=_rooms(outlook, 2, say))
    if state.wind:
        figures += " · " + say("figures.wind", wind=write_wind(state.wind, say))
    return [figures]


def _others(scene: Scene, say: Words) -> list[str]:
    if not scene.state.lesser_fires:
        return []
    fires = [
        say(
            "figures.other",
            size=say(f"size.{fire.size.name}"),
            at=place_name(middle(fire.squares), say),
            count=len(fire.squares),
            hp=str(fire.hp),
            most=str(fire.max_hp),
        )
        for fire in fires_of(scene)[1 : 1 + _OTHERS_SHOWN]
    ]
    more = ["…"] * (len(scene.state.lesser_fires) > _OTHERS_SHOWN)
    return [say("figures.others", list="; ".join(fires + more))]


def _rooms(outlook: CollapseOutlook, most: int, say: Words) -> str:
    return some([room_name(room.name, room.squares[0], say) for room in outlook.rooms], most, say)


def _stall(scene: Scene, say: Words) -> list[str]:
    stall = stall_of(scene)
    if stall is None:
        return []
    remedy = say("stall.remedy_under" if stall.objects_only else "stall.remedy")
    if stall.fuel is None:
        return [f"{say('stall.no_floor')} {remedy}" if stall.objects_only else say("stall.no_fuel")]
    odds = round(1 / stall.chance) if stall.chance else 0
    why = say(
        "stall.slow" if odds else "stall.stuck",
        most=str(stall.most),
        hardness=str(stall.fuel.hardness),
        rounds=odds,
    )
    return [f"{why} {remedy}"]


def _bucket_lines(state: State, say: Words) -> list[str]:
    names = {character.id: plain(character.name) for character in state.characters}
    lines = [
        f"{names.get(line.by or 0) or say('the-gm')} ({say(f'dousing.{line.agent}', count=line.count)})"
        for line in state.bucket_lines
    ]
    return [say("bucket-lines", list=some(lines, 3, say))] if lines else []

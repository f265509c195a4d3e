"""How a fire stands: its headline, its figures, its clocks."""

from bot.cards.card import some
from bot.cards.phrases import name_or_gm, place_name, room_name, write_dousing, write_wind
from bot.wording import Words
from bot.wording.text import signed
from rules.fire.model.grid import middle
from rules.fire.model.scene import State, fires_of
from rules.fire.model.size import attack_bonus, challenge_rating
from rules.fire.queries.outlook import CollapseOutlook, collapse_outlook
from rules.fire.queries.stall import stall_of
from rules.fire.queries.views import SeenScene

_OTHER_FIRES_SHOWN = 3


def headline(state: State, say: Words) -> str:
    """A fire card's first line: the round, and the fire's size or why it has none."""
    round = str(state.round)
    if state.size:
        largest = say(
            "headline.burning",
            round=round,
            size=say(f"size.{state.size.name}"),
            count=len(state.largest),
            hp=str(state.hp),
            most=str(state.max_hp),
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


def standing_lines(scene: SeenScene, say: Words) -> list[str]:
    """The fire's figures and what falls, why it stalls, and who keeps dousing it."""
    return [
        *_figures_line(scene, say),
        *_other_fires_line(scene, say),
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


def _figures_line(scene: SeenScene, say: Words) -> list[str]:
    """The largest fire's attacks, heat and challenge rating, with what is falling and the wind."""
    state = scene.state
    size = state.size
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
        figures += " · " + say(f"figures.{outlook.stage}", rooms=_rooms(outlook, say, most=2))
    if state.wind:
        figures += " · " + say("figures.wind", wind=write_wind(state.wind, say))
    return [figures]


def _other_fires_line(scene: SeenScene, say: Words) -> list[str]:
    """The size, place and hit points of the next largest fires, if there are several."""
    if not scene.state.lesser_fires:
        return []
    _largest, *others = fires_of(scene)
    fires = [
        say(
            "figures.other",
            size=say(f"size.{fire.size.name}"),
            at=place_name(middle(fire.squares), say),
            count=len(fire.squares),
            hp=str(fire.hp),
            most=str(fire.max_hp),
        )
        for fire in others[:_OTHER_FIRES_SHOWN]
    ]
    if len(others) > _OTHER_FIRES_SHOWN:
        fires.append("…")
    return [say("figures.others", list="; ".join(fires))]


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

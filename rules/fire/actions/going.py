"""The moves that are offered: everywhere worth going, and everyone worth carrying out."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.fire.actions.moving import Move
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.actions.waking import Wake, will_run
from rules.fire.engine.closing import is_in_danger
from rules.fire.model.building import NAMELESS_ROOMS, Room
from rules.fire.model.character import Character
from rules.fire.model.destinations import Beside, Place, RoomOf, Spot, Storey, Waterside
from rules.fire.model.grid import OUTSIDE, Square, middle, storey_of
from rules.fire.queries.places import floor_of

# So that a crowd or a park leaves room for the rest of the offers.
_MOST_CARRIED = 4
_MOST_MET = 4
_MOST_PATCHES = 4


def offers(situation: Situation) -> Iterator[Offer]:
    """Going to safety, to people and to rooms. Someone choking can only stumble towards safety."""
    for offering in (
        to_safety,
        carrying_out,
        to_unsearched_rooms,
        _to_other_places,
        to_others,
        inside_or_to_water,
    ):
        yield from offering(situation)


def offer_to(situation: Situation, place: Place, urgency: Urgency) -> Offer:
    """The offer of a walk to a place, with the words for that place."""
    facts: dict[str, str | int] = {}
    subject: str | int = ""
    match place:
        case RoomOf(square):
            subject = square
            room = situation.scene.building.room_of.get(square)
            if room is None or room.name in NAMELESS_ROOMS:
                label = "go.room_at"
                facts = {"square": square}
            else:
                label = "go.room"
                facts = _facts_of_place(situation, room.name, square)
        case Storey(number):
            subject = number
            goes_up = number > storey_of(situation.character.at)
            label = "go.up" if goes_up else "go.down"
            if number not in ((1,) if goes_up else (0, 1)):  # near the ground, the direction says enough
                label += "_to"
            facts = {"storey": number}
        case Beside(who):
            subject = who
            label = "go.meet"
            facts = {"name": situation.scene.character(who).name}
        case Spot(square):
            if name := situation.scene.building.patch_at(square):
                subject = square
                label = "go.room"
                facts = _facts_of_place(situation, name, square)
            else:
                label = "go.spot"
                facts = {"square": square}
        case Waterside():
            label = "go.waterside"
        case word:
            label = f"go.{word}"
    explores = isinstance(place, RoomOf | Storey | Beside | Spot)
    move = Move(place, watchful=explores)
    return Offer(action=move, verb="move", urgency=urgency, label=label, facts=facts, subject=subject)


def _facts_of_place(situation: Situation, name: str, square: Square) -> dict[str, str | int]:
    """What the words for a named place need: its name, and a square of it if it is on another storey."""
    on_this_storey = storey_of(square) == storey_of(situation.character.at)
    return {"room": name, "at": "" if on_this_storey else square}


def offer_to_carry(other: Character, urgency: Urgency, label: str = "go.carry") -> Offer:
    """The offer to fetch someone, and take them outside."""
    move = Move("outside", carry=other.id)
    return Offer(
        action=move, verb="move", urgency=urgency, label=label, facts={"name": other.name}, subject=other.id
    )


def worth_carrying(situation: Situation) -> list[Character]:
    """The few living who most need to be carried: they are not safe, and nobody holds them yet."""
    free = [
        other
        for other in situation.others_within_walk
        if other.alive and not other.carried_by and other.id not in situation.safe
        if other.role == "bystander" or (other.role == "player" and not other.can_act)
    ]
    by_need = sorted(
        situation.nearest_first(free), key=lambda other: (other.conscious, not other.alight, other.can_act)
    )
    return by_need[:_MOST_CARRIED]


def is_badly_hurt(character: Character) -> bool:
    """Whether half of their hit points are gone, counting nonlethal damage."""
    return 2 * (character.hp - character.nonlethal) <= character.sheet.hp


def should_retreat(situation: Situation) -> bool:
    """Whether the character is choking, or is badly hurt and still in danger."""
    character = situation.character
    return situation.stumbles or (is_badly_hurt(character) and is_in_danger(situation.work, character))


def to_safety(situation: Situation) -> Iterator[Offer]:
    """Going outside, with anyone who is held; and to clear air, for someone who is cut off or choking."""
    if not situation.can_move:
        return
    character = situation.character
    in_danger = is_in_danger(situation.work, character)
    urgency = Urgency.GET_CLEAR
    if should_retreat(situation):
        urgency = Urgency.RETREAT
    elif character.id in situation.safe:
        urgency = Urgency.ANYWHERE_ELSE

    way_out = offer_to(situation, "outside", urgency)
    if situation.load and situation.load.alive and not situation.stumbles:
        way_out = offer_to_carry(situation.load, Urgency.CARRY_ON, "to-rescue.carry_on")
    out = situation.weighed(way_out)
    air = situation.weighed(offer_to(situation, "inside", urgency)) if in_danger else None
    if out is None or air is None or out.prospect.flames or out.prospect.flames_later:
        yield from filter(None, [out, air])
    elif not situation.stumbles:
        yield from (out, replace(air, urgency=Urgency.ANYWHERE_ELSE))
    elif air.prospect.feet_in_all < out.prospect.feet_in_all:  # at a square a round, the nearer matters
        yield from (air, out)
    else:
        yield out


def carrying_out(situation: Situation) -> Iterator[Offer]:
    """Carrying outside those who most need it, unlikely with full arms; and the nearest fallen foes and bodies."""
    if not situation.can_walk:
        return
    for other in worth_carrying(situation):
        if situation.load or (other.can_act and (other.flees or other.role == "player")):
            urgency = Urgency.CARRY_WHO_CAN_WALK
        else:
            urgency = Urgency.CARRY_AT_HAND if situation.is_at_hand(other) else Urgency.CARRY
        yield offer_to_carry(other, urgency)
    in_danger = [other for other in situation.others_within_walk if other.id not in situation.safe]
    fallen_foes = [
        other
        for other in in_danger
        if other.role == "foe" and other.alive and not other.conscious and not other.carried_by
    ]
    for foe in situation.nearest_first(fallen_foes)[:_MOST_CARRIED]:
        yield offer_to_carry(foe, Urgency.HELP_FOE)
    dead = [other for other in in_danger if not other.alive and other.role != "foe"]
    for body in situation.nearest_first(dead)[:_MOST_CARRIED]:
        yield offer_to_carry(body, Urgency.CARRY_BODY, "go.carry_body")


def to_unsearched_rooms(situation: Situation) -> Iterator[Offer]:
    """Going to the rooms in which someone may yet be found."""
    if situation.can_walk:
        rooms = [room for room in situation.other_rooms if _is_to_be_searched(situation, room)]
        yield from _to_rooms(situation, rooms, Urgency.UNSEARCHED_ROOM)


def _to_other_places(situation: Situation) -> Iterator[Offer]:
    """Going to the rest of the rooms, to named ground, and to other storeys."""
    if situation.can_walk:
        rooms = situation.other_rooms
        not_to_search = [room for room in rooms if not _is_to_be_searched(situation, room)]
        yield from _to_rooms(situation, not_to_search, Urgency.ROOM)
        yield from _to_patches(situation)
        yield from _by_stairs(situation, rooms)


def is_outside_the_only_room_to_search(situation: Situation) -> bool:
    """Whether the map has one room, which is not offered by name, and the character has yet to go in and search it."""
    building = situation.scene.building
    if len(building.rooms) != 1 or situation.character.at in building.room_of:
        return False
    return _is_to_be_searched(situation, building.rooms[0])


def _is_to_be_searched(situation: Situation, room: Room) -> bool:
    state = situation.scene.state
    return room.squares[0] not in state.searched and not situation.load and state.may_hide_people


def _to_rooms(situation: Situation, rooms: list[Room], urgency: Urgency) -> Iterator[Offer]:
    """Going to each of these rooms: the safe ways first, then rooms that nobody else is seeing to, and the nearest."""
    friends = [other for other in situation.others if other.role == "player" and not other.helpless]
    seen_to = {other.at for other in friends}
    journeys = [other.journey.to for other in friends if other.journey]
    seen_to |= {place.square for place in journeys if isinstance(place, RoomOf)}

    ranked = []
    for room in rooms:
        if offer := situation.weighed(offer_to(situation, RoomOf(room.squares[0]), urgency)):
            way = offer.prospect
            taken = urgency == Urgency.UNSEARCHED_ROOM and not seen_to.isdisjoint(room.squares)
            ranked.append(((way.is_risky, taken, way.rounds, way.feet), offer))
    ranked.sort(key=lambda rank_and_offer: rank_and_offer[0])
    yield from (offer for _, offer in ranked)


def _to_patches(situation: Situation) -> Iterator[Offer]:
    """Going to the middle of each other patch of ground that the GM has named."""
    for patch in situation.scene.building.patches[:_MOST_PATCHES]:
        walkable = [square for square in patch.squares if square in situation.walkable]
        if walkable and situation.character.at not in patch.squares:
            yield offer_to(situation, Spot(middle(walkable)), Urgency.ROOM)


def _by_stairs(situation: Situation, rooms: list[Room]) -> Iterator[Offer]:
    """Going one storey down, or up, unless one of the `rooms` that are offered is there."""
    building = situation.scene.building
    here = storey_of(situation.character.at)
    without_rooms = set(building.storeys) - {storey_of(room.squares[0]) for room in rooms}
    for storey in here - 1, here + 1:
        if storey in without_rooms and not situation.walkable.isdisjoint(floor_of(building, storey)):
            yield offer_to(situation, Storey(storey), Urgency.STAIRS)


def to_others(situation: Situation) -> Iterator[Offer]:
    """Going to friends who are not safe, and to sleepers who are too far off to be woken this round."""
    if not situation.can_walk:
        return
    touch = situation.work.layout.within_touch
    apart = [
        other
        for other in situation.others_within_walk
        if other.alive and other.id not in situation.safe and situation.character.at not in touch(other.at)
        if other.role == "player" or will_run(other)
    ]
    for other in apart[:_MOST_MET]:
        if not will_run(other):
            yield offer_to(situation, Beside(other.id), Urgency.MEET)
        elif not situation.can_walk_and_do(Wake(other.id)):
            yield offer_to(situation, Beside(other.id), Urgency.WAKE_RUNNER)


def inside_or_to_water(situation: Situation) -> Iterator[Offer]:
    """Coming in, if no room is offered; and going into water, for someone in hot metal."""
    if not situation.can_walk:
        return
    character = situation.character
    has_cause = character.at == OUTSIDE or is_outside_the_only_room_to_search(situation)
    if has_cause and not situation.other_rooms:
        yield offer_to(situation, "inside", Urgency.GET_CLEAR)
    if character.has_hot_metal and not character.alight:
        yield offer_to(situation, "water", Urgency.COOL_METAL)

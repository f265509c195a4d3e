"""`/character join`, and the Join form."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.games.fire.access import FireAccess
from bot.games.fire.requests import Order
from bot.parsing.names import check_character_name
from bot.parsing.places import read_place
from bot.parsing.text import read_name, within
from rules.fire.actions.joining import Join, TakeOver, free_ids, free_names
from rules.fire.model.character import MOST_CHARACTERS, PLAIN_WEAPON, Sheet
from rules.fire.queries.places import place_for_others, place_for_players
from rules.names import bearers_of


def read_join(
    access: FireAccess, *, name: str, sheet: Sheet, at: str | None, bystander_if_gms: bool
) -> Order:
    """Read one newcomer. The name of a character who has no player takes them over, as they stand.

    With `bystander_if_gms`, whoever the fire's own GM brings in is no player's character.
    """
    if namesakes := bearers_of(name, access.unplayed, lambda character: character.name):
        who = namesakes[0].id
        return Order(TakeOver(who), takes_over=who)
    check_character_name(name, access.scene)
    who = next(_new_ids(access, hidden=False))
    bystander = bystander_if_gms and access.user_id == access.fire.gm_id
    usual_place = place_for_others if bystander else place_for_players
    place = read_place(at, access.scene) if at else usual_place(access.scene)
    join = Join(names={who: name}, sheet=sheet, place=place, bystander=bystander)
    return Order(join, sheet_of=who)


def read_gms_people(
    access: FireAccess,
    *,
    name: str,
    sheet: Sheet,
    at: str | None,
    count: int,
    asleep: bool,
    hidden: bool,
    flees: bool,
    foe: bool = False,
) -> Order:
    """Read the GM's bystanders or foes. Several are numbered, going on from any who bear that name already."""
    access.require_gm()
    scene = access.scene
    within(count, "count", 1, MOST_CHARACTERS)
    place = read_place(at, scene) if at else place_for_others(scene)
    # Those in plain sight skip no hidden one's number, or the gap would tell of them.
    others = scene.state.characters if hidden else scene.state.known
    names = [read_name(numbered) for numbered in free_names(others, name, count)] if count > 1 else [name]
    for each in names:
        check_character_name(each, scene)
    join = Join(
        names=dict(zip(_new_ids(access, hidden=hidden), names, strict=False)),
        sheet=replace(sheet, attack=PLAIN_WEAPON) if foe and not sheet.is_armed else sheet,
        place=place,
        bystander=not foe,
        orders="attack" if foe else None,
        asleep=asleep,
        hidden=hidden,
        flees=flees,
    )
    return Order(join)


def _new_ids(access: FireAccess, *, hidden: bool) -> Iterator[int]:
    """Ids that nobody in this fire has had. A resumed fire's story may tell of people who left before its export."""
    fire = access.stored
    return free_ids({*fire.players, *fire.summary.people, *fire.summary.unseen}, fire.seed, hidden=hidden)

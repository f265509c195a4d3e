"""What a shot leaves behind besides wounds: the range that rosters remember, and the buttons of its card."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.rosters.finding import LONGEST_LIST
from bot.games.rosters.lineup import Lineup
from bot.games.rosters.sides import Stance
from bot.parsing.text import tidy
from bot.store.records import LastShot, SavedRoster, ShotButtons
from rules.shooting.casualties import Wound
from rules.shooting.group import enemies, is_allies_alone


def remembering(stance: Stance, distance: str | None) -> Lineup:
    """The lineup with the shot noted in its rosters: the `distance`, unless that is None.

    Enemies who shoot from outside the group note it too, with whom they shot at, so that one range serves both ways.
    """
    lineup = stance.lineup

    def noted(saved: SavedRoster, at: str = "") -> SavedRoster:
        last = saved.last_shot
        kept_distance = last.distance if distance is None else tidy(distance)
        rearmed = last.rearmed and not stance.shooters.enemies
        return replace(saved, last_shot=LastShot(kept_distance, at or last.at, rearmed))

    shot_at = [name for name in (lineup.root, *lineup.includes) if name]
    changed = [noted(lineup.rosters[name]) for name in shot_at]
    if stance.apart and stance.shooters.enemies:
        theirs = [saved for saved in stance.apart.rosters.values() if saved.name not in shot_at]
        changed += [noted(saved, at=_button_name(lineup)) for saved in theirs]
    return lineup.with_changed(changed)


def buttons_after(stance: Stance, wounds: Sequence[Wound]) -> ShotButtons:
    """The rosters that the buttons of a shot's card are to stand for."""
    lineup = stance.lineup
    name = _button_name(lineup)
    if stance.apart and stance.shooters.enemies:  # the next shot is likely to be back at them
        shoot = they_shoot = _button_name(stance.apart)
    else:
        as_typed = lineup.turned().group if stance.shooters.enemies else lineup.group
        shoot = "" if is_allies_alone(as_typed) else name
        they_shoot = name if enemies(as_typed) or is_allies_alone(as_typed) else ""
    # Undo finds the shot through any one roster that it wounded.
    undo = ""
    if name and any(wound.fighter.member in lineup.group for wound in wounds):
        undo = name
    elif wounds:
        undo = lineup.keeper_of(wounds[0].fighter.member).name
    return ShotButtons(shoot=shoot, they_shoot=they_shoot, damage=name, undo=undo)


def _button_name(lineup: Lineup) -> str:
    """What a button can know a lineup by. It is empty if the lineup has fighters who are not saved, or a long name."""
    return lineup.name if lineup.is_saved and len(lineup.name) <= LONGEST_LIST else ""

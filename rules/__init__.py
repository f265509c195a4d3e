"""Strayfire's two house rules, as pure functions over immutable values.

The names in `__all__` are the public interface, and keep working from release to release.
The modules beneath are the bot's own, and may be rearranged.
"""

from rules.dice import Dice, DiceExpression, RandomDice, Roll, seeded
from rules.fire.actions.lighting import light
from rules.fire.model import events
from rules.fire.model.building import Building, plain_room
from rules.fire.model.events import Event
from rules.fire.model.scene import Scene, State
from rules.fire.model.targets import Target
from rules.fire.rounds import play_round
from rules.refusal import Refusal
from rules.shooting.group import Fighter, Member, crowd
from rules.shooting.odds import Odds, odds
from rules.shooting.shot import Check, Shot, ShotResult, shoot, stray_band

__all__ = [
    "Building",
    "Check",
    "Dice",
    "DiceExpression",
    "Event",
    "Fighter",
    "Member",
    "Odds",
    "RandomDice",
    "Refusal",
    "Roll",
    "Scene",
    "Shot",
    "ShotResult",
    "State",
    "Target",
    "crowd",
    "events",
    "light",
    "odds",
    "plain_room",
    "play_round",
    "seeded",
    "shoot",
    "stray_band",
]

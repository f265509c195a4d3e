"""Strayfire's two house rules, as pure functions over immutable values.

The names in `__all__` are the public interface, and keep working from release to release.
The modules beneath are the bot's own, and may be rearranged.
"""

from rules.dice import Dice, DiceExpression, RandomDice, Roll, seeded
from rules.fire import Building, Event, State, Target, events
from rules.fire.actions.editing import light
from rules.fire.engine.round import play_round
from rules.fire.model.building import plain_room
from rules.fire.model.scene import Scene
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

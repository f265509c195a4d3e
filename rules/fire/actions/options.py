"""The GM's settings for one fire."""

from typing import Literal

from rules.fire.actions.action import Ruling
from rules.fire.actions.actor import Actor
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.scene import Pace, Scene, WaterSupply
from rules.fire.model.wind import Wind
from rules.refusal import Refusal


class SetOptions(Ruling, frozen=True, kw_only=True):
    """Change how the table takes its turns, what it plays out, or the wind. What is not given stays."""

    tag = "SetOptions"

    pace: Pace | None = None
    strict: bool | None = None
    bleeding: bool | None = None
    water: WaterSupply | None = None
    wind: Wind | Literal["none"] | None = None

    def check(self, scene: Scene, actor: Actor) -> None:
        if self == SetOptions():
            raise Refusal("nothing-to-set")

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if self.wind is not None:
            work.wind = None if self.wind == "none" else self.wind
            work.tell(ev.WindSet(work.round, work.wind))
        if self.pace is not None:
            work.pace = self.pace
            work.tell(ev.OptionSet(work.round, "pace", self.pace))
        if self.strict is not None:
            work.strict = self.strict
            work.tell(ev.OptionSet(work.round, "strict", "true" if self.strict else "false"))
        if self.bleeding is not None:
            work.bleeding = self.bleeding
            work.tell(ev.OptionSet(work.round, "bleeding", "true" if self.bleeding else "false"))
        if self.water is not None:
            work.water = self.water
            work.tell(ev.OptionSet(work.round, "water", self.water))

"""What happened, as dice and numbers. Cards, the log and the recap are all drawn from these.

Events are stored, so a tag or a field is never renamed, and a new field has a default.

An event knows a person by id, since a hidden guest's name changes when they are found. Beside each id, such as
`who_id`, stands the name that they then had, such as `who`. The id 0, with no name, is the GM's own hand, or nobody.
"""

from typing import Literal

from msgspec import Struct

from rules.criticals import Critical
from rules.dice import Roll
from rules.fire.model.building import BarrierKind
from rules.fire.model.character import NOBODY, Character, Health, Orders, Sheet, at_zero_of
from rules.fire.model.grid import Edge, Square
from rules.fire.model.materials import Material, ObjectKind
from rules.fire.model.scene import Agent
from rules.fire.model.size import SizeName
from rules.fire.model.wind import Wind
from rules.shooting.shot import Course
from rules.systems import System

Cause = Literal[
    "fire", "burning", "hot_air", "hot_metal", "severe_heat", "extreme_heat", "smoke", "beam", "ceiling", "gm",
    "fall", "blast", "cold", "hail", "flask", "arrow", "arrow_flame", "bleeding", "blow",
]  # fmt: skip
Peril = Literal[
    "catching",
    "burning",
    "rolling",
    "helped",
    "gear",
    "smoke",
    "severe_heat",
    "extreme_heat",
    "ceiling",
    "blast",
]
Condition = Health | Literal["alight", "put_out", "choking", "heatstroke", "awake", "stable"]
Remark = Literal[
    "second_action",
    "out_of_reach",
    "long_move",
    "stumbled",
    "helping",
    "line_started",
    "line_stopped",
    "fell_short",
    "could_not_act",
    "line_out_of_reach",
    "set_down",
    "stands_by",
    "called_back",
    "bucket_filled",
    "line_dry",
    "metal_cooled",
    "taken_over",
]


# The fields that hold a person's name, each with the field that holds their id.
PEOPLE_FIELDS = {"who": "who_id", "whom": "whom_id", "by": "by_id", "carried_by": "carried_by_id"}


def _snake_case(name: str) -> str:
    """The tag of a class: `burnt_out` for `BurntOut`."""
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class _Event(Struct, frozen=True, tag=_snake_case, tag_field="event"):
    round: int


class Lit(_Event, frozen=True):
    """The GM lit squares; each brought its Hit Die."""

    squares: tuple[Square, ...]
    hit_dice: tuple[int, ...]


class Scorched(_Event, frozen=True):
    """A round's sum for one square or barrier: the d6s, what each came to, and what hardness let through."""

    at: Square | Edge
    dice: tuple[int, ...]
    shares: tuple[int, ...]
    hardness: int
    damage: int
    hp: int


class Caught(_Event, frozen=True):
    """A square caught fire, and brought the fire a Hit Die."""

    at: Square
    hit_die: int


class BurntOut(_Event, frozen=True):
    """`at_once` if it caught and burnt out in the one round."""

    at: Square
    at_once: bool = False


class GaveWay(_Event, frozen=True):
    """At 0 hp; or else `beside` is the square next to it that burnt out."""

    at: Edge
    barrier: BarrierKind
    beside: Square = ""


class PutOut(_Event, frozen=True):
    """These squares no longer burn. They keep their damage."""

    squares: tuple[Square, ...]


class ObjectDamaged(_Event, frozen=True):
    """By the fire's attack if `hit`, else by its own flames."""

    at: Square
    object: ObjectKind
    hit: bool
    die: int
    damage: int
    hp: int


class ObjectCaught(_Event, frozen=True):
    """An object caught fire."""

    at: Square
    object: ObjectKind


class ObjectPutOut(_Event, frozen=True):
    """A burning object was put out."""

    at: Square
    object: ObjectKind


class Resized(_Event, frozen=True):
    """The largest fire changed size."""

    size: SizeName
    grew: bool


class WentOut(_Event, frozen=True):
    """No square or object burns any more."""


class Measured(_Event, frozen=True, omit_defaults=True):
    """The largest fire as it stood when a round or an action was over, and the `others` taken together."""

    squares: int
    hp: int
    max_hp: int
    others: int = 0
    other_squares: int = 0
    other_hp: int = 0

    @property
    def all_squares(self) -> int:
        return self.squares + self.other_squares


class BrokeOut(_Event, frozen=True):
    """A fire of its own began, while another burned."""

    at: Square


class Merged(_Event, frozen=True):
    """Fires became one, and so many are `left`."""

    left: int


class Holed(_Event, frozen=True):
    """These floors are now holes, and what stood on them is lost. Their `embers` light those squares below."""

    squares: tuple[Square, ...]
    embers: tuple[Square, ...] = ()


class Spark(_Event, frozen=True):
    """It rose from `start` and came down `at` a square, or off the map. If it `glows`, it lies there as a torch."""

    start: Square
    at: Square
    glows: bool


class WindSet(_Event, frozen=True):
    """The GM set the wind, or stilled it."""

    wind: Wind | None


class Blasted(_Event, frozen=True):
    """A spell or flask, aimed `at` a square, filled these `squares`. Everyone there takes the one `roll`.

    `by` is empty for the GM. A flask that may fail has its `fuse_die`, and no roll unless it is `lit`.
    """

    by: str
    kind: str
    at: Square
    squares: tuple[Square, ...]
    roll: Roll | None
    bludgeoning: Roll | None = None
    fuse_die: int | None = None
    lit: bool = True
    by_id: int = NOBODY


class Seared(_Event, frozen=True):
    """A blast's own roll for one square or barrier, and the `damage` that it came to."""

    at: Square | Edge
    roll: Roll
    halved: bool
    hardness: int
    damage: int
    hp: int


class Chilled(_Event, frozen=True):
    """A blast of cold harmed the fire that burns `at` a square."""

    at: Square
    damage: int


class Loosed(_Event, frozen=True):
    """A volley at `whom`, who stands `at` a square, `feet` away; with no `feet`, at the squares round that one."""

    by: str
    at: Square
    shots: int
    flaming: bool
    feet: int | None
    bonus: int
    by_id: int = NOBODY
    whom: str = ""  # earlier releases did not say
    whom_id: int = NOBODY


class Landed(_Event, frozen=True):
    """Something thrown, shot or spilt came down. Unless it `lies` there, it is lost."""

    at: Square
    object: ObjectKind
    lies: bool


class OilBurned(_Event, frozen=True):
    """Spilt oil has so many rounds `left` to burn."""

    at: Square
    left: int


class CeilingRolled(_Event, frozen=True):
    """`at` is a square of the room."""

    at: Square
    room: str
    percent_die: int
    fell: bool


class Doused(_Event, frozen=True):
    """`roll` is missing when there was nothing to roll: quench, or a burning object."""

    who: str
    agent: Agent
    count: int
    at: Square
    roll: Roll | None
    damage: int
    who_id: int = NOBODY


class DoorMoved(_Event, frozen=True):
    """A door or a window was opened or shut."""

    who: str
    at: Edge
    barrier: BarrierKind
    opened: bool
    who_id: int = NOBODY


class Edited(_Event, frozen=True):
    """The GM changed squares or edges `to` something else, giving any of the three figures."""

    places: tuple[Square | Edge, ...]
    to: str
    hp: int | None = None
    hardness: int | None = None
    flammable: bool | None = None


class Marked(_Event, frozen=True):
    """The GM gave `places` the name `room`, a `roof` or a `ceiling`, or said whether they are the `entrance`.

    `old_room` is the name that they all had before, if any.
    """

    places: tuple[Square, ...]
    old_room: str = ""
    room: str = ""
    roof: bool | None = None
    ceiling: Material | None = None
    entrance: bool | None = None


class DeadEnd(_Event, frozen=True):
    """The GM opened a thick wall `at` a square, and there is more wall `behind` it. Only the GM is told."""

    at: Square
    behind: Square


class OptionSet(_Event, frozen=True):
    """The GM set `pace` or `water` to one of its values, or `strict` or `bleeding` to "true" or "false"."""

    option: str
    value: str


class _Named(_Event, frozen=True):
    who: str


class Personal(_Named, frozen=True, kw_only=True):
    """Something that befell one character. `who_id` is given by keyword, so each kind's own fields follow `who`."""

    who_id: int = NOBODY


class Attacked(Personal, frozen=True):
    """`at` is the burning square that provoked it."""

    by: Literal["fire", "provoked", "beam"]
    die: int
    bonus: int
    ac: int
    smoke_die: int | None
    hit: bool
    at: Square = ""


class StoodInFire(Personal, frozen=True):
    """They ended their turn in flames, which is a hit."""

    at: Square


class BeamRolled(Personal, frozen=True):
    """The roll for whether a beam falls at them."""

    percent_die: int
    fell: bool


class Saved(Personal, frozen=True):
    """A saving throw, for themself or for an `item`. One rolled `by_hand` came from the table."""

    against: Peril
    die: int
    bonus: int
    dc: int
    passed: bool
    item: str = ""
    by_hand: bool = False


class Hurt(Personal, frozen=True):
    """The `damage` that they took, after halving and what was `resisted`. `sides` is 0 if rolled elsewhere."""

    cause: Cause
    dice: tuple[int, ...]
    sides: int
    halved: bool
    resisted: int
    damage: int
    lethal: bool


class Healed(Personal, frozen=True):
    """They were healed, from outside the fire."""

    amount: int


class Became(Personal, frozen=True):
    """They came into a new condition."""

    condition: Condition


class ItemBurned(Personal, frozen=True):
    """A piece of their gear took damage, and has `hp` left."""

    item: str
    damage: int
    hp: int


class Moved(Personal, frozen=True):
    """They went, or were carried, along a `route` that begins where they stood."""

    route: tuple[Square, ...]
    feet: int
    carried_by: str = ""
    carried_by_id: int = NOBODY


class Fell(Personal, frozen=True):
    """A deliberate jump has the bonus of its `check`, and its `die` unless it was into `water`."""

    start: Square
    at: Square
    feet: int
    check: int | None = None
    die: int | None = None
    passed: bool = False
    water: bool = False
    carried_by: str = ""
    carried_by_id: int = NOBODY


class Struck(Personal, frozen=True):
    """A blow at a barrier or a thick wall: what hardness let through, and the `hp` left. At 0 it is broken."""

    at: Square | Edge
    barrier: BarrierKind
    roll: Roll
    hardness: int
    damage: int
    hp: int


class ShotAt(Personal, frozen=True):
    """One arrow, told of whoever it came to. `die` and `aim` are the aimed roll, and `neighbours` the band's width.

    `check_die` is set against their descending `ac`; on target, it is the aimed die.
    """

    course: Course
    die: int | None
    aim: int
    neighbours: int
    check_die: int | None = None
    ac: int | None = None
    smoke_die: int | None = None
    damage: Roll | None = None
    hit: bool = False
    ascending_ac: int | None = None  # from which `ac` was converted
    other_die: int | None = None  # the aimed d20 that was not kept
    critical: Critical | None = None


class DeathSaved(Personal, frozen=True):
    """A death save, and how many they have now `made` and `failed`. Both are 0 again once they are safe."""

    die: int
    made: int
    failed: int


class Swung(Personal, frozen=True):
    """`who` strikes at `whom`. Only a hit has `damage`, and its wound follows."""

    whom: str
    die: int
    bonus: int
    ac: int
    smoke_die: int | None
    damage: Roll | None
    whom_id: int = NOBODY
    critical: Critical | None = None


class Ordered(Personal, frozen=True):
    """A foe has new `orders`: from the GM, unless they `lost_heart`."""

    orders: Orders
    lost_heart: bool = False


class Joined(Personal, frozen=True):
    """They came into the scene. The marks mean what a character's own do."""

    at: Square
    sheet: Sheet
    bystander: bool = False
    asleep: bool = False
    flees: bool = False
    orders: Orders | None = None

    def newcomer(self, system: System) -> Character:
        """The character as they come in, in a fire of this system."""
        return Character(
            self.who_id,
            self.who,
            self.at,
            self.sheet,
            hp=self.sheet.hp,
            gear=self.sheet.gear,
            bystander=self.bystander,
            asleep=self.asleep,
            flees=self.flees,
            orders=self.orders,
            at_zero=at_zero_of(system, self.orders),
        )


class Revised(Personal, frozen=True):
    """Their figures or their place were corrected. If they were `only_placed`, the sheet is as it was."""

    at: Square
    sheet: Sheet
    only_placed: bool = False


class Left(Personal, frozen=True):
    """They were taken out of the scene."""


class Finished(Personal, frozen=True):
    """They have nothing more to do this round."""


class Helped(Personal, frozen=True):
    """`who` tries to put out `whom`, whose save follows."""

    whom: str
    agent: Agent
    count: int
    whom_id: int = NOBODY


class Roused(Personal, frozen=True):
    """`who` shakes `whom` awake."""

    whom: str
    whom_id: int = NOBODY


class Searched(Personal, frozen=True):
    """They went through the `room` that begins `at` a square, and `found` so many. Each find follows."""

    room: str
    at: Square
    found: int


class Tended(Personal, frozen=True):
    """`who` gives `whom` first aid, with a `die` and its `bonus`; or else heals them by a `roll`."""

    whom: str
    die: int | None = None
    bonus: int = 0
    passed: bool = True
    roll: Roll | None = None
    whom_id: int = NOBODY


class Drenched(Personal, frozen=True):
    """`who` empties a bucket over the hot metal of `whom`, who may be themself."""

    whom: str
    whom_id: int = NOBODY


class Bled(Personal, frozen=True):
    """The roll for whether someone dying becomes stable. Unless they `stop`, their wound follows."""

    percent_die: int
    stop: bool


class Noted(Personal, frozen=True):
    """A remark for the table to judge."""

    remark: Remark


class Found(Personal, frozen=True):
    """A hidden one, as they then were. With no finder, they gave themself away."""

    by: str
    character: Character
    by_id: int = NOBODY


class Renamed(Personal, frozen=True):
    """A hidden one's new name. Another who had it, `swapped_id`, takes their old one."""

    to: str
    swapped_id: int = NOBODY


class Uncovered(_Event, frozen=True):
    """A secret area, of which `at` is a square, has come to light."""

    at: Square


class Unseen(_Event, frozen=True):
    """What befell a hidden one, or was done in a secret room. Nothing tells or counts it unless it is unwrapped."""

    secret: "OpenEvent"


Aid = Literal["found", "woken", "tended", "carried"]


class Aided(Struct, frozen=True):
    """The name of whoever did something for a person, and the round in which they first did."""

    by: str
    round: int


class Fortunes(Struct, omit_defaults=True):
    """What has befallen one person: their damage by cause, and the round in which they first met each grave condition.

    `rescuer` is the name of whoever last carried them, or else woke them. `aid` has who last did each thing for them.
    `got_out` is the round in which someone who was aided left the map, unless they have gone back.
    """

    name: str
    harm: dict[Cause, int] = {}
    nonlethal: dict[Cause, int] = {}
    fates: dict[Condition, int] = {}
    rescuer: str = ""
    aid: dict[Aid, Aided] = {}
    got_out: int | None = None


class Summary(Struct, omit_defaults=True):
    """A stretch of a fire in brief. It stands among the events because `Resumed` carries one.

    `people` has, by id, what befell each person in plain sight. `unseen` has what befell them while they were hidden.
    """

    origin: Square = ""
    sizes: list[Resized] = []
    ceilings: list[CeilingRolled] = []
    people: dict[int, Fortunes] = {}
    unseen: dict[int, Fortunes] = {}
    peak: int = 0  # the most squares that burned at once, in all the fires
    peak_round: int = 0
    caught: int = 0
    burnt_out: int = 0
    put_out: int = 0
    gave_way: int = 0
    gallons: int = 0
    peak_apart: int = 0  # the squares of the peak that were not the largest fire's
    broke_out: int = 0
    holes: int = 0
    sparks: int = 0

    @property
    def ever_caught(self) -> bool:
        """Whether any square has burned, as against a lamp that burnt out on the boards."""
        return bool(self.peak or self.caught)


class Resumed(_Event, frozen=True):
    """A scene was restored from an export, whose `summary` tells of the rounds before."""

    summary: Summary | None = None


# Every kind that can be put into words. Only a view of the events gives these: see `rules.fire.queries.views`.
OpenEvent = (
    Found | Renamed | Uncovered
    | Lit | Resumed | Scorched | Caught | BurntOut | GaveWay | PutOut
    | ObjectDamaged | ObjectCaught | ObjectPutOut
    | Resized | WentOut | Measured | CeilingRolled | Doused | DoorMoved | Edited | Marked | DeadEnd
    | Attacked | StoodInFire | BeamRolled | Saved | Hurt | Healed | Became | ItemBurned
    | Moved | Joined | Revised | Left | Noted | Roused | Finished | Helped | OptionSet
    | Blasted | Seared | Chilled | Loosed | Landed | OilBurned | ShotAt
    | BrokeOut | Merged | Holed | Spark | WindSet | Fell | Struck
    | Searched | Tended | Drenched | Bled | Swung | Ordered | DeathSaved
)  # fmt: skip
Event = OpenEvent | Unseen

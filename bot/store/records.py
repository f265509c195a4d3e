"""What goes into the store and comes out of it.

Nothing here loads the database's libraries, which the worker process has no use for.
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field

from bot.wording import Language
from rules.dice import Roll
from rules.fire.model.character import NOBODY
from rules.fire.model.events import Event, Summary
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene, State
from rules.fire.rounds import Halt
from rules.shooting.casualties import Roster, Wound
from rules.shooting.group import Fighter, Group
from rules.shooting.mustering import Succession, Thinning
from rules.shooting.references import Part, Reference
from rules.shooting.shot import Shot, ShotResult
from rules.systems import Bow, SystemName

Kind = Literal["shot", "roll", "roster", "start", "tick", "action", "undo", "gm", "end"]


# Why someone is pinged: the players for a new "round"; the GM when all are "ready", or play is "stuck".
PingKind = Literal["round", "ready", "stuck"]
# A round's "card", a ping, or the recap of a fire that has gone "out" or been "ended".
PostKind = Literal["card", PingKind, "out", "ended"]


class Note(Struct, frozen=True):
    """Something guessed or left out, for the GM to check. A `secret` one is shown to the GM alone."""

    key: str
    facts: dict[str, str | int] = {}
    secret: bool = False


class Round(Struct, frozen=True, omit_defaults=True):
    """What the card of the present round tells, and what its actions have used up.

    The tick `played` so many rounds of those `asked`: `events` are of the last, and `stretch` sums up several.
    `actions` are the events of the latest steps since. `picks` are the showings of menus that have been acted on.
    `taken` are the characters who had no player, and have got one in this round.
    """

    events: tuple[Event, ...] = ()
    played: int = 0
    asked: int = 0
    halt: Halt | None = None
    stretch: Summary | None = None
    notes: tuple[Note, ...] = ()
    actions: tuple[tuple[Event, ...], ...] = ()
    dice_used: dict[str, int] = {}
    picks: tuple[str, ...] = ()
    taken: tuple[int, ...] = ()


class Snapshot(Struct, frozen=True):
    """A fire at one step. `building` is the key of its file, and `depth` counts the steps that led here.

    `prepared` means what it does in a `StoredFire`.
    """

    building: str
    state: State
    summary: Summary = field(name="story")
    depth: int = 0
    round: Round | None = None  # the first release stored none
    prepared: State | UnsetType = UNSET


class SavedScene(Struct, frozen=True, kw_only=True):
    """A GM's own scene, unlit and with no players. `lit` is where its fire begins, and `intro` for its first card."""

    scene: Scene
    lit: tuple[Square, ...] = ()
    intro: str = ""


class SceneOnShelf(Struct, frozen=True, kw_only=True):
    """What is listed of a saved scene. `size` is its stored bytes without its art. `people` are bystanders."""

    name: str
    storeys: int
    people: int
    foes: int
    size: int = 0


class Aim(Struct, frozen=True, omit_defaults=True):
    """The options that the shooting commands share, as typed."""

    group: str
    distance: str | None = None
    bonus: int = 0
    ac: str | None = None
    target: str | None = None
    magic: int = 0
    vs_armor: int = 0
    damage: str | None = None
    shortcut: bool | None = None
    smoke: bool = False
    level: int | None = None
    fumbles: bool | None = None
    shooter_ac: str | None = None
    shots: int = 1
    by: str | None = None
    weapon: Bow | None = None
    advantage: int = 0


Deed = Literal[
    "saved", "copied", "edited", "removed", "shot", "spared", "damaged", "healed", "set", "reset", "undone"
]


class RosterChange(Struct, frozen=True, omit_defaults=True):
    """What was done to a roster, and who of each member is `down` after it. A secret shot has "spared" it.

    A `typed` group's `name` is its text. `group` has the members of all the rosters that it `includes`.
    `roll` is the damage or the healing. Nothing here tells the hit points of a private roster.

    Where the members changed, `roster` is the whole of it. `altered` and `thinned` have its own members that
    did, and `joined` and `parted` the rosters that it came or ceased to name.
    """

    name: str
    deed: Deed
    group: Group
    down: tuple[tuple[int, ...], ...]
    wounds: tuple[Wound, ...] = ()
    roster: Roster | None = None
    roll: Roll | None = None
    altered: tuple[Succession, ...] = ()
    typed: bool = False
    includes: tuple[str, ...] = ()
    thinned: tuple[Thinning, ...] = ()
    joined: tuple[str, ...] = ()
    parted: tuple[str, ...] = ()


class Undoable(Struct, frozen=True, omit_defaults=True):
    """What an interaction did to a roster: it dealt `wounds`, or edited the roster and `references` there `before`.

    `shared_with` names the other rosters that it wounded, each of which has a step of the same id.
    """

    id: int
    wounds: tuple[Wound, ...] = ()
    before: Roster | None = None
    references: dict[int, Reference] = {}
    shared_with: tuple[str, ...] = ()


class LastShot(Struct, frozen=True, omit_defaults=True):
    """What a roster remembers: the `distance` of the last shot at it or by it, and the group that it last shot `at`.

    Both are as typed. A distance is None until one is given, and empty after a shot with no range penalty.
    `rearmed` says that its fighters have been given a new attack since the enemies last shot.
    """

    distance: str | None = None
    at: str = ""
    rearmed: bool = False


class SavedRoster(Struct, frozen=True):
    """A roster's own fighters, and its `references` to other rosters, each under its place among the entries.

    `version` rises with every change, and is None until the first. `edition` is what last set its members.
    `history` is its undoable steps, left packed since few commands need them. Only a `private` roster has an owner.
    """

    name: str
    roster: Roster
    version: int | None = None
    edition: int = 0
    history: bytes | None = None
    removed: bool = False
    references: dict[int, Reference] = {}
    last_shot: LastShot = LastShot()
    private: bool = False
    owner_id: int | None = None

    @property
    def parts(self) -> tuple[Part, ...]:
        """Its members and its references, in the order in which they were typed."""
        parts: list[Part] = list(self.roster.group)
        for place, reference in sorted(self.references.items()):
            parts.insert(place, reference)
        return tuple(parts)


class SeenRoster(Struct, frozen=True, kw_only=True):
    """A roster with the members of those that it `includes`, as anyone may see it: with no private figures."""

    name: str
    roster: Roster
    includes: tuple[str, ...]
    private: bool


class Shooters(Struct, frozen=True, omit_defaults=True):
    """Who shoots. If they are `enemies`, every side in the shot is as they see it, and not as it was typed.

    `fighter` is one who was named, or with the number 0 a set of them. `roster` is theirs, if it is not in the group.
    """

    enemies: bool = False
    fighter: Fighter | None = None
    roster: str = ""


class ShotButtons(Struct, frozen=True, omit_defaults=True):
    """The roster that each button of a shot's card stands for. It is empty if there is to be no such button."""

    shoot: str = ""
    they_shoot: str = ""
    damage: str = ""
    undo: str = ""


class Shots(Struct, frozen=True):
    """One shot, a volley or a stray check. `spare_die` is a die from the table that the shot had no use for.

    On a roster, the shot's group is those who stood at first, while its target and the results name the roster's own.
    `given` names the figures of `asked` that the shooter gave, where that is not all; it is empty for a repeat.
    """

    shot: Shot
    results: tuple[ShotResult, ...]
    spare_die: int | None = None
    asked: Aim | None = None
    change: RosterChange | None = None
    given: tuple[str, ...] | UnsetType = UNSET
    shooters: Shooters = Shooters()
    buttons: ShotButtons | UnsetType = UNSET  # the earlier releases stored none


class Rolled(Struct, frozen=True):
    """What `/roll` made. `repeats` are the rolls after the first. `readings` are those that its card explains."""

    roll: Roll
    label: str = ""
    repeats: tuple[Roll, ...] | UnsetType = UNSET
    readings: tuple[str, ...] | UnsetType = UNSET

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The first roll and its repeats."""
        return (self.roll, *(self.repeats or ()))


class Origin(Struct, frozen=True):
    """Who did something, where and when."""

    interaction_id: int
    home_id: int
    channel_id: int
    user_id: int
    user_name: str
    made_at: int


class Entry(Struct, frozen=True):
    """One entry of the log. `record` is packed as `formats.record_format` says for its kind.

    `gm_name` is of the fire's present GM. The new GM is the one to whom this entry handed it over, if that is known.
    """

    kind: Kind
    made_at: int
    user_id: int | None
    user_name: str
    secret: bool
    undone: bool
    record: bytes
    fire_id: int | None
    fire_name: str | None
    gm_name: str | None = None
    new_gm_id: int | None = None
    new_gm_name: str | None = None
    fire_system: SystemName | None = None


class StoredFire(Struct, frozen=True):
    """A fire as it stands, with all its secrets. What anyone is shown is a `bot.views.FireView` of it.

    `version` rises with every step, undo included, and `round_version` is where this round began. `players` has the
    user behind every character who has ever joined. Once players have come into round 0, `prepared` is the state
    that the GM's steps alone would have made.
    """

    id: int
    channel_id: int
    gm_id: int | None
    name: str
    language: Language
    seed: str
    scene: Scene
    summary: Summary
    art: bytes | None = None
    version: int = 0
    round_version: int = 0
    depth: int = 0
    building_key: str = ""
    players: dict[int, int | None] = {}
    round: Round = Round()
    gm_name: str = ""
    prepared: State | None = None


class Step(Struct, frozen=True):
    """A change to commit. `sheet_of` is a character who joins or is edited, whose figures are to be remembered.

    A `secret` one touches only what the players do not know of, and is left out of their log.
    Any other owes the channel its card, and whatever it `also_owes`.
    """

    kind: Kind
    scene: Scene
    summary: Summary
    events: bytes
    round: Round = Round()
    sheet_of: int = NOBODY
    secret: bool = False
    also_owes: tuple[PostKind, ...] = ()
    prepared: State | None = None


class Courier(Struct, frozen=True):
    """Whoever is to deliver some posts: a command, or a round of retries. `holder` is a random number that is its own.

    `token` is that of its interaction, if it has one. It lets anyone speak as the bot there, so it is never logged.
    """

    holder: int = 0
    token: str | None = None

    def __repr__(self) -> str:
        return f"Courier({self.holder})"


class Post(Struct, frozen=True, kw_only=True):
    """A message that a fire owes its channel. That of a card is kept until its round is over, to be edited."""

    fire_id: int
    version: int  # the fire's, when it was first owed; for a card, that is where its round began
    kind: PostKind
    home_id: int
    channel_id: int

    due: int  # the fire's version when it was last owed
    depth: int | None = None  # the fire's at the round's latest step; None if the round was taken back
    owed_at: int
    next_try: int | None = None  # when anyone may take it on; None while nothing is owed
    holder: int | None = None  # the courier who has taken it on until then

    answer_to: int | None = None  # the interaction whose first response it may be
    token: str | None = None  # of the interaction that is to post it, or did
    token_at: int | None = None

    message_id: int | None = None
    posted_at: int | None = None
    shown: int | None = None  # the version that the message shows

    def __repr__(self) -> str:
        return f"the {self.kind} of fire {self.fire_id} in channel {self.channel_id}"

"""What must hold of each parser, given any bytes; and good inputs to start from."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import ExifTags, Image

from bot.cards.fire import round_card, status_card
from bot.cards.refusal import refusal_card
from bot.cards.roll import write_roll
from bot.hosting.config import read_config
from bot.maps.export import write_export
from bot.maps.picture_size import MOST_MISFIT, measure, misfit
from bot.maps.plan import Plan
from bot.maps.reading import read_map
from bot.parsing import places
from bot.parsing.armour import read_ac
from bot.parsing.attack_bonus import read_bonus
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet, read_gallons, read_size
from bot.parsing.roll import read_roll
from bot.parsing.roster import read_group, read_target, write_group
from bot.parsing.sheet import read_gear
from bot.parsing.squares import read_edges
from bot.parsing.targets import read_targets
from bot.parsing.weapon import read_weapon, split_bow
from bot.problem import Problem
from bot.store.records import Round, StoredFire
from bot.views import view_of
from bot.wording import LANGUAGES, words
from bot.wording.dice import write_dice
from rules import Refusal, play_round, seeded
from rules.fire.actions.lighting import kindle
from rules.fire.model.events import Summary
from rules.fire.model.summary import summary_after
from tests.bot.maps.samples import DUNGEON, DWELLING, FOUNDRY_LEVELS, UVTT, picture, played
from tests.bot.parsing.samples import TAVERN

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 7, 99, 9999, 10**7, 10**30, -0.5, [], [[]], {}),
    *("", "A1", "C3", "H7", "B2|C2", "|", "outside", "x" * 99, "stone", "water", "cold", "wall", "lamp"),
]
# Fields that a file leaves out while they have their usual value.
UNUSUAL_FIELDS = [
    *("solid", "outdoors", "uniform", "stairs", "ceiling", "room", "alight", "alight_since", "damage", "choked"),
    *("nonlethal", "metal_rounds", "bystander", "at", "by", "count", "rounds", "saves", "clear", "steps", "level"),
    *("orders", "attack", "bow", "entrance"),
    *("door", "ds", "sense", "shiftX", "shiftY", "gridType", "points", "rotation"),
]  # fmt: skip


def or_refused(read, *arguments):
    """The value, or None for a refusal that can be worded."""
    try:
        return read(*arguments)
    except Refusal as refusal:
        assert all(refusal_card(refusal, words(language)).content for language in LANGUAGES)
        return None


def map_file(data, size=None):
    """An accepted file survives a round, its cards and an export."""
    plan = or_refused(read_map, data, None, "", size)
    lit = plan and or_refused(kindle, plan.scene, list(plan.lit), [], seeded())
    if not lit:
        return
    scene, events = lit
    if scene.state.lit and not scene.state.over:
        scene, events = play_round(scene, seeded())
    summary = summary_after(plan.summary or Summary(), events)
    fire = StoredFire(
        1, 1, 1, "Fire", "ru", "", scene, summary, plan.art, round=Round(events, notes=plan.notes)
    )
    assert status_card(view_of(fire, "gm"), words("en")).content
    assert all(file.make() for file in round_card(view_of(fire, "players"), words("ru")).files)
    again = read_map(write_export(Plan(scene, art=plan.art, summary=summary, players=plan.players)))
    assert (again.scene, again.summary) == (scene, summary)


def edited(document):
    """A harness whose bytes choose edits to a JSON file, since raw changes seldom get past its syntax."""

    def harness(data):
        copy = json.loads(json.dumps(document))
        for high, low, how, which in zip(*[iter(data[:24])] * 4, strict=False):
            found = list(_slots(copy))
            holder, key = found[(high * 256 + low) % len(found)]
            value = json.loads(json.dumps(ODD_VALUES[which % len(ODD_VALUES)]))
            if how % 4 < 2:
                holder[key] = value
            elif isinstance(holder, list):
                holder.append(json.loads(json.dumps(holder[key])))
            elif how % 4 == 2:
                holder[str(value)] = holder.pop(key)
            else:
                holder[UNUSUAL_FIELDS[how // 4 % len(UNUSUAL_FIELDS)]] = value
        map_file(json.dumps(copy).encode())

    return harness


def _slots(value):
    if isinstance(value, dict | list):
        for key in list(value)[:20] if isinstance(value, dict) else range(min(len(value), 3)):
            yield value, key
            yield from _slots(value[key])


def damaged_picture(data):
    """The first byte chooses a picture, and each three after it change one of that picture's bytes."""
    file = bytearray(_PICTURES[sum(data[:1]) % len(_PICTURES)])
    for high, low, value in zip(*[iter(data[1:25])] * 3, strict=False):
        file[(high * 256 + low) % len(file)] = value
    map_file(bytes(file), size=(4, 3))


def picture_name(text):
    """Whatever squares a name gives, they fit the picture."""
    for pixels in (1750, 2100), (900, 31):
        measured = or_refused(measure, pixels, text, None)
        assert measured is None or misfit(pixels, *measured.squares) <= MOST_MISFIT


def typed(*readers):
    def harness(data):
        for read in readers:
            or_refused(read, data.decode(errors="ignore"))

    return harness


def echoed(read, write):
    """What a card writes of the value reads back the same."""

    def reader(text):
        value = read(text)
        assert all(or_refused(read, write(value, words(language))) == value for language in LANGUAGES)

    return reader


def rolled(text):
    expression = read_roll(text).expression
    write_roll(expression.roll(seeded(0)), words("en"))
    expression.mean(at_least=1)


def settings_file(data):
    with TemporaryDirectory() as folder:
        file = Path(folder, ".env")
        file.write_bytes(data)
        try:
            config = read_config({}, file)
        except Problem as problem:
            assert str(problem)
        else:
            assert str(config.database) and all(config.secrets)


_EXPORT = json.loads(write_export(played()))
_DOCUMENTS = {
    "uvtt": UVTT,
    "dwelling": DWELLING,
    "dungeon": DUNGEON,
    "foundry": FOUNDRY_LEVELS,
    "export": _EXPORT,
}
_ON_ITS_SIDE = Image.Exif()
_ON_ITS_SIDE[ExifTags.Base.Orientation] = 6
_PICTURES = [
    *(picture((40, 30), kind) for kind in ("PNG", "JPEG", "WEBP")),
    *(picture((30, 40), kind, exif=_ON_ITS_SIDE) for kind in ("PNG", "JPEG", "WEBP")),
]
_GROUP = read_group("4 orcs, 3, Boris ally")

# Each name's harness, and its first inputs.
HARNESSES = {
    "text-map": (
        map_file,
        [
            "Inn\n#####\n#sxf+\n#####",
            '1;#;"s";x\n2;~;o;=',
            "```\n# s x\n# : d\n```",
            "#####\n#x+.#\n#####\nupstairs\n#..#\nShop: B2\nAttic: B1 upstairs\nYard: F1:H4",
        ],
    ),
    "json-map": (map_file, [f"// a\n```json\n{json.dumps(it)}\n```" for it in _DOCUMENTS.values()]),
    **{name: (edited(document), ["\0\7\0\5\0\x30\2\6"]) for name, document in _DOCUMENTS.items()},
    "picture": (damaged_picture, ["\0", "\1\0\x70a", "\2\0\x20b", "\4\0\x25c", "\5"]),
    "picture-name": (typed(picture_name), ["Mill [25x30] 70ppi", "30 х 25, 1750×2100px 8.5x11"]),
    "roster": (
        typed(echoed(read_group, write_group), read_ac, lambda text: read_target(text, _GROUP)),
        [
            "4 orcs ac6, Boris (aac 15) ally",
            "орк x3 в кольчуге со щитом; 2 друга",
            "orc #2",
            "7 [12]",
            "Orc (6): AC 6 [13], HD 1 (4hp), Att 1 × axe (1d6); SA web, bite; AL C, size 2",
            "Imp\nSmall fiend, neutral evil\nArmor Class 13 (hide)\nHit Points 9 (2d8)\nSpeed 30 ft., fly 9 ft.",
            "Imp: AC 14 (11), HD 1-1*, #AT 2; D 2-7, 2 claws; THAC0 19\nRat, Giant (Ftr2): HP 3 ☐☐☐ 1 ☐",
            "Imp: AC 5, Attack: Bite +5 melee (1d6+3). Nip. +4 to hit. Hit: 6 (1d8) cold, 2 bats attack +1 1d4",
            "six rats hp 1d4+1; giant, 1 Chaos",
        ],
    ),
    "place": (
        typed(
            lambda text: read_edges(text, TAVERN.building),
            lambda text: places.read_door(text, TAVERN, "G4"),
            lambda text: places.read_way(text, TAVERN),
            lambda text: places.read_squares(text, TAVERN, of_a_room=4),
            lambda text: places.read_aim(text, TAVERN),
        ),
        ["C4-D4 -> kitchen > outside", "B2:D5, к Борису, smoke", "C4|D4, B2:B5 east", "window", "lamp"],
    ),
    "target": (
        typed(lambda text: read_targets(text, TAVERN)),
        ["G5 x2, Boris, door H3", "auto, kitchen, C4|D4"],
    ),
    "dice": (
        typed(echoed(read_dice, write_dice), rolled),
        ["2d6+1", "1к20 − d% + -3", "6x 4d6ro<3!dl1 # a", "(8d10e10>=7)*4dF/2", "d20 adv dex"],
    ),
    "gear": (
        typed(read_gear, read_feet, read_gallons, read_size),
        ["cloak, bow and spellbook (4 hp)", "18,5 м", "a bucket", "12x10"],
    ),
    "weapon": (
        typed(lambda text: read_weapon(text, "attack"), lambda text: read_bonus(text, 100), split_bow),
        ["+2 1d6", "THAC0 17 [+2] +1 adv", "Axe +6/+1 melee (1d8+3/19-20)", "+3 to hit, 1к6 + 1 slashing"],
    ),
    "env": (
        settings_file,
        [
            "set DISCORD_TOKEN='a.b'\nSHARD_COUNT=4\nSHARD_IDS=0,2-3\nDISCORD_API_URL=http://[::1]:1/api",
            "DATABASE_URL=postgres://me:p@ss@localhost:5432/db?ssl=true&password=a # note",
            "DATABASE_URL=sqlite:///~/fires.db\nKEEP_DAYS=30",
        ],
    ),
}

"""Samples of every kind of event, built from the types, so that a new kind or field is picked up by itself."""

from itertools import product
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

from msgspec import structs

from bot.games.fire.readers.editing import CHANGES
from rules.criticals import Critical
from rules.dice import DiceExpression, Roll
from rules.fire.model import events as ev
from rules.fire.model.blasts import BLASTS
from rules.fire.model.character import Character, Item, Sheet
from rules.fire.model.events import Summary
from rules.fire.model.wind import Wind

KINDS = [kind for kind in get_args(ev.Event) if kind is not ev.Unseen]

# The names that the samples bear: whom an event is about, and whoever else it names.
WHO = "Wilhelmina"
OTHER = "Ottokar"

_SHEET = Sheet(resistance=2, survival=3, gear=(Item("cloak"), Item("sword", flammable=False)))
_VALUE_OF_TYPE = {
    int: 7,
    str: "C4^1",  # the types do not tell a square from other text, and most text is a square
    Roll: Roll(DiceExpression(((2, 6),)), faces=((3, 4),), total=7),
    Sheet: _SHEET,
    Character: Character(id=7, name=WHO, at="C4^1", sheet=_SHEET, hp=7),
    Critical: Critical(2, die=15),
    Wind: Wind("strong", "east"),
    Summary: Summary(),
}
# Text that is not a square, by the name of its field.
_TEXT_OF_FIELD = {
    "who": WHO,
    "whom": OTHER,
    "by": OTHER,
    "carried_by": OTHER,
    "item": "cloak",
    "room": "kitchen",
    "old_room": "3",
}
_OPTIONS = {
    "pace": ("live", "post", "auto"),
    "strict": ("true", "false"),
    "bleeding": ("true", "false"),
    "water": ("free", "carried"),
}
# Where a type says too little, the fields that go together in each sample.
_GIVEN = {
    ev.Blasted: [{"kind": kind} for kind in BLASTS],
    ev.Edited: [{"to": change} for change in CHANGES],
    ev.OptionSet: [{"option": option, "value": value} for option in _OPTIONS for value in _OPTIONS[option]],
    ev.Renamed: [{"to": OTHER}],
}


def samples_of(kind):
    """Events of one kind, in every combination of its literals, its flags, and its optional fields set or not.

    Each combination also comes with one more field blank at a time, since no hp or no name is often worded apart.
    The first sample has every field filled in.
    """
    samples = []
    for given in _GIVEN.get(kind, [{}]):
        fields = [field for field in structs.fields(kind) if field.name not in given]
        names = [field.name for field in fields]
        for values in product(*(_values_of(field.type, field.name) for field in fields)):
            sample = kind(**given, **dict(zip(names, values, strict=True)))
            samples.append(sample)
            samples += _with_one_blank(sample, fields)
    return samples


def _values_of(annotation, field_name):
    """Every value of a literal or a flag, and one of any other type. An unknown type raises `KeyError`."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is Literal:
        return list(arguments)
    if origin in (Union, UnionType):
        return [value for member in arguments for value in _values_of(member, field_name)]
    if origin is tuple:
        return [(value, value) for value in _values_of(arguments[0], field_name)]
    if annotation is bool:
        return [True, False]
    if annotation is NoneType:
        return [None]
    if annotation is str and field_name in _TEXT_OF_FIELD:
        return [_TEXT_OF_FIELD[field_name]]
    if hasattr(annotation, "__supertype__"):  # a `NewType`
        return _values_of(annotation.__supertype__, field_name)
    return [_VALUE_OF_TYPE[annotation]]


def _with_one_blank(sample, fields):
    """Copies of a sample, each with one number 0, one text empty, or one optional list empty."""
    return [
        structs.replace(sample, **{field.name: type(getattr(sample, field.name))()})
        for field in fields
        if field.type in (int, str) or field.default == ()
    ]

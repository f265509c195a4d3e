"""No card or picture can show a secret: no event carries a hidden name to them, and they take nothing but views."""

import ast
from pathlib import Path

import pytest
from msgspec import structs

import bot
from bot.cards.events import in_order
from bot.wording import words
from rules.fire.engine.secrets import Secrets
from rules.fire.model import events as ev
from rules.fire.model.character import Character, Sheet
from rules.fire.queries.views import seen_events
from tests.event_samples import KINDS, samples_of

HIDDEN = Character(id=1_234_567, name="Zebedee", at="C4", sheet=Sheet(), hp=10, hidden=True)
# The fields of events that hold text, but never a person's name.
NO_NAMES = {"at", "start", "beside", "behind", "room", "old_room", "item", "kind", "option", "value", "to"}
# What holds secrets, or unpacks them.
UNSEEN_TYPES = {"Scene", "Summary", "Event", "Unseen", "StoredFire", "Round", "Entry", "EVENTS", "SNAPSHOT"}


def name_fields(kind):
    return [field.name for field in structs.fields(kind) if field.type is str and field.name not in NO_NAMES]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_name_in_an_event_has_an_id_by_which_it_is_kept_secret(kind):
    for field in name_fields(kind):
        assert ev.PEOPLE_FIELDS.get(field) in kind.__struct_fields__, f"is `{field}` a person's name?"


@pytest.mark.parametrize(
    ("kind", "field"),
    [
        pytest.param(kind, field, id=f"{kind.__name__}.{field}")
        for kind in KINDS
        for field in name_fields(kind)
    ],
)
def test_the_players_hear_a_hidden_name_only_once_its_bearer_is_found(kind, field):
    event = structs.replace(samples_of(kind)[0], **{field: HIDDEN.name, ev.PEOPLE_FIELDS[field]: HIDDEN.id})
    assert HIDDEN.name in in_order([event], words("en"))[0]

    secrets = Secrets({HIDDEN.id: HIDDEN}, areas=())
    told = seen_events(secrets.as_told(event), "players")
    if secrets.hidden:
        assert HIDDEN.name not in repr(told)
        assert str(HIDDEN.id) not in repr(told)
    else:
        assert isinstance(told[0], ev.Found)


def names_used_in(file):
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    imported = {alias.name for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names}
    return imported | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def test_cards_and_pictures_name_no_type_that_holds_secrets():
    """With their arguments annotated as views, mypy refuses any caller that hands them something else."""
    package = Path(bot.__file__).parent
    files = [*(package / "cards").rglob("*.py"), *(package / "pictures").rglob("*.py")]
    assert {file.name: found for file in files if (found := names_used_in(file) & UNSEEN_TYPES)} == {}
    assert names_used_in(package / "views.py") & UNSEEN_TYPES, "the check must be able to find them"

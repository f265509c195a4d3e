"""The synced commands against Discord's limits, the manual, the help, and what has been released."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest
from fluent.syntax import ast, parse
from fluent.syntax.visitor import Visitor

from bot.app import ROUTES
from bot.store.records import Kind
from bot.wording import LANGUAGES, words
from rules.fire.model import events
from rules.fire.model.character import Health
from rules.fire.model.materials import Material
from rules.fire.rounds import Halt
from rules.shooting.volley import ShotOutcome
from tests.driver import open_game
from tests.reference import PAGE, PLAYERS_PAGE, leaves, players_page, reference

ROOT = Path(__file__).parents[2]
RELEASED = json.loads((ROOT / "tests" / "fixtures" / "v1" / "commands.json").read_text(encoding="utf-8"))


@pytest.fixture
def synced(game):
    return list(game.table.env.backend.commands[None].values())


def spellings(node, field):
    return [node[field], node[f"{field}_localizations"]["ru"]]


def size_within_limits(node):
    """Checks a command or an option, and gives its characters as Discord counts them."""
    for name in spellings(node, "name"):
        assert re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
    assert all(1 <= len(text) <= 100 for text in spellings(node, "description")), node["name"]
    assert re.search("[а-я]", node["description_localizations"]["ru"]) and re.search(
        "[а-я]", node["name_localizations"]["ru"]
    )
    options, choices = node.get("options") or [], node.get("choices") or []
    assert len(options) <= 25 and len(choices) <= 25
    for names in zip(*(spellings(option, "name") for option in options), strict=True):
        assert len(set(names)) == len(names)
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    assert all(1 <= len(text) <= 100 for choice in choices for text in spellings(choice, "name"))
    own = sum(max(map(len, spellings(node, field))) for field in ("name", "description"))
    return (
        own
        + sum(max(map(len, spellings(it, "name"))) + len(it["value"]) for it in choices)
        + sum(map(size_within_limits, options))
    )


def test_commands_fit_discords_limits_in_both_languages(synced):
    assert all(size_within_limits(command) <= 8000 for command in synced)
    assert len({command["name_localizations"]["ru"] for command in synced}) == len(synced)


def test_only_fires_need_the_bot_in_the_server(synced):
    assert {command["name"] for command in synced if 1 not in command["integration_types"]} == {
        "fire",
        "character",
    }
    assert all(1 in command["contexts"] for command in synced)


def test_every_option_says_which_way_its_ac_runs(synced):
    for name, _, command in leaves(synced):
        for option in (option for option in command.get("options") or () if option["name"] == "ac"):
            way = (
                ("ascending", "восходящий") if name.startswith("character") else ("descending", "нисходящий")
            )
            assert all(
                word in text.lower() for word, text in zip(way, spellings(option, "description"), strict=True)
            )


def surface(commands):
    """Everything that a habit can be built on, as lines."""
    for name, russian, command in leaves(commands):
        yield f"/{name} /{russian}"
        for option in command.get("options") or ():
            line = f"/{name} {' '.join(spellings(option, 'name'))} type {option['type']}"
            yield line + " required" * bool(option.get("required"))
            yield from (
                f"/{name} {option['name']}:{choice['value']}" for choice in option.get("choices") or ()
            )


def test_nothing_released_is_taken_away(synced):
    assert set(RELEASED["commands"]) <= set(surface(synced))
    assert set(RELEASED["routes"]) <= set(ROUTES)


def test_the_command_reference_is_true(synced):
    assert PAGE.read_text(encoding="utf-8").endswith(reference(synced)), "run: python -m tests.reference"
    assert PLAYERS_PAGE.read_text(encoding="utf-8") == players_page(), "run: python -m tests.reference"


def test_the_log_format_lists_every_event():
    page = (ROOT / "docs" / "log.md").read_text(encoding="utf-8")
    # The log unwraps what is unseen, or leaves it out.
    for kind in set(get_args(events.Event)) - {events.Unseen}:
        keys = [
            f" `{key}`"
            for key in kind.__struct_fields__[1:]
            if not key.endswith("_id") or key == "swapped_id"
        ]
        assert f"- **{kind.__struct_config__.tag}**{''.join(keys)}\n" in page


def test_the_manuals_example_of_the_rules_runs(capsys):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    assert capsys.readouterr().out == "1/5\n"


def locale_text(language):
    return "\n".join(
        file.read_text(encoding="utf-8")
        for file in sorted((ROOT / "bot" / "locales" / language).glob("[!.]*.ftl"))
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_that_is_shown_as_an_example_exists(synced, language):
    index = LANGUAGES.index(language)
    options = {
        names[index]: {spellings(it, "name")[index] for it in command.get("options") or ()}
        for *names, command in leaves(synced)
    }
    readme = (ROOT / ("README.md", "README.ru.md")[index]).read_text(encoding="utf-8")
    examples = re.findall(r"`/([^`]+)`", locale_text(language) + readme)
    assert len(examples) > 50
    for example in examples:
        name, *given = re.split(r" ([^\W\d]+):", example)
        assert (
            set(given[::2]) <= options[name]
            if name in options
            else any(it.startswith(f"{name} ") for it in options)
        ), example


class Facts(Visitor):
    def __init__(self, messages, pattern):
        self.messages, self.names, self.plurals = messages, set(), []
        self.visit(pattern)

    def visit_VariableReference(self, node):
        self.names.add(node.id.name)

    def visit_MessageReference(self, node):
        self.visit(self.messages[node.id.name + (f".{node.attribute.name}" if node.attribute else "")])

    def visit_SelectExpression(self, node):
        self.plurals.append(
            {variant.key.name for variant in node.variants if isinstance(variant.key, ast.Identifier)}
        )
        self.generic_visit(node)


def messages(language):
    found = {}
    for entry in parse(locale_text(language)).body:
        assert not isinstance(entry, ast.Junk), entry.content
        if isinstance(entry, ast.Message):
            assert entry.id.name not in found
            found |= {entry.id.name: entry.value} | {
                f"{entry.id.name}.{it.id.name}": it.value for it in entry.attributes
            }
    names = re.compile(r"(command|option)-.*[.-]name$")
    return {key: Facts(found, pattern) for key, pattern in found.items() if pattern and not names.match(key)}


def test_both_languages_say_everything_from_the_same_facts():
    english, russian = messages("en"), messages("ru")
    assert english.keys() == russian.keys()
    assert [key for key in english if english[key].names != russian[key].names] == []


def test_a_russian_plural_has_all_three_forms():
    assert all(
        forms >= {"one", "few", "many"}
        for facts in messages("ru").values()
        for forms in facts.plurals
        if "one" in forms
    )
    say = words("ru")
    assert [say("count-squares", count=n) for n in (1, 3, 11, 21)] == [
        "1 клетка",
        "3 клетки",
        "11 клеток",
        "21 клетка",
    ]


def test_every_refusal_has_words_and_all_words_have_a_refusal():
    source = "\n".join(
        file.read_text(encoding="utf-8")
        for package in ("bot", "rules")
        for file in (ROOT / package).rglob("*.py")
    )
    worded = {key.removeprefix("refusal-") for key in messages("en") if key.startswith("refusal-")}
    assert set(re.findall(r'(?:Refusal|Stale)\(\s*"([a-z0-9-]+)"', source)) <= worded
    assert [reason for reason in worded if f'"{reason}"' not in source] == []


@pytest.mark.parametrize(
    ("message", "values"),
    [
        ("cause", get_args(events.Cause)),
        ("save", get_args(events.Peril)),
        ("remark", get_args(events.Remark)),
        ("became", [value for part in get_args(events.Condition) for value in get_args(part)]),
        ("health", get_args(Health)),
        ("material", get_args(Material)),
        ("halt", get_args(Halt)),
        ("outcome", get_args(ShotOutcome)),
        ("log", get_args(Kind)),
    ],
)
def test_everything_that_the_rules_can_report_has_words(message, values):
    assert values and [value for value in values if not words("en").has(f"{message}.{value}")] == []


async def test_the_russian_forms_fit_discords_limits(sqlite_url):
    async with open_game(sqlite_url, "ru") as game:
        await game.gm(f"/group save name:{'я' * 40} members:5")
        assert (await game.gm(f"/group edit name:{'я' * 40}")).form
        assert (await game.gm("/fire start scene:custom material:timber source:squares collapse:beams")).form
        await game.gm("form map:x..")
        assert (await game.gm("click Играть")).form
        await game.gm("form name:Борис")
        await game.gm("click Идти")
        assert (await game.gm("click На клетку…")).form

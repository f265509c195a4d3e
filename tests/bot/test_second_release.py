"""What commit d290af1 stored, exported and posted must open whole and work in every later version."""

import json
import re
from typing import get_args

import pytest
from sqlalchemy import select

from bot.store.tables import posts
from rules import Event
from tests.recordings import comparable_scene, difference, differences, replay, story_by_name
from tests.released import V2, controls, frozen, frozen_bytes, open_released, press

POSTED = frozen(V2 / "posted.json")["posted"]
LABELLED = {post["label"]: post for post in POSTED if post["label"]}
TRIALS = frozen(V2 / "trials.json")
STATUS = frozen(V2 / "status.json")
LIVE = ("table", "street", "crypt", "resumed", "namesake")
READERS = {"gm": "gm", "player": "anna"}

# The steps of trials that a mended fault has changed: {trial: {step: "which fault"}}.
_NOT_HELD = "nobody is carried by someone who has dropped, or gone elsewhere"
_WINDOW = "a window has gone with its walls"
_LINE_ENDS = "a bucket line ends when its character leaves the map"
MENDED = {
    "table controls": {
        3: "Move opens the panel for a deed too",
        25: "a walk that reaches its room has arrived",
    },
    "street controls": dict.fromkeys([30, 32], _LINE_ENDS),
    "table history": dict.fromkeys([2, 4, 6], _NOT_HELD),
    "table carries": dict.fromkeys([3, 7, 8], _NOT_HELD),
    "resumed controls": dict.fromkeys([7, 8, 17, 27, 28], _WINDOW),
    "resumed history": dict.fromkeys([2, 4, 6, 8], _WINDOW),
}
# The recorded lines of text that now read otherwise: {"a part of the line": "why"}.
REWORDED = {
    "is now called Guest": "a swap of names is told as one",
    "**Guest 3**: 14 damage": "the log's summary knew the hidden by names that they later swapped",
    "**Guest 5**: 2 damage": "the same",
    "is now called Bartholomew Fitzwilliam Montgomery Smyth 1; joins": "two people no longer share a line",
}


@pytest.fixture
async def old(tmp_path):
    async with open_released(V2, tmp_path) as game:
        yield game


async def answer(game, command, channel, user="gm"):
    """The reply to a command that must not be refused."""
    reply = await game.step(game.users[user], command, game.channels[channel])
    assert not reply.refused, reply.text
    return reply


async def json_log(game, channel, user="gm"):
    return json.loads((await answer(game, "/log format:json span:all", channel, user)).files["log.json"])


def check_holds(new, old):
    report = difference(new, old)
    assert report is None, report


def check_export(reply, recorded):
    (content,) = reply.files.values()
    export = json.loads(content)
    check_holds(comparable_scene(export), comparable_scene(recorded))
    check_holds(story_by_name(export["story"]), recorded["story"])


def mended_export(name):
    """A recorded export, without what only a mended fault had left in it."""
    export = frozen(V2 / "exports" / f"{name}.json")
    state = export["state"]
    if name == "table":
        for character in state["characters"]:
            if character["name"] in ("Child 1", "Guest 1"):  # Clara is upstairs, and Dmitri is dying
                del character["carried_by"]
    if name == "resumed":
        state["gone"] = sorted([*state["gone"], "A6|B6"])  # the window between two walls that have burned
    return export


def check_lines(text, recorded):
    """Each recorded line is still in the text, unless it is listed as reworded.

    A person's line in a summary is now two, in the story and in the ledger, which between them must say it all.
    """
    present = text.replace(" vs 20,", ",").splitlines()  # an arrow now says what total it needed

    def is_told(line):
        name, _, facts = line.strip(" │-").partition(": ")
        theirs = " ".join(other for other in present if f"{name}: " in other)
        return line in present or (facts and all(fact in theirs for fact in facts.split("), ")))

    kept = [line for line in recorded if not any(part in line for part in REWORDED)]
    assert [line for line in kept if not is_told(line)] == []


def story_in(status):
    """The lines of a recorded `/fire status` from its story's heading to its buttons."""
    start = next(number for number, line in enumerate(status) if "THE STORY SO FAR" in line)
    return [line for line in status[start:] if "│" in line]


@pytest.mark.parametrize("channel", [*LIVE, "ended", "rosters"])
async def test_each_reader_gets_the_logs_that_they_got(old, channel):
    for reader, user in READERS.items():
        check_holds(await json_log(old, channel, user), frozen(V2 / "logs" / f"{channel}.{reader}.json"))
        markdown = (await answer(old, "/log span:all", channel, user)).files["log.md"].decode()
        check_lines(markdown, frozen_bytes(V2 / "logs" / f"{channel}.{reader}.md").decode().splitlines())


@pytest.mark.parametrize("channel", LIVE)
async def test_a_live_fire_stands_as_it_stood_and_plays_on(old, channel):
    check_export(await answer(old, "/fire export", channel), mended_export(channel))
    for reader, user in READERS.items():
        status = await answer(old, "/fire status", channel, user)
        check_lines(status.text, story_in(STATUS[channel][reader]))
    await answer(old, "/fire tick rounds:2 nonstop:true", channel)
    assert "recap.gif" in (await answer(old, "/fire end", channel)).files


@pytest.mark.parametrize(
    ("channel", "hidden"), [("street", "Grandmother"), ("crypt", "Ghoul"), ("resumed", "Child")]
)
async def test_the_hidden_are_still_kept_from_players(old, channel, hidden):
    assert hidden in (await answer(old, "/fire status", channel)).text
    assert hidden not in (await answer(old, "/fire status", channel, "anna")).text
    for log in ("/log span:all", "/log span:all format:json"):
        (content,) = (await answer(old, log, channel, "anna")).files.values()
        assert hidden not in content.decode()


async def test_an_old_logs_summary_gives_each_renamed_guest_their_own_wounds(old):
    markdown = (await answer(old, "/log span:all", "table")).files["log.md"].decode()
    for name, damage in ("Guest 5", 14), ("Guest 4", 2):
        guest = await old.character(name)
        assert guest.sheet.hp - guest.hp == damage
        assert f"**{name}**: {damage} damage" in markdown


async def test_the_rosters_keep_their_wounds(old):
    check_lines((await answer(old, "/group list", "rosters")).text, STATUS["rosters"]["gm"])


async def test_the_rosters_can_be_named_in_a_new_one_and_copied(old):
    await answer(old, '/group save name:all members:"raiders, twins, O’Dell"', "rosters")
    await answer(old, '/group hit name:all who:"ogre, O’Dell, bear 2" damage:1', "rosters")
    listed = (await answer(old, "/group list", "rosters")).text
    assert all(line in listed for line in ("ogre: 8/19", "O'Dell: 6/9", "O’Dell: 8/14", "bear 2: 12/20"))
    await answer(old, "/group undo name:twins", "rosters")
    await answer(old, "/group copy name:all from:#rosters", "spare")
    copied = (await answer(old, "/group list", "spare")).text
    check_lines(copied, STATUS["rosters"]["gm"][3:])


async def test_a_resumed_fire_remembers_its_rescuers(old):
    recap = (await answer(old, "/fire end", "resumed")).text
    assert "Drunkard (by Boris)" in recap
    assert "Guest 1 (by Anna)" in recap


@pytest.mark.parametrize("name", LIVE)
async def test_an_export_starts_whole_with_its_story(game, name):
    file = V2 / "exports" / f"{name}.json"
    started = await game.gm(f'/fire start map:"{file.as_posix()}"')
    assert not started.refused, started.text
    # Its players have no characters in this server, so each has to take theirs back.
    check_export(await game.gm("/fire export"), mended_export(name) | {"players": {}})
    check_lines((await game.gm("/fire status")).text, story_in(STATUS[name]["gm"]))
    assert not (await game.gm("/fire tick")).refused


async def test_an_export_keeps_its_rescuers(game):
    await game.gm(f'/fire start map:"{(V2 / "exports" / "midway.json").as_posix()}"')
    recap = (await game.gm("/fire end")).text
    assert "Drunkard (by Boris)" in recap
    assert "Guest 1 (by Anna)" in recap


@pytest.mark.parametrize("name", TRIALS)
async def test_each_step_of_a_trial_does_what_it_did(old, name):
    found = differences(TRIALS[name], await replay(old, TRIALS[name]))
    mended = MENDED.get(name, {})
    unexpected = [report for step, report in found.items() if step not in mended]
    assert not unexpected, "\n".join(unexpected)
    assert found.keys() == mended.keys(), "a step is listed as mended, but is as recorded"


async def test_the_dice_button(old):
    check_lines((await press(old, LABELLED["street card"], "dice")).text, STATUS["street"]["dice"])


@pytest.mark.parametrize(("label", "kind"), [("secret roll", "roll"), ("secret stray", "shot")])
async def test_reveal(old, label, kind):
    before = (await json_log(old, "rosters", "boris"))["entries"]
    await press(old, LABELLED[label], "reveal")
    after = (await json_log(old, "rosters", "boris"))["entries"]
    assert [entry["kind"] for entry in after if entry not in before] == [kind]


async def test_the_recap_of_the_ended_fire_is_drawn(old):
    recap = await press(old, LABELLED["recap"], "recap")
    assert "recap.gif" in recap.files
    assert "Drunkard (by Boris)" in recap.text
    assert "common room (round 100)" in recap.text


async def test_each_topic_of_help_is_the_commands(old):
    (menu,) = controls(LABELLED["help"]["components"])
    for option in menu["options"]:
        picked = await press(old, LABELLED["help"], "help", option["value"])
        assert picked.markdown == (await old.boris(f"/help topic:{option['value']}")).markdown


async def test_forgetting_the_gm_and_then_the_server(old):
    await press(old, LABELLED["forget"], "forget:me")
    entries = (await json_log(old, "crypt", "boris"))["entries"]
    assert {entry["user"] and entry["user"]["name"] for entry in entries} == {None, "Player 1"}
    await press(old, LABELLED["forget"], "forget:server")
    assert (await old.boris("/fire status")).refused
    assert (await old.boris("/log span:all")).refused


def test_the_trials_press_everything_that_has_no_test_of_its_own():
    steps = [step for trial in TRIALS.values() for step in trial if "post" in step]
    pressed = {(step["post"], step.get("id"), step.get("value")) for step in steps}
    posted = {(number, None, None) for number, post in enumerate(POSTED) if "form" in post}
    for number, post in enumerate(POSTED):
        for part in controls(post["components"]):
            options = part.get("options", [{"value": None}])
            posted |= {(number, part["custom_id"], option["value"]) for option in options}
    assert {custom_id.split(":")[0] for _, custom_id, _ in posted - pressed} == {"recap", "help", "forget"}
    assert MENDED.keys() <= TRIALS.keys()


def test_every_kind_of_released_event_is_in_a_frozen_log():
    logs = "".join(frozen_bytes(file.with_suffix("")).decode() for file in (V2 / "logs").glob("*.json.xz"))
    logged = set(re.findall(r'"event": ?"(\w+)"', logs))
    assert logged == set(frozen(V2 / "events.json"))
    assert logged <= {kind.__struct_config__.tag for kind in get_args(Event)}


async def test_a_live_fires_card_is_still_its_card(old):
    fire = await old.fire()
    ((message_id, version),) = await old.store.database.rows(
        select(posts.c.message_id, posts.c.version).where(posts.c.fire_id == fire.id)
    )
    assert message_id
    assert version == fire.round_version

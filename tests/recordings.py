"""Playing recorded steps through the bot's outside, and telling where the results differ from the recording.

A step has a `user`, perhaps a `channel`, and one of these:

    {"command": "/fire tick"}                     as typed; a `map:` is a file of fixtures/v2/maps
    {"click": "move"}                             the newest button of that route
    {"pick": "go:outside"}                        a value of the newest menu, as if an earlier release had posted it
    {"post": 7, "id": "do:…", "value": "bucket"}  a button or a menu of fixtures/v2/posted.json
    {"post": 8, "answers": {"to": "C4"}}          a form of the same file

With `take_back`, the GM then undoes whatever the step stored. A step's result is described by `_blank_result`.
"""

import json
import re
from datetime import datetime
from itertools import zip_longest
from unittest.mock import patch

from PIL import Image
from simcord.actors import _component_interaction

from tests.compatibility import holds
from tests.released import V2, controls, frozen, press, submit

# Each step is taken at a time of its own, by which its entries are found in the log. Its undo is a second later.
_SECONDS_A_STEP = 2
_KEYED_BY_PLACE = ("burning", "damage", "rounds_burned", "objects", "battered")
_UNMARKED = {"hidden": False, "asleep": False, "bystander": False, "alight_since": None, "carried_by": 0}


def _blank_result():
    """What a step that did nothing gives. The keys are in the order in which they are compared."""
    return {
        "unsent": None,  # why the step could not be taken at all
        "refusal": None,
        "events": [],  # of all its entries in the GM's log; a shot, a roll or a roster's change counts as one
        "entries": [],  # the kind of each, and whether it is secret
        "form": [],  # the fields of the form that it opened, with what they hold
        "scene": None,  # what `/fire export` gave
    }


class Player:
    """Takes steps in a seated game, and gathers their results."""

    def __init__(self, game):
        self._game = game
        self._results = {}  # by the time of the step
        self._channels = set()

    async def take(self, step):
        """Take one step. Its result lacks `events` and `entries` until `results` has read the log."""
        game = self._game
        game.clock.now += _SECONDS_A_STEP
        result = self._results[game.clock.now] = _blank_result()
        channel_name = step.get("channel", "table")
        channel = game.channels[channel_name]
        self._channels.add(channel_name)
        before = await game.fire(channel) if step.get("take_back") else None
        reply = await self._send(step, channel)
        if reply is None:
            result["unsent"] = "no message offers it"
            return result
        result.update(_read_reply(step, reply))
        if before and await game.fire(channel) != before:
            game.clock.now += 1
            assert not (await game.gm("/fire undo", channel)).refused
        return result

    async def results(self):
        """The result of each step so far, completed from the JSON logs of the channels that were used."""
        for name in sorted(self._channels):
            reply = await self._game.gm("/log format:json span:all", self._game.channels[name])
            for entry in json.loads(reply.files["log.json"])["entries"]:
                result = self._results.get(int(datetime.fromisoformat(entry["time"]).timestamp()))
                if result:
                    record = entry["record"]
                    result["events"] += record if isinstance(record, list) else [record]
                    result["entries"].append({"kind": entry["kind"], "secret": entry["secret"]})
        return list(self._results.values())

    async def _send(self, step, channel):
        """The bot's reply, or None if there is nothing to click or to pick."""
        game = self._game
        user = game.users[step["user"]]
        if "command" in step:
            return await game.step(user, with_map_path(step["command"]), channel)
        if "post" in step:
            post = frozen(V2 / "posted.json")["posted"][step["post"]]
            if "answers" in step:
                opened_from = post.get("opened_from")
                return await submit(game, post, opened_from, **step["answers"])
            return await press(game, post, step["id"], step.get("value"), step["user"])
        for message in reversed(game.table.messages.seen_by(user.id)):
            parts = controls(message.components)
            for part in parts:
                if part["custom_id"].split(":")[0] == step.get("click"):
                    return game.checked(await user.click(message, custom_id=part["custom_id"]))
            if "pick" in step and (menu_id := _id_of_menu(parts)):
                data = {"custom_id": menu_id, "component_type": 3, "values": [step["pick"]]}
                return game.checked(await _component_interaction(user, message._message, data))
        return None


async def replay(game, steps):
    """The results of these steps. The cards get a blank for a map, which no result holds and is slow to draw."""
    player = Player(game)
    blank = Image.new("RGB", (1, 1))
    with (
        patch("bot.cards.fire.fire_map", return_value=blank),
        patch("bot.cards.panel.fire_map", return_value=blank),
    ):
        for step in steps:
            await player.take(step)
    return await player.results()


def with_map_path(command):
    """The command with the whole path of its map: `map:crypt.json` is in fixtures/v2/maps."""
    return re.sub(r"map:(\S+)", lambda found: f'map:"{(V2 / "maps" / found[1]).as_posix()}"', command)


def comparable_state(state):
    """A state's JSON, in a shape in which `holds` takes no new square or mark for a key of a later version."""
    places = {key: sorted(map(list, state.get(key, {}).items())) for key in _KEYED_BY_PLACE}
    sets = {key: state.get(key, []) for key in ("gone", "open", "fallen", "bucket_lines", "secret")}
    characters = [_UNMARKED | character for character in state.get("characters", [])]
    return state | places | sets | {"characters": characters}


def comparable_scene(export):
    """An export's JSON without its story, whose shape is no promise: `/fire status` tells the story."""
    scene = {key: value for key, value in export.items() if key not in ("story", "strayfire")}
    barriers = sorted(map(list, export["barriers"].items()))
    return scene | {"barriers": barriers, "state": comparable_state(export["state"])}


def story_by_name(story):
    """An export's story, with people's fortunes listed by name as well, as the earlier releases wrote them."""
    people = story.get("people", {}).values()
    fields = {"harm": "harm", "nonlethal": "nonlethal", "fates": "fates", "rescuers": "rescuer"}
    return story | {
        old: {person["name"]: person[new] for person in people if new in person}
        for old, new in fields.items()
    }


def difference(new, old, path=""):
    """The first place at which `new` does not hold `old`, with both versions; or None.

    An event is shown whole, and so is any list or object that has nothing nested in it.
    """
    if _holds(new, old):
        return None
    if isinstance(old, dict) and isinstance(new, dict) and "event" not in old:
        for key in old:
            if found := difference(new.get(key, "(missing)"), old[key], f"{path}.{key}"):
                return found
    if isinstance(old, list) and isinstance(new, list) and any(map(_is_nested, old + new)):
        for index, pair in enumerate(zip_longest(new, old, fillvalue="(nothing)")):
            if found := difference(*pair, f"{path}[{index}]"):
                return found
    return f"at {path.lstrip('.')}\n  recorded: {_written(old)}\n  now:      {_written(new)}"


def differences(steps, results):
    """For each recorded step that now has another result, by its number from 1: what differs first."""
    found = {}
    for number, (step, result) in enumerate(zip(steps, results, strict=True), 1):
        # What a menu offers is no promise. Each value that was offered is picked, and must do what it did.
        recorded = {key: value for key, value in step["result"].items() if key != "offered"}
        if report := difference(_by_square(_measured_once(result)), _by_square(_measured_once(recorded))):
            asked = {key: value for key, value in step.items() if key != "result"}
            found[number] = f"step {number}, {_written(asked)}, differs {report}"
    return found


def check_first_difference(found, mended):
    """Nothing may differ; or, if `mended` is a step and a fault, that step must be the first that does."""
    first = min(found, default=None)
    if mended is None:
        assert first is None, found[first]
        return
    step, fault = mended
    assert first is None or first >= step, found[first]
    assert first == step, f"step {step} is as recorded, though it is listed as changed by: {fault}"


def _by_square(result):
    """The result with each square of an export's map spelled out, since a room's number makes a new kind of tile."""
    if not result["scene"]:
        return result
    scene = dict(result["scene"])
    kinds = scene.pop("tiles")

    def spelled_out(rows):
        return [[None if kind is None else kinds[kind] for kind in row] for row in rows]

    scene["rows"] = spelled_out(scene["rows"])
    scene["storeys"] = [storey | {"rows": spelled_out(storey["rows"])} for storey in scene.get("storeys", ())]
    return result | {"scene": scene}


def _measured_once(result):
    """A result with only the last `measured` of each round. A step that was two in one used to be measured twice."""
    last = {event["round"]: event for event in result["events"] if event.get("event") == "measured"}
    events = [
        event
        for event in result["events"]
        if event.get("event") != "measured" or event is last[event["round"]]
    ]
    return result | {"events": events}


def _read_reply(step, reply):
    """The parts of a result that the bot's answer gives."""
    read = {}
    if reply.refused:
        read["refusal"] = reply.content
    elif step.get("command") == "/fire export":
        (content,) = reply.files.values()
        read["scene"] = comparable_scene(json.loads(content))
    if reply.form:
        fields = [row["component"] for row in reply.form["components"]]
        read["form"] = [
            {"field": field["custom_id"], "holds": field.get("value") or "", "offers": _values([field])}
            for field in fields
        ]
    return read


def _id_of_menu(parts):
    """The id that a message's menu had in the earlier releases, when a panel was one menu. None if it is no panel."""
    for part in parts:
        route, *fields = part["custom_id"].split(":")
        if route == "who":
            return part["custom_id"]
        if route in ("do", "deed", "offer", "square", "turn"):
            return ":".join(["do", *fields[:3]])
    return None


def _values(parts):
    return [option["value"] for part in parts for option in part.get("options", ())]


def _holds(new, old):
    """As `holds`, which raises where a value has become one of another type."""
    try:
        return holds(new, old)
    except TypeError:
        return False


def _is_nested(value):
    return isinstance(value, dict | list)


def _written(value):
    return json.dumps(value, ensure_ascii=False)

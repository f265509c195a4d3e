"""A game with secrets is played beside a twin with none. Until one is found, nobody but the GM can tell them apart."""

import json
import re
from random import Random

import discord
import pytest

from bot.games.fire import access
from bot.games.fire import steps as committing
from bot.views import view_of
from bot.wording import words
from bot.wording.places import spelled_out
from tests.driver import open_game

# A hall, a closet behind a door and, behind a secret door, a vault. The map is as large without it.
ROOMS = [(0, 0, 5, 7), (5, 1, 1, 1), (6, 0, 3, 2)]
VAULT = [(5, 5, 1, 1), (6, 4, 3, 3)]
DOORS = [(0, 0, 3), (5, 1, 1), (5, 5, 6)]

GLANCES = [
    "spectator /fire status whole:true",
    "spectator /log",
    "spectator /log format:json",
    "spectator click {dice}",
    "aside /fire status channel:{channel}",
    "aside /log channel:{channel}",
    "boris /fire status",
    "boris click {move}",
    "boris /character move to:outside carry:Zebedee",
    "boris /character move to:Gue",
    "boris /fire douse with:water at:Guest 1",
    "boris /character move to:I7 open_doors:true",
    "boris suggest character move, carry",
    "boris suggest character move, to",
    "boris suggest fire door, at",
    "anna /character join name:Anna hp:90 at:outside",
    "anna /character join name:Andy hp:90 at:outside",
]
PLAY = [
    "gm /fire tick",
    "gm /fire tick rounds:4",
    "gm /fire tick rounds:9",
    "boris /fire douse with:water amount:1",
    "boris /character done",
]
# Each is played only in the game with secrets, and must leave no mark.
IN_SECRET = [
    ["/character edit name:Zebedee damage:2"],
    ["/character edit name:Guest 1 heal:1", "/fire undo"],
    ["/character leave name:Guest 2", "/fire undo"],
]
SCENES = {
    "dungeon": ("map:{file} material:straw at:H2", "B7", "I2", "I7"),
    "inn": ("scene:inn", "outside", "near", "upstairs"),
}


def dungeon(folder, *, vault):
    rects = [dict(zip("xywh", rect, strict=True)) for rect in ROOMS + VAULT * vault]
    doors = [{"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind} for x, y, kind in DOORS[: 2 + vault]]
    file = folder / "cellar.json"
    file.write_text(json.dumps({"version": "1", "title": "", "rects": rects, "doors": doors}))
    return file


def traces(game, message):
    """All that is in a message, less Discord's ids, the time, and the count of steps in a button's id."""
    files = [game.table.content_at(it.url) for it in message.attachments]
    parts = [
        message.content,
        [embed.to_dict() for embed in message.embeds],
        message.components,
        [(it.filename, it.description) for it in message.attachments],
        [file.decode() if file[:1] in b"#{" else hash(file) for file in files],
    ]
    return re.sub(r"\d{12,}(:\d+)?|\d\d:\d\d:\d\d", "", repr(parts))


def seats_at(table):
    return {
        "gm": (table.gm, table.channel),
        "boris": (table.player(1), table.channel),
        "anna": (table.player(2), table.channel),
        "spectator": (table.player(3), table.channel),
        "aside": (table.player(3), table.guild.create_text_channel("aside")),
    }


async def take(game, seats, step):
    """All that a step lets anyone but the GM see."""
    seat, _, command = step.partition(" ")
    table, (actor, channel) = game.table, seats[seat]
    if command.startswith("suggest "):
        return repr(await actor.autocomplete(channel, *command.removeprefix("suggest ").split(", "), ""))
    ru = table.language == "ru"
    command = command.format(
        channel=table.channel.name, dice="Броски" if ru else "Dice", move="Идти" if ru else "Move"
    )
    reply = await game.step(actor, command, channel)
    own = [it for it in reply.messages if seat != "gm" and it.ephemeral]
    public = table.messages.seen_by(None)
    return "\n".join([*(traces(game, it) for it in own + public), str(len(game.pings()))])


async def played(folder, scene, steps, seed, language, *, secrets):
    """What each step showed, and all that the GM was told besides."""
    folder = folder / f"{len(list(folder.iterdir()))}"
    folder.mkdir()
    building, entrance, near, far = SCENES[scene]
    async with open_game(f"sqlite:///{folder}/game.db", language, seed) as game:
        table, chance, told = game.table, Random(seed), []
        seats = seats_at(table)
        shown = [
            await take(game, seats, "gm /fire start " + building.format(file=dungeon(folder, vault=secrets)))
        ]
        if secrets:
            told.append(await game.gm(f"/character join name:Zebedee at:{near} hp:6 hidden:true"))
            told.append(await game.gm(f"/character join name:Guest at:{far} count:3 hidden:true asleep:true"))
        for step in [
            f"boris /character join name:Boris hp:200 at:{entrance}",
            "gm /fire set pace:post",
            *steps,
        ]:
            if secrets and chance.random() < 0.15:
                told += [await game.gm(command) for command in chance.choice(IN_SECRET)]
            shown.append(await take(game, seats, step))
        if secrets:
            assert all(reply.private and not reply.refused for reply in told)
            assert (await game.fire()).scene.state.has_secrets
        return shown, (await game.gm("/log")).files["log.md"].decode()


@pytest.mark.parametrize(("scene", "language", "seed"), [("dungeon", "ru", 1), ("inn", "en", 2)])
async def test_nobody_but_the_gm_can_tell_a_game_with_secrets_from_its_twin(tmp_path, scene, language, seed):
    steps = [*GLANCES, *PLAY]
    Random(seed).shuffle(steps)
    steps = ["gm /fire tick", *steps, "gm /fire edit at:fire to:out", "spectator /log format:json"]
    twin, _ = await played(tmp_path, scene, steps, seed, language, secrets=False)
    shown, gms_log = await played(tmp_path, scene, steps, seed, language, secrets=True)
    for step, one, other in zip(["start", "join", "pace", *steps], shown, twin, strict=True):
        assert one == other, step
    assert gms_log.count("Zebedee") > 3 and "recap.gif" in shown[-2]


@pytest.mark.parametrize(
    ("module", "step"), [(access, "spectator /fire status"), (committing, "boris /character done")]
)
async def test_that_would_be_noticed_if_the_view_were_bypassed(tmp_path, monkeypatch, module, step):
    monkeypatch.setattr(module, "view_of", lambda fire, viewer: view_of(fire, "gm"))
    twin, _ = await played(tmp_path, "dungeon", [step], 0, "en", secrets=False)
    shown, _ = await played(tmp_path, "dungeon", [step], 0, "en", secrets=True)
    assert shown[-1] != twin[-1]


async def test_each_secret_is_kept_until_it_is_found_or_the_fire_is_ended(game, tmp_path):
    async def known():
        seen = [await game.anna("/log format:json"), await game.anna("/fire status")]
        text = "".join(
            traces(game, it) for it in [*game.table.messages.seen_by(None), *(s.message for s in seen)]
        )
        return set(re.findall(r"Guest \d|Zebedee|\b[HIJ][678]\b", text))

    await game.gm(f"/fire start map:{dungeon(tmp_path, vault=True)} at:B7")
    await game.gm("/character join name:Guest 1 at:J8 hidden:true")
    await game.gm("/character join name:Guest 2 at:J2 hidden:true")
    await game.gm("/character join name:Zebedee at:outside hidden:true")
    await game.gm("/fire edit at:I7 to:furniture")
    await game.boris("/character join name:Boris at:E3 hp:50")
    await game.gm("/fire tick")
    assert await known() == set()
    status = await game.gm("/fire status")
    assert all(word in status.text for word in ("Guest 2", "Zebedee", "hidden"))

    await game.boris("/character move to:H3 open_doors:true")
    assert await known() == {"Guest 1"}
    assert (await game.character("Guest 1")).at == "J2"

    await game.gm("/fire undo")
    await game.refuses(game.boris, "/character move to:outside carry:Guest 2", "Boris")
    exported = tmp_path / "export.json"
    exported.write_bytes(next(iter((await game.gm("/fire export")).files.values())))
    thread = await game.thread()
    await game.gm(f"/fire start map:{exported}", thread)
    assert (await game.fire(thread)).scene == (await game.fire()).scene

    moved = await game.gm("/character move name:Guest 2 to:B2 open_doors:true")
    assert (
        all(it.ephemeral for it in moved.messages)
        and "Guest" in moved.text
        and "opens the door" in game.public_messages()[-1].text
    )
    await game.gm("/fire undo")

    assert "secret room" in (await game.gm("/fire edit at:G7 to:dry")).text
    assert not (await game.boris("/character move to:H7")).refused
    assert "Zebedee" not in await known()
    assert "Zebedee" in (await game.gm("/fire end")).text
    assert "Zebedee" in (await game.anna("/log")).files["log.md"].decode()


RESCUE = [
    "boris /character move to:garret open_doors:true",
    "boris /character move to:{place} open_doors:true",
    "boris /character move to:outside carry:{hidden}",
    "boris /fire blast with:fireball at:{place} damage:1d6",
    "boris /fire shoot at:{hidden} distance:30",
    "anna /character join name:{hidden} at:outside",
    "gm /fire blast with:fire at:{place} radius:15 damage:1d4",
    "gm /fire shoot at:Boris distance:30 shots:3",
    "gm /character move name:{hidden} to:{place} open_doors:true",
    "gm /fire douse with:water by:{hidden}",
    "gm /fire tick rounds:5",
    "gm /fire tick rounds:5",
    "gm /fire undo",
    "spectator /log format:json",
    "spectator /fire status",
]


@pytest.mark.parametrize("seed", range(1))
async def test_a_random_rescue_names_nobody_before_they_are_found(sqlite_url, seed):
    async with open_game(sqlite_url, seed=seed) as game:
        seats, chance, known = seats_at(game.table), Random(seed), set()
        await game.gm("/fire start scene:inn people:true")
        await game.boris("/character join name:Boris hp:300 fortitude:20 at:outside")
        for step in [RESCUE[0], *chance.sample(RESCUE, len(RESCUE))]:
            scene = (await game.fire()).scene
            hidden = [it for it in scene.state.characters if it.hidden]
            facts = {
                "hidden": chance.choice(hidden).name,
                "place": spelled_out(chance.choice(hidden).at, words("en")),
            }
            step = step.format(**facts)
            shown = await take(game, seats, step)
            everyone = (await game.fire()).scene.state.characters
            known |= {mark for it in everyone if not it.hidden for mark in (it.name, it.id)}
            for it in (it for it in everyone if known.isdisjoint((it.name, it.id))):
                typed = it.name in step and not step.startswith("gm")  # a refusal quotes it
                assert (typed or it.name not in shown) and str(it.id) not in shown, step
        assert any(str(mark).startswith("Guest") for mark in known)
        await game.gm("/fire edit at:fire to:out")
        ending = await game.gm("/fire end")
        assert all(it.name in ending.text for it in everyone)


async def test_a_manager_knows_the_secrets_until_they_play(game):
    role = game.table.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    manager = game.newcomer("Mia", roles=[role])
    await game.gm("/fire start scene:inn")
    await manager("/character join name:Guest at:outside flees:true")
    await manager("/character join name:Zebedee at:upstairs hidden:true")
    assert "Zebedee" in (await manager("/fire status")).text
    assert "Guest" not in (await manager("/fire douse with:water amount:1")).content

    await manager("/character join name:Mia at:outside")
    assert "Zebedee" not in (await manager("/fire status")).text
    await game.gm("/character edit name:Zebedee damage:1")
    await game.refuses(manager, "/fire undo", "GM")


async def test_a_command_aimed_at_someone_hidden_is_not_shown(game):
    await game.gm("/fire start")
    await game.gm("/character join name:Zebedee at:kitchen hidden:true")
    assert not (await game.gm("/fire edit at:B2 to:straw")).private
    for step in "/fire edit at:B3, Zebedee to:straw", "/fire blast with:fireball at:Zebedee":
        reply = await game.gm(step)
        assert reply.private and not reply.refused
        assert game.public_messages()[-1].content == reply.content

"""Whole games, played at random from `legal_actions`, with hidden people, foes, blasts and edits.

Each is played through the real store, beside a twin that has no hidden people.
"""

from collections import Counter
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from typing import get_args

import pytest

from bot.cards.actions import action_text
from bot.cards.fire import round_card
from bot.cards.offers import offer_description, offer_label
from bot.cards.story import story_lines
from bot.cards.summary import ledger_lines
from bot.games.caller import Caller
from bot.games.fire.access import access_of
from bot.games.fire.changes import End, Tick, Undo
from bot.games.fire.menu_values import read_pick, value_of
from bot.games.fire.readers.blasting import read_blast
from bot.games.fire.readers.characters import read_revision
from bot.games.fire.readers.editing import CHANGES, read_edit, read_options
from bot.games.fire.readers.fighting import read_orders
from bot.games.fire.readers.joining import read_gms_people, read_join
from bot.games.fire.readers.marking import read_mark
from bot.games.fire.reports import plan_to_export
from bot.games.fire.requests import request
from bot.games.fire.saving import save_scene
from bot.games.fire.starting import Saved, Setup, start
from bot.games.fire.steps import play
from bot.games.log import write_log
from bot.games.services import Services
from bot.maps.export import read_export, write_export
from bot.parsing.sheet import SheetOptions
from bot.store.address import read_address
from bot.store.formats import EVENTS
from bot.store.records import Origin
from bot.store.store import Store
from bot.wording import words
from rules.dice import seeded
from rules.fire.actions.act import act
from rules.fire.actions.legal import legal_actions
from rules.fire.model import events as ev
from rules.fire.model.blasts import BLASTS
from rules.fire.model.character import NOBODY, Orders, Sheet
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.scene import Scene
from rules.fire.queries.places import squares_called
from rules.fire.queries.replay import replay
from rules.fire.queries.views import seen_events, seen_scene
from rules.refusal import Refusal
from tests.driver import lay_empty_database
from tests.rules.fire.prospects import check_prospect
from tests.rules.fire.scenes import BOW, SWORD

GM = 99
PLAYERS = {1: "Boris", 2: "Anna", 3: "Clara", 4: "Dmitri"}  # each user's character has the user's id
STEPS = 80
STEPS_BESIDE_THE_TWIN = 40
WITH_FOES = range(9, 100)  # seeds
SAY = words("en")


class Table:
    """One game, with no Discord round it."""

    def __init__(self, services):
        self.services = services
        self.interactions = count(1)

    def caller(self, user):
        origin = Origin(next(self.interactions), 1, 1, user, f"User {user}", made_at=1_800_000_000)
        return Caller(origin, "en", "en", True, False, frozenset(), upload_limit=10**7)

    async def fire(self):
        return await self.services.store.fires.live_in(1)

    async def play(self, user, change):
        return await play(self.services, self.caller(user), change)

    async def attempt(self, user, change):
        """What the players are shown of a change, or its refusal."""
        try:
            played = await self.play(user, change)
        except Refusal as refusal:
            return refusal.reason
        card = round_card(played.fire, SAY)
        line = action_text(played.after_action.scene, played.events, SAY)
        return played.fire.scene, played.fire.summary, played.fire.round, card.description, line


@asynccontextmanager
async def opened(file, scene, seed, system, *, with_hidden):
    address = read_address(f"sqlite:///{file}")
    await lay_empty_database(address)
    table = Table(Services(Store(address), seed=seed))
    chance = Random(seed)
    try:
        await table.services.store.settings.change(1, {"system": system})
        await start(table.services, table.caller(GM), scene, Setup(channel_id=1))
        await table.play(
            GM,
            request(
                read_options,
                strict=seed % 2 == 0,
                bleeding=seed % 4 < 2,
                water="carried" if seed % 3 == 0 else "free",
            ),
        )
        floors = sorted(squares_called((await table.fire()).scene, "inside")[-1])
        for user, name in PLAYERS.items():
            sheet = Sheet(
                hp=chance.choice([8, 25, 60]),
                armor="metal" if user == 1 else "none",
                attack=SWORD if user != 2 else None,
                bow=BOW if user != 3 else None,
            )
            await table.play(
                user, request(read_join, name=name, sheet=sheet, at="outside", bystander_if_gms=False)
            )
        for name, hidden in ("Cook", False), ("Child", False), ("Guest", True), ("Guest", True):
            at = chance.choice(floors)
            marks = {"asleep": True, "hidden": hidden, "flees": name == "Cook", "count": 2 if hidden else 1}
            if with_hidden or not hidden:
                await table.play(GM, request(read_gms_people, name=name, sheet=Sheet(hp=9), at=at, **marks))
        for hidden in (False, True) if seed in WITH_FOES else ():
            sheet = Sheet(hp=12, attack=SWORD, bow=chance.choice([BOW, None]))
            marks = {"asleep": False, "hidden": hidden, "flees": True, "count": 3, "foe": True}
            joining = request(read_gms_people, name="Bandit", sheet=sheet, at=chance.choice(floors), **marks)
            if with_hidden or not hidden:
                await table.play(GM, joining)
        yield table
    finally:
        await table.services.close()


def gms_meddling(scene, chance):
    """A blast, an edit or a correction, often where someone is. It may well be refused."""
    known = scene.state.known
    occupied = [character.at for character in scene.state.characters if character.at != OUTSIDE]
    at = chance.choice(occupied if occupied and chance.random() < 0.5 else sorted(scene.building.tiles))
    kind = chance.choice(list(BLASTS))
    damage = "2d6" if BLASTS[kind].damage or BLASTS[kind].shape == "place" else None
    revision = dict.fromkeys(["damage", "heal", "hot_metal", "at", "alight"])
    revision |= chance.choice([{"damage": 7}, {"heal": 20}, {"at": at}, {"alight": True}])
    some_orders = [chance.choice(get_args(Orders))] if any(other.orders for other in known) else []
    marks = dict.fromkeys(["name", "roof", "ceiling", "entrance"])
    marks |= chance.choice(
        [{"name": "Nook"}, {"roof": False, "name": "Court"}, {"roof": True}, {"entrance": True}]
    )
    return chance.choice(
        [
            request(read_mark, at=at, **marks),
            request(read_blast, by=NOBODY, kind=kind, at=at, damage=damage, dc=None, radius=None),
            request(read_edit, at=at, to=chance.choice(CHANGES), hp=None, hardness=None, flammable=None),
            request(read_revision, who=chance.choice(known).id, figures=SheetOptions(), **revision),
            *[request(read_orders, who=None, orders=orders) for orders in some_orders],
        ]
    )


def check_offers(fire, user, chance, tried):
    """Every offer is accepted, and goes as its prospect says. Gives one whose label has been tried least."""
    access = access_of(fire, user, is_gm=False, language="en")
    actor = access.actor(user)
    offers = legal_actions(fire.scene, actor)
    assert offers == legal_actions(access.scene, actor), "what is offered tells of a secret"
    for offer in offers:
        dice = seeded(chance.random())
        _, events = act(fire.scene, actor, offer.action, dice, secret_dice=dice, walk=offer.walk)
        assert len(events) > 1, f"{offer} did nothing"
        assert value_of(offer) and offer_label(offer, SAY) and offer_description(offer, access.scene, SAY)
        check_prospect(access.scene, actor, offer)
    shuffled = chance.sample(offers, len(offers))
    return min(shuffled, key=lambda offer: tried[offer.label], default=None)


def check_holds(scene):
    """Whoever is carried is in the arms of someone who can hold them."""
    for character in scene.state.characters:
        if character.carried_by:
            carrier = scene.character(character.carried_by)
            assert carrier.at == character.at
            assert not carrier.helpless


def check_export(fire):
    plan = read_export(write_export(plan_to_export(access_of(fire, GM, is_gm=True, language="en"))))
    assert plan.scene == fire.scene
    assert plan.summary == fire.summary


async def check_undo(table, before, user, change):
    """Undo restores the fire, and the same change then goes the same way."""
    after = await table.fire()
    await table.play(GM, Undo())
    undone = await table.fire()
    assert (undone.scene, undone.summary, undone.round) == (before.scene, before.summary, before.round)
    await table.play(user, change)
    again = await table.fire()
    assert (again.scene, again.summary) == (after.scene, after.summary)


async def check_ending(table):
    """The recap and a player's log tell one story, which is true of each person; and the film ends on the scene."""
    stored = await table.fire()
    recap = (await table.play(GM, End())).fire
    log = await write_log(table.services, table.caller(1), 1, "all", 1, as_data=False)
    in_brief = log.files[0].content.decode().split("\n## ")[1]
    assert in_brief.splitlines()[3:] == [
        f"- {line}" for line in story_lines(recap.summary, SAY) + ledger_lines(recap.summary, SAY)
    ]

    for character in recap.scene.state.characters:
        fortunes = recap.summary.people.get(character.id, ev.Fortunes(character.name))
        assert fortunes.name == character.name
        assert character.alive or "dead" in fortunes.fates
        assert sum(fortunes.harm.values()) >= character.sheet.hp - character.hp

    store = table.services.store
    events = [event for step in await store.journal.steps_of(stored.id) for event in EVENTS.unpack(step)]
    opening = seen_scene(Scene(stored.scene.building, await store.fires.opening(stored)), "after_the_end")
    (replayed,) = replay(
        opening, seen_events(events, "after_the_end"), recap.scene, {stored.scene.state.round}
    )
    assert replayed.state.burning == recap.scene.state.burning
    assert standing_of(replayed) == standing_of(recap.scene)


async def check_saving(table, ended):
    """Whatever was done in round 0, the scene can be saved, and starts again sound and with no players."""
    access = access_of(ended, GM, is_gm=True, language="en")
    await save_scene(table.services, table.caller(GM), access, "Again", None, replacing=False)
    await start(table.services, table.caller(GM), Saved("Again"), Setup(channel_id=1))
    again = await table.fire()
    assert again.scene.state.round == 0 and not again.scene.state.has_players
    check_export(again)


def standing_of(scene):
    return {
        person.id: (person.name, person.at, person.hp, person.health, person.asleep)
        for person in scene.state.characters
    }


def hidden_in(fire):
    return [character for character in fire.scene.state.characters if character.hidden]


async def play_whole_game(folder, scene, seed, system="articles"):
    """Play and check one game. Gives a count of what was tried."""
    chance = Random(seed)
    tried = Counter()
    async with (
        opened(folder / f"{seed}.db", scene, seed, system, with_hidden=True) as table,
        opened(folder / f"{seed}-twin.db", scene, seed, system, with_hidden=False) as twin,
    ):
        for step in range(STEPS):
            before = await table.fire()
            user = chance.choice([*PLAYERS, GM, GM])
            if user == GM and chance.random() < 0.6:
                change = Tick(rounds=chance.choice([1, 1, 3]))
            elif user == GM:
                change = gms_meddling(before.scene, chance)
            elif offer := check_offers(before, user, chance, tried):
                change = request(read_pick, who=user, value=value_of(offer))
                tried[offer.label] += 1
            else:
                continue

            shown = await table.attempt(user, change)
            after = await table.fire()
            if isinstance(shown, str):
                assert user == GM, f"an offer was refused: {shown}"
                assert after == before
                continue
            if step < STEPS_BESIDE_THE_TWIN:
                if len(hidden_in(after)) < len(hidden_in(before)):  # a find would part the two games
                    await table.play(GM, Undo())
                    continue
                assert await twin.attempt(user, change) == shown
                tried["beside the twin"] += 1
            check_holds(after.scene)
            if chance.random() < 0.2:
                check_export(after)
                await check_undo(table, before, user, change)
        stored = await table.fire()
        await check_ending(table)
        await check_saving(table, stored)
    return tried


@pytest.mark.parametrize(
    ("scene", "seeds"), [("inn", (1, 2)), ("street", (3, 4)), ("ship", (5, 6)), ("tavern", (7, 8))]
)
async def test_a_whole_game_keeps_every_promise(tmp_path, scene, seeds):
    tried = Counter()
    for seed in seeds:
        tried += await play_whole_game(tmp_path, scene, seed)
    assert tried["beside the twin"] >= 30
    assert len(tried) >= 15


@pytest.mark.parametrize(("scene", "seeds"), [("tavern", (9, 10)), ("street", (11, 12))])
async def test_a_whole_game_with_foes_keeps_every_promise(tmp_path, scene, seeds):
    tried = Counter()
    for seed in seeds:
        tried += await play_whole_game(tmp_path, scene, seed)
    assert tried["beside the twin"] >= 30
    assert tried["fight.strike"] and tried["fight.shoot"]


@pytest.mark.parametrize(("system", "seed"), [("bx", 13), ("3.5", 16), ("5e", 17), ("5e", 20)])
async def test_a_whole_game_of_another_system_keeps_every_promise(tmp_path, system, seed):
    tried = await play_whole_game(tmp_path, "tavern", seed, system)
    assert tried["beside the twin"] >= 10


@pytest.mark.parametrize("seed", range(9, 13))
async def test_a_long_round_of_preparing_among_players_leaves_a_sound_scene_to_save(tmp_path, seed):
    chance = Random(seed)
    async with opened(tmp_path / "test.db", "tavern", seed, "articles", with_hidden=True) as table:
        for _ in range(60):
            fire = await table.fire()
            user = chance.choice([*PLAYERS, GM, GM, GM])
            if user == GM:
                await table.attempt(GM, gms_meddling(fire.scene, chance))
            elif offers := legal_actions(
                fire.scene, access_of(fire, user, is_gm=False, language="en").actor(user)
            ):
                await table.play(user, request(read_pick, who=user, value=value_of(chance.choice(offers))))
        fire = await table.fire()
        await table.play(GM, End())
        await check_saving(table, fire)

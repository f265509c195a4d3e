"""A state machine plays random commands, undos and reloads through the real cogs."""

import asyncio
import tempfile
from contextlib import AsyncExitStack

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.games.fire.readers.editing import CHANGES
from bot.maps.validation import check_scene, check_values
from bot.store.address import read_address
from bot.store.store import Store
from tests.driver import open_game

NAMES = st.sampled_from(["Boris", "Anna"])
SQUARES = st.builds("{}{}".format, st.sampled_from("BCDEF"), st.integers(2, 6))
PLACES = st.one_of(
    SQUARES, NAMES, st.sampled_from(["outside", "inside", "near", "fire", "smoke", "water", "hall"])
)
EDGES = st.builds("{} {}".format, SQUARES, st.sampled_from(["east", "south"]))
ACTIONS = st.one_of(
    st.builds(
        "/character join name:{} at:{} hp:{} armor:metal gear:cloak, bow".format,
        NAMES,
        PLACES,
        st.sampled_from([3, 80]),
    ),
    st.builds("/character move to:{} name:{} open_doors:{}".format, PLACES, NAMES, st.booleans()),
    st.builds("/character move to:{} name:Boris carry:Anna".format, PLACES),
    st.builds("/character extinguish name:{} how:{}".format, NAMES, st.sampled_from(["roll", "water"])),
    st.builds(
        "/character edit name:{} {}".format,
        NAMES,
        st.sampled_from(["heal:9", "damage:9", "hp:5", "at:fire", "gear:rope"]),
    ),
    st.builds("/character leave name:{}".format, NAMES),
    st.builds(
        "/fire douse with:{} by:{} at:{} repeat:{}".format,
        st.sampled_from(["water", "blanket", "cold amount:d6"]),
        NAMES,
        PLACES,
        st.booleans(),
    ),
    st.builds("/fire door at:{}".format, PLACES),
)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.fire, self.history = asyncio.Runner(), None, []
        self.folder = tempfile.TemporaryDirectory()
        self.url = f"sqlite:///{self.folder.name}/random.db"
        self.stack = AsyncExitStack()

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()
        self.folder.cleanup()

    def take(self, step):
        """Returns the scene before the step, if the step was played."""
        before, reply = self.fire, self.runner.run(self.game.gm(step))
        self.fire = self.runner.run(self.game.fire())
        if reply.refused:
            assert self.fire == before
            return None
        assert before is None or self.fire.version == before.version + 1
        self.history.append(before)
        return before and before.scene

    @initialize(
        seed=st.integers(0, 99),
        scene=st.sampled_from(["tavern", "keep", "barn source:object"]),
        language=st.sampled_from(["en", "ru"]),
    )
    def start(self, seed, scene, language):
        self.game = self.runner.run(self.stack.enter_async_context(open_game(self.url, language, seed)))
        for step in (
            f"/fire start scene:{scene}",
            "/character join name:Boris at:near hp:80 gear:cloak",
            "/character join name:Anna",
        ):
            self.take(step)

    @rule(
        step=st.one_of(
            ACTIONS,
            st.builds("/fire tick rounds:{}".format, st.integers(1, 8)),
            st.builds("/fire tick targets:{}".format, PLACES),
        )
    )
    def play(self, step):
        if before := self.take(step):
            after = self.fire.scene
            assert all(
                after.hp(place) <= before.hp(place)
                for place in (*after.building.tiles, *after.building.barriers)
            )
            assert before.state.gone <= after.state.gone and before.state.fallen <= after.state.fallen

    @rule(at=st.one_of(PLACES, EDGES), to=st.sampled_from(CHANGES))
    def edit(self, at, to):
        self.take(f"/fire edit at:{at} to:{to}" + " hp:3" * (to == "figures"))

    @rule()
    def undo(self):
        if self.take("/fire undo"):
            _, expected = self.history.pop(), self.history.pop()
            assert (self.fire.scene, self.fire.summary) == (expected.scene, expected.summary)

    @rule()
    def reload(self):
        async def afresh():
            store = Store(read_address(self.url))
            try:
                return await store.fires.live_in(self.fire.channel_id)
            finally:
                await store.database.close()

        assert self.runner.run(afresh()) == self.fire

    @invariant()
    def is_a_scene_that_an_export_would_take_back(self):
        check_scene(self.fire.scene, self.fire.summary)
        check_values(msgspec.to_builtins(self.fire.scene.state), "state")


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=5, stateful_step_count=40)

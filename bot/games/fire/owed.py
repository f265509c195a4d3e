"""What an owed post is to say. That is worked out when it is sent, from the fire as it then stands."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.fire import round_card
from bot.cards.recap import recap_card
from bot.games.fire.reports import recap_job, recap_viewer
from bot.games.fire.turns import users_to_ping
from bot.games.services import Services
from bot.store.records import Post, StoredFire
from bot.views import FireView, view_of
from bot.wording import Language, words
from bot.wording.text import plain
from rules.refusal import Refusal


class Content(Struct, frozen=True):
    """The `card` to show, if any. A round's card that is still open `shows` that version of its fire.

    For a round that is over, no card means that its message is right as it is, but for its buttons.
    """

    card: Card | None
    shows: int | None = None


def open_card(fire: FireView, language: Language) -> Content:
    """The card of the present round, from the players' view."""
    return Content(round_card(fire, words(language)), shows=fire.version)


async def content_of(services: Services, post: Post, most_bytes: int) -> Content:
    """Load a post's fire, and make its message, with files of `most_bytes` at most."""
    fires = services.store.fires
    live = await fires.live_in(post.channel_id)
    fire = live if live and live.id == post.fire_id else await fires.by_id(post.fire_id, post.channel_id)
    if fire is None:
        return Content(None)
    language = (await services.store.settings.of(post.home_id)).language or fire.language
    in_this_round = fire is live and fire.round_version <= post.version
    match post.kind:
        case "card" if in_this_round:
            return await services.in_a_thread(
                post.home_id, lambda: open_card(view_of(fire, "players"), language)
            )
        case "card":
            return Content(await _closed_card(services, post, fire, language))
        case "out" | "ended":
            return Content(await _recap(services, post, fire, language, most_bytes))
    return Content(await _ping(services, post, fire, language) if in_this_round else None)


async def _closed_card(services: Services, post: Post, fire: StoredFire, language: Language) -> Card | None:
    """A past round's last state, without buttons. None if its message shows that already, or it was taken back."""
    last_version = post.due - 1
    if post.shown == last_version or post.depth is None:
        return None
    is_last_round = fire.round_version == post.version
    then = fire if is_last_round else await services.store.fires.as_it_stood(fire, post.depth)
    if then is None:
        return None
    card = await services.in_a_thread(
        post.home_id, lambda: round_card(view_of(then, "players"), words(language))
    )
    return replace(card, rows=())


async def _ping(services: Services, post: Post, fire: StoredFire, language: Language) -> Card | None:
    """Call whoever is awaited. It is a message of its own, since an edit pings nobody."""
    present = await services.store.journal.users_at(fire.id)
    user_ids = users_to_ping(view_of(fire, "players"), post.kind, present)
    if not user_ids:
        return None
    who = " ".join(f"<@{user_id}>" for user_id in user_ids)
    text = words(language)(f"summons.{post.kind}", who=who, round=str(fire.scene.state.round))
    return Card(text, pings=user_ids)


async def _recap(
    services: Services, post: Post, fire: StoredFire, language: Language, most_bytes: int
) -> Card | None:
    """A fire's recap. None if an undo has lit it again. If the worker is too busy, a button stands for its pictures."""
    state = fire.scene.state
    if post.kind == "out" and not state.over:
        return None
    if post.kind == "ended" and _is_called_off(fire):
        return Card(words(language)("recap.called_off", name=plain(fire.name)))
    had_its_pictures = post.kind == "ended" and state.over
    viewer = await recap_viewer(services, fire.id)
    pictures = None
    if state.round and not had_its_pictures:
        with suppress(Refusal):
            job = await recap_job(services, fire, viewer, language, most_bytes)
            pictures = await services.report_for_home(post.home_id, job)
    return recap_card(view_of(fire, viewer), pictures, words(language), ended=viewer == "after_the_end")


def _is_called_off(fire: StoredFire) -> bool:
    """Whether a ready-made scene is being ended before any round or wound. A recap would spoil its next start."""
    state = fire.scene.state
    has_an_ambush = any(character.hidden and character.role == "foe" for character in state.characters)
    anyone_hurt = any(
        person.harm for person in (*fire.summary.people.values(), *fire.summary.unseen.values())
    )
    return state.round == 0 and not anyone_hurt and (state.peopled or has_an_ambush)

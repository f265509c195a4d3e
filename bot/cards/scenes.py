"""A GM's saved scenes."""

from collections.abc import Sequence

from bot.cards.card import Card, fitted
from bot.store.records import SceneOnShelf
from bot.wording import Words
from bot.wording.text import plain

_ROOM_FOR_THE_LIST = 4000


def saved_card(scene: SceneOnShelf, say: Words) -> Card:
    """Say what has been kept, and how to start it."""
    return Card(say("saved.kept", scene=_line(scene, say)))


def shelf_card(shelf: Sequence[SceneOnShelf], say: Words, *, removed: SceneOnShelf | None) -> Card:
    """List the scenes, under the name of one that has just been `removed`, if any."""
    lines = [say("saved.removed", name=plain(removed.name))] if removed else []
    lines.append(say("saved.count", count=len(shelf)) if shelf else say("saved.none"))
    listed = fitted([_line(scene, say) for scene in shelf], _ROOM_FOR_THE_LIST, say, more="more")
    return Card("\n".join(lines), description="\n".join(listed))


def _line(scene: SceneOnShelf, say: Words) -> str:
    """Such as `Old mill · 3 storeys · 4 people · 2 foes`."""
    counts = {"storeys": scene.storeys, "people": scene.people, "foes": scene.foes}
    parts = [say(f"saved.{what}", count=count) for what, count in counts.items() if count]
    return " · ".join([f"**{plain(scene.name)}**", *parts])

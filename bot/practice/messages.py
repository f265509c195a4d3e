"""The table's messages as they now stand, and what each interaction did to them."""

from copy import copy
from dataclasses import dataclass

import simcord
from simcord.backend.models import Message, ResponseKind
from simcord.results import InteractionResult, ResponseMessage


@dataclass(frozen=True)
class Outcome:
    """What one interaction showed. A private menu that updated itself is in `answer`, and not in `edited`."""

    answer: list[ResponseMessage]
    edited: list[ResponseMessage]
    posted: list[ResponseMessage]  # through a channel, and not as an answer
    updated_itself: bool


class Messages:
    """`pinged` holds a user's id for each ping so far."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._last_seen: dict[int, Message] = {}
        self.pinged: list[int] = []

    def seen_by(self, user_id: int | None) -> list[ResponseMessage]:
        """In every channel, oldest first. With no user, the public ones."""
        return [ResponseMessage(self._env, it) for it in self._all() if it.visible_to(user_id)]

    def outcome_of(self, result: InteractionResult) -> Outcome:
        """Ask once, straight after the interaction. A card that only lost its buttons is not counted as edited."""
        interaction = result._interaction
        new, edited = self.catch_up()
        answer = [*filter(None, [result.response]), *result.followups]
        updated_itself = False
        if answer and answer[0].id == interaction.source_message_id:
            updated_itself = answer[0].ephemeral and (
                interaction.response_kind is ResponseKind.UPDATE or answer[0].id in [it.id for it in edited]
            )
            answer = answer if updated_itself else answer[1:]
        answered = {it.id for it in answer}
        return Outcome(
            answer,
            [it for it in edited if it.id not in answered],
            [it for it in new if it.id not in answered and it.id > interaction.id],
            updated_itself,
        )

    def catch_up(self) -> tuple[list[ResponseMessage], list[ResponseMessage]]:
        """The messages that are new since the last call, and those that were edited."""
        new, edited = [], []
        for message in self._all():
            before = self._last_seen.get(message.id)
            if before == message:
                continue
            self._last_seen[message.id] = copy(message)
            if before is None:
                new.append(ResponseMessage(self._env, message))
                if not (message.edited_timestamp or message.is_ephemeral):  # neither of these pings anyone
                    self.pinged += message.ping_user_ids
            elif _shows_more(message, before):
                edited.append(ResponseMessage(self._env, message))
        return new, edited

    def _all(self) -> list[Message]:
        channels = self._env.backend.messages.values()
        return sorted((it for channel in channels for it in channel.values()), key=lambda it: it.id)


def _shows_more(now: Message, before: Message) -> bool:
    if (now.content, now.embeds, now.attachments) != (before.content, before.embeds, before.attachments):
        return True
    return bool(now.components) and now.components != before.components

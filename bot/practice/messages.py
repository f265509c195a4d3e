"""The table's messages as they now stand, and what each interaction did to them."""

from copy import copy
from dataclasses import dataclass

import simcord
from simcord.backend.models import Message, ResponseKind
from simcord.results import InteractionResult, ResponseMessage


@dataclass(frozen=True)
class Effects:
    """What one interaction showed. A private menu that updated itself is in `answer`, and not in `edited`."""

    answer: list[ResponseMessage]
    edited: list[ResponseMessage]
    posted: list[ResponseMessage]  # through a channel, and not as an answer
    updated_itself: bool


class Messages:
    """Watches the table's messages. `pinged` holds a user's id for each ping so far."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._last_seen: dict[int, Message] = {}
        self.pinged: list[int] = []

    def seen_by(self, user_id: int | None) -> list[ResponseMessage]:
        """The messages that a user can see in every channel, oldest first. With no user, the public ones."""
        return [ResponseMessage(self._env, message) for message in self._all() if message.visible_to(user_id)]

    def effects_of(self, result: InteractionResult) -> Effects:
        """What an interaction showed. Ask once, straight after it.

        A card that only lost its buttons is not counted as edited.
        """
        interaction = result._interaction
        new, edited = self.catch_up()
        answer = [message for message in (result.response, *result.followups) if message]
        updated_itself = False
        # The simulator gives the message that a component is on as its response, even if nothing was done to it.
        if answer and answer[0].id == interaction.source_message_id:
            source = answer[0]
            was_edited = any(message.id == source.id for message in edited)
            updated_itself = source.ephemeral and (
                interaction.response_kind is ResponseKind.UPDATE or was_edited
            )
            if not updated_itself:
                del answer[0]
        answered = {message.id for message in answer}
        # Ids grow with time, so a message with a lower one is not this interaction's doing.
        return Effects(
            answer=answer,
            edited=[message for message in edited if message.id not in answered],
            posted=[message for message in new if message.id not in answered and message.id > interaction.id],
            updated_itself=updated_itself,
        )

    def catch_up(self) -> tuple[list[ResponseMessage], list[ResponseMessage]]:
        """The messages that are new since the last call, and those that were edited."""
        new = []
        edited = []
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
        return sorted(
            (message for channel in channels for message in channel.values()), key=lambda message: message.id
        )


def _shows_more(now: Message, before: Message) -> bool:
    """Whether an edit did more than take a message's buttons off."""
    if (now.content, now.embeds, now.attachments) != (before.content, before.embeds, before.attachments):
        return True
    return bool(now.components) and now.components != before.components

"""Answering with a roster's card."""

from bot.cards.roster import roster_card, with_figures
from bot.games.rosters.changing import Change
from bot.games.rosters.lineup import Lineup
from bot.interactions.context import Context
from bot.store.records import RosterChange


async def show_roster(context: Context, lineup: Lineup, undo_id: int | None) -> None:
    """Answer in public with a roster as it stands."""
    await _send(context, lineup, None, undo_id=undo_id, private=False)


async def show_change(context: Context, change: Change[RosterChange]) -> None:
    """Answer with a roster under the change that has just been made.

    Discord shows a command's options to whoever can see its answer, so typing a private roster's members gets a
    private one. The card of an undo has no Undo, which the second tap of a double one would land on.
    """
    deed = change.record.deed
    private = change.lineup.is_private and deed in ("saved", "edited")
    can_be_undone = deed not in ("saved", "copied", "undone")
    undo_id = context.caller.origin.interaction_id if can_be_undone else None
    await _send(context, change.lineup, change.record, undo_id=undo_id, private=private)


async def _send(
    context: Context, lineup: Lineup, record: RosterChange | None, *, undo_id: int | None, private: bool
) -> None:
    settings = await context.services.settings_for(context.caller)
    say = context.user_words if private else await context.table_words()
    who = context.caller.origin.user_name
    card = roster_card(lineup.seen, record, say, who=who, undo_id=undo_id, round_group=settings.round_groups)
    if private:
        card = with_figures(card, lineup.rosters[lineup.name], say)
    await context.reply.send(card, private=private)

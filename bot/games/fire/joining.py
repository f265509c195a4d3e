"""The figures that a player brings to a fire."""

from bot.games.caller import Caller
from bot.games.fire.access import FireAccess
from bot.games.services import Services
from bot.parsing.sheet import SheetOptions, blank_sheet
from rules.fire.model.character import Sheet
from rules.names import name_key
from rules.systems import System


async def sheet_for(
    services: Services, caller: Caller, name: str, figures: SheetOptions, system: System
) -> Sheet:
    """The figures given, over those that this character had last time."""
    remembered = await services.store.sheets.named(caller.origin.user_id, caller.origin.home_id, name)
    return figures.over(remembered or blank_sheet(system), system)


async def latest_character(services: Services, caller: Caller, access: FireAccess) -> tuple[str, Sheet]:
    """The caller's latest character who is not in this fire already, or a blank one."""
    present = {name_key(character.name) for character in access.scene.state.characters}
    remembered = await services.store.sheets.of(caller.origin.user_id, caller.origin.home_id)
    return next(
        (known for key, known in remembered.items() if key not in present),
        ("", blank_sheet(access.scene.state.game)),
    )

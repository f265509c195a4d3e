import pytest

from bot.maps.builtin import builtin
from tests.rules.fire.scenes import alight, with_boris

TAVERN = with_boris(alight(builtin("tavern").scene, "H4:I5"), "G4")


def cases(readings):
    return pytest.mark.parametrize(
        ("text", "value"), [(text, value) for value, texts in readings for text in texts]
    )

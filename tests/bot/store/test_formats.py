import pytest

from bot.store.formats import Blob, NewerFormat

FIRST = Blob(list[int])
SECOND = Blob(dict[str, list[int]], lambda figures: {"figures": figures})
THIRD = Blob(dict[str, int], lambda figures: {"figures": figures}, lambda it: {"sum": sum(it["figures"])})


def test_a_blob_goes_through_each_upgrade_after_its_own_version():
    assert THIRD.unpack(FIRST.pack([1, 2])) == THIRD.unpack(SECOND.pack({"figures": [3]})) == {"sum": 3}
    assert THIRD.unpack(THIRD.pack({"sum": 4})) == {"sum": 4}


def test_a_blob_of_a_later_version_is_not_misread():
    with pytest.raises(NewerFormat):
        SECOND.unpack(THIRD.pack({"sum": 4}))

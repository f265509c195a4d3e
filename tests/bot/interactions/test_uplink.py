from types import SimpleNamespace

import pytest

from bot.interactions import uplink


def test_the_speed_is_learnt_and_a_quick_failure_does_not_raise_it(monkeypatch):
    clock = SimpleNamespace(perf_counter=iter([0, 2, 2, 2.01, 3, 3.1]).__next__)
    monkeypatch.setattr(uplink, "time", clock)
    link = uplink.Uplink()
    with link.carrying(100_000):
        assert link.seconds_for(0) == 0
    assert link.seconds_for(100_000) == 2
    with pytest.raises(OSError), link.carrying(100_000):
        raise OSError
    with link.carrying(100_000):
        assert link.seconds_for(100_000) == 4
    assert link.seconds_for(100_000) == pytest.approx(0.1)

"""The unit that the manual gives."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.process.running import ROOT


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
def test_systemd_accepts_the_unit(tmp_path):
    (unit,) = re.findall(r"```ini\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)
    file = tmp_path / "strayfire.service"
    file.write_text(unit.replace("/opt/strayfire/bin/strayfire", sys.executable))  # it must exist
    verdict = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert verdict.returncode == 0 and "strayfire" not in verdict.stderr, verdict.stderr

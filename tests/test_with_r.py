import platform
import runpy
from pathlib import Path

import pytest


@pytest.mark.parametrize(("system", "machine"), [("Windows", "AMD64"), ("Linux", "aarch64")])
def test_it_says_at_once_what_to_run_where_r_cannot_be_fetched(monkeypatch, system, machine):
    script = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "with_r.py"))
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    with pytest.raises(SystemExit, match="python -m pytest rparity tests"):
        script["main"](["pytest"])

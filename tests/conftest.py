import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest

from svmdemo.language import set_language


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the user's preferences and recovered work, or another test's."""
    monkeypatch.setenv("SVMDEMO_HOME", str(tmp_path / "home"))
    yield
    set_language("en")

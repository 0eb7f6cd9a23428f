import math

import pytest

from svmdemo.svm import engine


@pytest.fixture
def compiled():
    engine.prepare(wait=True)
    assert engine.is_compiled()


@pytest.fixture
def go_plain(compiled, monkeypatch):
    """Call it to carry on without the compiled loop."""

    def switch():
        monkeypatch.setattr(engine, "_compiled", None)
        monkeypatch.setattr(engine, "PLAIN_ALLOWANCE", math.inf)

    return switch


@pytest.fixture(params=["plain", "compiled"])
def loop(request, go_plain):
    if request.param == "plain":
        go_plain()

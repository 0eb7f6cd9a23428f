import time

import pytest

from svmdemo.model import edits, frame


@pytest.fixture
def slow_solves(monkeypatch):
    """Each solve is listed, and goes on until the list ends in "enough"."""
    started, solve = [], frame.solve

    def slow(problem, guess, watch):
        def linger(solver):
            while started[-1] != "enough":
                watch(solver)
                time.sleep(0.005)

        started.append(problem)
        with frame.Solver(problem, guess) as solver:
            solver.advance()
            linger(solver)
        return solve(problem, guess, watch)

    monkeypatch.setattr(frame, "solve", slow)
    yield started
    started.append("enough")


def test_zooming_follows_a_long_solve_without_starting_it_again(ui, slow_solves):
    store = ui.store
    store.edit(lambda document: edits.change_settings(document, C=3))
    ui.qtbot.waitUntil(lambda: store.frame.progress is not None)
    width = store.frame.field.box.width
    ui.qtbot.wait(300)
    store.look(store.document.view.scaled(2, 2))
    ui.qtbot.waitUntil(lambda: store.frame.document is store.document)
    assert store.frame.field.box.width == pytest.approx(2 * width, rel=0.1)
    assert len(slow_solves) == 1
    store.edit(lambda document: edits.change_settings(document, C=4))
    ui.qtbot.waitUntil(lambda: len(slow_solves) == 2)

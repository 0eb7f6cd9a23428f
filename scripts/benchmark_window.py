"""Times drags in the real window, against a refit with scikit-learn and a redraw with matplotlib.

It needs a display: `xvfb-run -s "-screen 0 1920x1080x24" python scripts/benchmark_window.py`.
"""

import argparse
import os
import statistics
import tempfile
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent

from svmdemo.model import edits
from svmdemo.model.document import new_document
from svmdemo.model.lessons.catalogue import LESSON_NAMES
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.study.box import CANVAS
from svmdemo.study.shapes import Recipe, generate
from svmdemo.svm import engine
from svmdemo.ui.app import start_qt, tune_for_drags
from svmdemo.ui.window import Window
from svmdemo.ui.worker import Worker

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
KERNELS = {"linear": {}, "poly": {"degree": 3}, "rbf": {"width": 2}, "sigmoid": {}}
SECONDS = 1.0


class Bench:
    def __init__(self, size):
        self.app = start_qt()
        self.window = Window(edits.empty())
        self.window.resize(*size)
        self.window.show()
        tune_for_drags(self.window)
        self.store, self.canvas = self.window.store, self.window.workspace.canvas
        self.painted = []
        draw = self.canvas.picture._draw
        self.canvas.picture._draw = lambda p: (draw(p), self.painted.append(self.store.frame))

    def wait_until(self, done):
        while not done():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def load(self, document):
        self.store.load(document)
        self.settle()

    def settle(self):
        for _ in range(2):
            self.app.processEvents()
            self.wait_until(lambda: not any(w.busy for w in self.window.findChildren(Worker)))

    def send(self, kind, widget, at):
        button = NONE if kind == QEvent.Type.MouseMove else LEFT
        held = NONE if kind == QEvent.Type.MouseButtonRelease else LEFT
        keys = Qt.KeyboardModifier.NoModifier
        self.app.sendEvent(
            widget, QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, keys)
        )

    def drag(self, widget, path):
        """The median time from a move to its painted boundary, and the frames a second."""
        store, steps = self.store, iter(range(1, 10**9))

        def move():
            self.send(QEvent.Type.MouseMove, widget, path(next(steps)))

        self.send(QEvent.Type.MouseButtonPress, widget, path(0))
        delays, stop = [], time.perf_counter() + SECONDS
        while (began := time.perf_counter()) < stop:
            before = store.document
            move()
            if store.document is not before:
                self.wait_until(lambda: self.painted[-1].document is store.document)
                delays.append(time.perf_counter() - began)
        # Now as a real mouse does it, without waiting for the picture.
        mouse = QTimer(interval=4, timerType=Qt.TimerType.PreciseTimer)
        mouse.timeout.connect(move)
        mouse.start()
        self.painted[:] = self.painted[-1:]
        stop = time.perf_counter() + SECONDS
        self.wait_until(lambda: time.perf_counter() > stop)
        mouse.stop()
        rate = (len(set(map(id, self.painted))) - 1) / SECONDS
        self.send(QEvent.Type.MouseButtonRelease, widget, path(0))
        return statistics.median(delays), rate

    def drag_point(self):
        """Round a circle that takes a support vector through the margin."""
        outcome = self.store.frame.outcome
        middle = np.abs(outcome.document.x[outcome.support] - 5).sum(axis=1).argmin()
        start = self.canvas.pixel_of(outcome.document.x[outcome.support[middle]])
        return self.drag(
            self.canvas.viewport(),
            lambda step: start + QPointF(np.sin(step / 15), 1 - np.cos(step / 15)) * 70,
        )

    def drag_slider(self, name):
        slider = self.window.workspace.column.kernel.sliders[name].slider
        return self.drag(slider, lambda step: QPointF(80 + abs(step % 120 - 60), 8))


def lesson_steps(bench):
    """For every step of every lesson, the time from Next to its painted picture."""
    player, store, delays = bench.window.lessons, bench.store, []
    player.open(LESSON_NAMES[0])
    while bench.settle() or player.lesson:
        began, step = time.perf_counter(), player.step
        player.turn(1)
        bench.wait_until(lambda step=step: not player.lesson or player.step is not step)
        bench.wait_until(lambda: bench.painted[-1].document is store.document)
        delays.append(time.perf_counter() - began)
    return delays


def rival_delay(document):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from sklearn.svm import SVC

    kernel = document.settings.kernel
    gamma = getattr(kernel, "gamma", getattr(kernel, "slope", 1))
    details = {"degree": getattr(kernel, "degree", 3), "coef0": getattr(kernel, "offset", 0)}
    xs, ys = np.meshgrid(*[np.linspace(0, 10, 300)] * 2)
    canvas = FigureCanvasAgg(Figure(figsize=(7, 6)))
    axes, delays = canvas.figure.add_subplot(), []
    for _ in range(3 if len(document) < 1000 else 1):
        began = time.perf_counter()
        # Capped, since LIBSVM can take minutes on the cubic kernel.
        model = SVC(C=10, kernel=kernel.name, gamma=gamma, max_iter=200_000, **details)
        model.fit(document.x, document.y)
        f = model.decision_function(np.column_stack((xs.ravel(), ys.ravel()))).reshape(xs.shape)
        axes.clear()
        axes.imshow(f, extent=(0, 10, 0, 10), origin="lower")
        axes.contour(xs, ys, f, levels=(-1, 0, 1))
        axes.scatter(*document.x.T, c=document.y)
        canvas.draw()
        delays.append(time.perf_counter() - began)
    return min(delays)


def problem(shape, size, kernel, seed):
    recipe = Recipe(shape, size, 1.3 if shape == "overlap" else 0.7, seed)
    document = replace(new_document(*generate(recipe), home=CANVAS), recipe=recipe)
    return edits.change_kernel(edits.choose_kernel(document, kernel), **KERNELS[kernel])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["points", "sliders", "views", "lessons"])
    parser.add_argument("--window", default="1320x900")
    parser.add_argument("--no-rival", action="store_true")
    arguments = parser.parse_args()
    seed = int.from_bytes(os.urandom(3))
    engine.prepare(wait=True)
    bench = Bench(map(int, arguments.window.split("x")))

    def report(case, delay, rate, rival=None):
        ratio = f"{rival * 1e3:6.0f} ms {rival / delay:5.0f}×" if rival else ""
        print(f"{case:34}{delay * 1e3:6.1f} ms {rate:5.0f} /s {ratio}", flush=True)

    print(f"seed {seed:<29}    delay   frames     rival  ratio")
    if "lessons" in arguments.parts:  # first, while no side view has been built
        delays = 1e3 * np.array(lesson_steps(bench))
        print(f"lesson steps: median {np.median(delays):.0f} ms, longest {delays.max():.0f} ms")
    for size in (12, 200, 2000) if "points" in arguments.parts else ():
        for kernel in KERNELS:
            for shape in ("moons", "overlap"):
                bench.load(document := problem(shape, size, kernel, seed))
                ours = bench.drag_point()
                report(
                    f"{size} {shape}, {kernel}",
                    *ours,
                    not arguments.no_rival and rival_delay(document),
                )
    for size in (200, 2000) if "sliders" in arguments.parts else ():
        for kernel, name in (*((k, "C") for k in KERNELS), ("rbf", "width"), ("sigmoid", "slope")):
            bench.load(problem("overlap", size, kernel, seed))
            report(f"{size} overlap, {kernel}, {name} slider", *bench.drag_slider(name))
    for view in SIDE_VIEWS if "views" in arguments.parts else ():
        for size in (200, 2000):
            bench.store.open_side_view(view)
            bench.load(problem("moons", size, "rbf", seed))
            report(f"{size} moons, rbf, {view} view", *bench.drag_point())
    bench.window.close()


if __name__ == "__main__":
    import warnings

    warnings.filterwarnings("ignore", "Solver terminated early")
    with tempfile.TemporaryDirectory() as os.environ["SVMDEMO_HOME"]:
        main()

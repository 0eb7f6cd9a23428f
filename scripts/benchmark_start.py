"""Times the start against an empty pyqtgraph window, and looks for stalls. It needs a display."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EMPTY_WINDOW = """
import os, time
import PySide6.QtWidgets, pyqtgraph as pg
app = pg.mkQApp()
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        print('{"painted": %f}' % time.time(), flush=True)
        os._exit(0)
plot = Plot()
plot.resize(1320, 900)
plot.show()
app.exec()
"""

# The real program, with a stopwatch on the canvas and a heartbeat on its event loop.
WATCHED_PROGRAM = """
import json, os, resource, sys, time
from svmdemo import cli
from svmdemo.svm import engine
from svmdemo.ui.canvas import view
from PySide6.QtCore import QTimer
found, draw_scene, beats = {}, view.draw_scene, []
def finish():
    stalls = [later - earlier for earlier, later in zip(beats[1:], beats[2:])]
    found["stall"] = max(stalls, default=0)
    found["megabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps(found), flush=True)
    os._exit(0)
def beat():
    beats.append(time.perf_counter())
    if engine.is_compiled() and "solved" in found:
        finish()
def draw(painter, scene):
    draw_scene(painter, scene)
    if scene.field and scene.frame.progress is None:
        found.setdefault("solved", time.time())
    if scene.field and "painted" not in found:
        found["painted"] = time.time()
        if sys.argv[1] == "quit":
            finish()
        draw.timer = QTimer(interval=1, timeout=beat)
        draw.timer.start()
view.draw_scene = draw
cli.main(sys.argv[2:])
"""


def launch(code, *arguments, cache):
    began = time.time()
    environment = os.environ | {"SVMDEMO_CACHE": str(cache), "SVMDEMO_HOME": str(cache / "home")}
    found = json.loads(
        subprocess.check_output([sys.executable, "-c", code, *arguments], env=environment)
    )
    return found | {key: found[key] - began for key in ("painted", "solved") if key in found}


def main(folder):
    import numpy as np

    from svmdemo.study.shapes import Recipe, generate

    def show(case, found):
        print(
            f"{case}: first boundary {found['painted']:.2f} s, solved {found['solved']:.2f} s, "
            f"longest stall {found['stall'] * 1e3:.0f} ms, {found['megabytes']:.0f} MB"
        )

    show("very first start, until compiled", launch(WATCHED_PROGRAM, "stay", cache=folder))
    show("later start, until loaded", launch(WATCHED_PROGRAM, "stay", cache=folder))
    times = {"empty pyqtgraph window": [], "very first start": [], "later start": []}
    for turn in range(7):
        empty, first, later = times.values()
        empty.append(launch(EMPTY_WINDOW, cache=folder)["painted"])
        first.append(launch(WATCHED_PROGRAM, "quit", cache=folder / str(turn))["painted"])
        later.append(launch(WATCHED_PROGRAM, "quit", cache=folder)["painted"])
    for case, values in times.items():
        print(f"{case}: {min(values):.3f} s, {min(values) / min(empty):.2f}×")
    large = folder / "large.csv"
    points = generate(Recipe("overlap", 20_000, 1.3, int.from_bytes(os.urandom(3))))
    np.savetxt(large, np.column_stack(points), "%g", ",")
    for settings in (["--kernel", "linear"], ["--width", "2"], ["--width", "0.1", "-C", "100"]):
        show(
            f"20,000 points {' '.join(settings)}",
            launch(WATCHED_PROGRAM, "stay", large, *settings, cache=folder),
        )


if __name__ == "__main__":
    compileall.compile_dir(Path(__file__).parent.parent / "svmdemo", quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

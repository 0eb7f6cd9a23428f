"""Times the opening of 20,000 rows against `pandas.read_csv`, each with its imports.

Each run is a fresh process, and the best CPU time of several counts. Fails if a text file takes
over twice as long as pandas. Also shows the longest that reading on a thread holds up another.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas
import scipy.io

ROWS = 20_000
RUNS = 5
MOST_RATIO = 2.0

OURS = """
from pathlib import Path
from svmdemo.files.choosing import open_table
from svmdemo.files.opening import read_source
def work():
    assert len(open_table(read_source(Path(PATH)), **OPTIONS)) == 20_000
"""
PANDAS = """
import pandas
def work():
    pandas.read_csv(PATH, **OPTIONS)
"""
TIMED = """
import time
start = time.process_time()
{code}
work()
print(time.process_time() - start)
"""
# CPU time, so that other programs on the machine do not count as a stall.
STALL = """
import threading, time
{code}
thread, longest, last = threading.Thread(target=work), 0, time.process_time()
thread.start()
while thread.is_alive():
    time.sleep(0.001)
    now = time.process_time()
    longest, last = max(longest, now - last), now
print(longest)
"""


def best(template: str, code: str, path: Path, options: dict[str, object]) -> float:
    program = f"PATH, OPTIONS = {str(path)!r}, {options!r}\n" + template.format(code=code)
    command = [sys.executable, "-c", program]
    return min(float(subprocess.check_output(command)) for _run in range(RUNS))


def write_files(folder: Path) -> dict[str, tuple[dict[str, object], dict[str, object] | None]]:
    """Each file's options for us, and for pandas if it can read the file."""
    random = np.random.default_rng(1)
    x, y = random.normal(size=(ROWS, 2)), random.choice([-1, 1], ROWS)
    table = pandas.DataFrame({"a": x[:, 0], "b": x[:, 1], "label": y})
    table.to_csv(folder / "plain.csv", index=False)
    table.to_csv(folder / "spaces.txt", index=False, sep=" ")
    table.round(3).to_csv(folder / "commas.csv", index=False, sep=";", decimal=",")
    table.assign(label=np.where(y > 0, "是", "否")).to_csv(folder / "gbk.csv", encoding="gbk")
    wide = pandas.DataFrame(random.normal(size=(ROWS, 30)).round(4)).add_prefix("c")
    wide.assign(label=y).to_csv(folder / "wide.csv", index=False)
    pairs = (f"{label:+d} 1:{a} 2:{b}\n" for (a, b), label in zip(x, y, strict=True))
    (folder / "points.libsvm").write_text("".join(pairs))
    table.to_excel(folder / "sheet.xlsx", index=False)
    scipy.io.savemat(folder / "matlab.mat", {"X": x, "y": y}, do_compression=True)
    return {
        "plain.csv": ({}, {}),
        "spaces.txt": ({}, {"sep": " "}),
        "commas.csv": ({}, {"sep": ";", "decimal": ","}),
        "gbk.csv": ({}, {"encoding": "gbk"}),
        "wide.csv": ({"columns": ["c0", "c1"]}, {}),
        "points.libsvm": ({}, {"sep": " "}),
        "sheet.xlsx": ({}, None),
        "matlab.mat": ({}, None),
    }


def main() -> int:
    worst = 0.0
    print(f"{'file':14}{'svmdemo':>9}{'pandas':>9}{'ratio':>7}{'stall':>9}")
    with tempfile.TemporaryDirectory() as name:
        for file, (options, peer_options) in write_files(Path(name)).items():
            path = Path(name) / file
            ours, stall = best(TIMED, OURS, path, options), best(STALL, OURS, path, options)
            comparison = " " * 16
            if peer_options is not None:
                theirs = best(TIMED, PANDAS, path, peer_options)
                worst = max(worst, ours / theirs)
                comparison = f"{theirs:8.2f}s{ours / theirs:7.2f}"
            print(f"{file:14}{ours:8.2f}s{comparison}{1000 * stall:7.0f}ms", flush=True)
    return worst > MOST_RATIO


if __name__ == "__main__":
    sys.exit(main())

"""Times each command from start to exit, against a script that fits the same with scikit-learn."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from svmdemo.study.shapes import Recipe, generate
from svmdemo.svm import engine

RIVAL = """
import sys, numpy, sklearn.svm
table = numpy.loadtxt(sys.argv[1], delimiter=",")
sklearn.svm.SVC(C=10, gamma=0.25).fit(table[:, :2], table[:, 2])
"""
COMMANDS = {
    "solve": ["solve", "--json"],
    "convert": ["convert", "-o", "out.csv"],
    "figure": ["figure", "-o", "out.png"],
    "svg": ["figure", "-o", "out.svg"],
    "tune": ["tune", "--json"],
}


def seconds(*arguments, folder):
    times = []
    while len(times) < 3 and sum(times) < 4:
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, check=True)
        times.append(time.perf_counter() - began)
    return min(times)


def main(folder):
    engine.prepare(wait=True)
    seed = int.from_bytes(os.urandom(3))
    print(f"seed {seed}\npoints  scikit-learn" + "".join(f"{name:>17}" for name in COMMANDS))
    for size in (12, 200, 2000, 20_000):
        points = np.column_stack(generate(Recipe("moons", size, 0.8, seed)))
        np.savetxt(folder / "in.csv", points, "%g", ",")
        rival = seconds("-c", RIVAL, "in.csv", folder=folder)
        print(f"{size:6}{rival:12.2f} s", end="")
        for name, words in COMMANDS.items():
            if name != "tune" or size <= 2000:
                ours = seconds("-m", "svmdemo", *words, "in.csv", "--width", "2", folder=folder)
                print(f"{ours:8.2f} s {ours / rival:5.2f}×", end="", flush=True)
        print()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))

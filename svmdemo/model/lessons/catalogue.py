"""Our own lessons. A new one is a file for each language under `assets/lessons`, and its name here.

The English file holds the set-up, and the others only the words.
"""

from pathlib import Path

from svmdemo.language import current_language
from svmdemo.resources import ASSETS

LESSON_NAMES = (
    *("demo", "why", "margin", "dual", "kkt", "soft-margin"),
    *("feature-space", "kernels", "algorithm", "network", "generalisation", "fitting"),
)


def path_of(name: str, language: str) -> Path:
    return ASSETS / "lessons" / language / f"{name}.md"


def title_and_summary(name: str) -> tuple[str, str]:
    """A menu cannot wait for the Markdown parser, so these are the first two paragraphs."""
    text = path_of(name, current_language()).read_text(encoding="utf-8")
    title, summary, _steps = text.split("\n\n", 2)
    return title.removeprefix("# "), summary


def neighbour(name: str, by: int) -> str | None:
    """The lesson that comes after (1) or before (−1) one of ours."""
    if name not in LESSON_NAMES:
        return None
    place = LESSON_NAMES.index(name) + by
    return LESSON_NAMES[place] if 0 <= place < len(LESSON_NAMES) else None

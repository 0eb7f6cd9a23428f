"""Opening a lesson, by its name or from a lecturer's file."""

import os
from pathlib import Path

from svmdemo.files.disk import read_bytes
from svmdemo.language import _, current_language
from svmdemo.model.lessons.catalogue import LESSON_NAMES
from svmdemo.model.lessons.lesson import Lesson, our_lesson, parse_lesson


def open_lesson(source: str | Path) -> Lesson:
    if isinstance(source, str):
        if source in LESSON_NAMES:
            return our_lesson(source, current_language())
        if not os.path.lexists(source) and Path(source).stem == source:
            message = _(
                "There is no lesson or file called {name}: `svmdemo lessons` lists lessons."
            )
            raise ValueError(message.format(name=source))
    path = Path(source)
    data = read_bytes(path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        message = _("{file}, line {line}: this is not UTF-8 text; save the lesson as UTF-8.")
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(message.format(file=path.name, line=line)) from error
    return parse_lesson(text, path.name)

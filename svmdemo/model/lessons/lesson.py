"""A lesson and its steps, read from Markdown. Every mistake is found here, before it is given."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from svmdemo.language import _
from svmdemo.model.edits import empty
from svmdemo.model.lessons.catalogue import path_of
from svmdemo.model.lessons.markup import Passage, Section, read_sections
from svmdemo.model.lessons.mistakes import Mistake, at_line, unknown
from svmdemo.model.lessons.quantities import Situation
from svmdemo.model.lessons.stage import TASK_KEYS, Stage, arrange, checked
from svmdemo.model.lessons.tasks import VARIABLES, Clause, parse_condition, strays
from svmdemo.model.presets import FIRST_PRESET

MOST_CHARACTERS = 200_000
MOST_STEPS = 100


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    text: Passage
    reply: Passage  # takes the text's place while the task is done
    stage: Stage
    until: tuple[Clause, ...] = ()
    varies: frozenset[str | int] | None = None  # all that may change with the text staying true
    answer: Mapping[str, Any] | None = None  # a further set-up, which does the task

    def has_strayed(self, situation: Situation) -> bool:
        start = self.stage.document
        return self.varies is not None and strays(situation.document, start, self.varies)

    def is_done(self, situation: Situation) -> bool:
        met = bool(self.until) and all(clause.holds(situation) for clause in self.until)
        return met and not self.has_strayed(situation)

    def answered(self) -> Stage:
        return arrange(self.stage, self.answer or {})


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    name: str = ""  # if it is one of ours


def parse_lesson(source: str, file_name: str) -> Lesson:
    try:
        if len(source) > MOST_CHARACTERS:
            message = _("A lesson may have {most} characters at most.")
            raise Mistake(1, message.format(most=MOST_CHARACTERS))
        head, *sections = read_sections(source)
        if len(sections) > MOST_STEPS:
            message = _("A lesson may have {most} steps at most.").format(most=MOST_STEPS)
            raise Mistake(sections[MOST_STEPS].line, message)
        stage, steps = arrange(Stage(empty()), {"preset": FIRST_PRESET}), []
        for section in sections:
            steps.append(_step(section, stage))
            stage = steps[-1].stage
    except Mistake as mistake:
        message = _("{file}, line {line}: {sentence}")
        text = message.format(file=file_name, line=mistake.line, sentence=mistake)
        raise ValueError(text) from mistake
    return Lesson(head.title, tuple(steps))


@cache
def our_lesson(name: str, language: str) -> Lesson:
    path = path_of(name, language)
    source = path.read_text(encoding="utf-8")
    if language == "en":
        return replace(parse_lesson(source, path.name), name=name)
    head, *sections = read_sections(source)
    steps = (
        replace(step, title=words.title, text=tuple(words.text), reply=tuple(words.reply))
        for step, words in zip(our_lesson(name, "en").steps, sections, strict=True)
    )
    return Lesson(head.title, tuple(steps), name)


def _step(section: Section, before: Stage) -> Step:
    def line_of(key: str) -> int:
        source = section.setup or ""
        found = re.search(rf"""^[ \t\["']*{re.escape(key)}\b""", source, re.M)
        return section.setup_line + (1 + source.count("\n", 0, found.start()) if found else 0)

    setup = _read_toml(section)
    task = {key: setup.pop(key) for key in TASK_KEYS if key in setup}
    stage = arrange(replace(before, selection=()), setup, line_of)
    step = Step(section.title, tuple(section.text), tuple(section.reply), stage)
    if not step.text:
        raise Mistake(section.line, _("This step has no text."))
    if "until" in task:
        with at_line(line_of("until")):
            condition = checked("until", task["until"], str, '"5 not in support"')
            step = replace(step, until=parse_condition(condition))
    elif step.reply or "answer" in task:
        message = _("A step with an answer or a “>” reply needs “until”, to tell when it is done.")
        raise Mistake(section.line, message)
    if "varies" in task:
        with at_line(line_of("varies")):
            varies = checked("varies", task["varies"], frozenset[str | int], '["width", 5]')
            for name in varies:
                if isinstance(name, str) and name not in VARIABLES:
                    raise unknown(name, VARIABLES)
            step = replace(step, varies=varies)
    if "answer" in task:
        with at_line(line_of("answer")):
            answer = checked("answer", task["answer"], dict[str, Any], "{ width = 1 }")
            step = replace(step, answer=answer)
            step.answered()
    return step


def _read_toml(section: Section) -> dict[str, Any]:
    source = section.setup or ""
    try:
        return tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        line = section.setup_line + (int(found[1]) if found else source.count("\n"))
        message = _(
            'Write each setting once, as in width = 8 or kernel = "rbf", and close brackets.'
        )
        raise Mistake(line, message) from error

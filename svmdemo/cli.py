"""The commands. Qt is imported only when one needs it."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from svmdemo.language import LANGUAGES, _, set_language
from svmdemo.model import edits, report
from svmdemo.model.document import Document
from svmdemo.model.frame import Frame, make_frame
from svmdemo.model.options import apply_options
from svmdemo.model.presets import FIRST_PRESET, PRESET_NAMES, preset
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.study.words import parse_number
from svmdemo.svm.kernels import KERNELS

Arguments = argparse.Namespace


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help).\n")

    def _parse_optional(self, arg_string: str):  # type: ignore[no-untyped-def]
        # argparse would take -1,2 or -1e-3 for an option.
        is_value = arg_string[:1] == "-" and arg_string[1:2] in tuple("0123456789.")
        return None if is_value else super()._parse_optional(arg_string)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    name = _take_command(words)
    # Windows pipes default to a code page that has no α.
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="replace")
    arguments = _parser(name).parse_args(words)
    try:
        set_language(arguments.language or "en")
        (COMMANDS[name] if name else window)(arguments)
        sys.stdout.flush()
    except ValueError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _take_command(words: list[str]) -> str:
    """The command's name is the first word that is neither an option nor an option's value."""
    flags = ("--json", "--regress", "--standardize", "--skip-missing", "--dark", "--projector")
    for at, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        takes_value = before == "-C" or before == "-o" or (before[:2] == "--" and "=" not in before)
        if word[:1] != "-" and (before in flags or not takes_value):
            return words.pop(at) if word in COMMANDS else ""
    return ""


def _parser(name: str) -> Parser:
    others = "\n".join(f"  svmdemo {key:8} {run.__doc__}" for key, run in COMMANDS.items())
    parser = Parser(
        prog=f"svmdemo {name}".strip(),
        description=(COMMANDS[name] if name else window).__doc__,
        epilog=None if name else f"other commands, which need no display:\n{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    if name not in ("presets", "lessons"):
        add("source", metavar="SOURCE", nargs=None if name else "?", help="a preset, or a file")
        _add_settings(parser)
    add("--language", choices=LANGUAGES)
    if not name:
        add("--lesson", metavar="NAME", help="one of `svmdemo lessons`, or a Markdown file")
        add("--projector", action="store_true", help="full screen, with large type")
    if name == "solve":
        add("--at", metavar="X1,X2", help="also give f and the class of this new x")
    if name == "tune":
        add("--folds", type=int, metavar="K", help="default 5; one for each point leaves one out")
    if name in ("solve", "tune"):
        add("--json", action="store_true", help="print JSON")
    if name in ("figure", "convert"):
        kinds = (
            "png, svg or pdf; gif for the solver"
            if name == "figure"
            else "svmdemo, csv, libsvm or py"
        )
        add("-o", "--output", type=Path, required=True, metavar="FILE", help=f"ending in {kinds}")
    if name == "figure":
        add("--view", choices=("canvas", *SIDE_VIEWS), default="canvas")
        add("--size", metavar="WxH", help="in pixels; default 1600x1440")
        add("--dark", action="store_true", help="for dark slides")
    return parser


def _add_settings(parser: Parser) -> None:
    add = parser.add_argument_group("settings").add_argument
    add("--kernel", choices=KERNELS, type=str.lower)
    add("--width", help="the Gaussian's σ²; scikit-learn's γ is 1/(2·width)")
    add("--degree", help="of the polynomial")
    add("--offset", help="c, in the polynomial or the sigmoid")
    add("--slope", help="ν, in the sigmoid")
    add("-C", help="the penalty: 10, inf for a hard margin, or 50,100 for classes +1 and −1")
    add("--regress", action="store_true", help="fit a function")
    add("--epsilon", help="half the height of the tube")
    add("--standardize", action="store_const", const=True, help="to mean 0 and deviation 1")
    add = parser.add_argument_group("choices in a file").add_argument
    add("--columns", type=_listed, metavar="A,B", help="the features, by name or number from 1")
    add("--label", metavar="L", help="the column of classes or targets")
    add("--classes", type=_listed, metavar="POSITIVE,NEGATIVE")
    add("--skip-missing", action="store_true", help="leave out rows that lack a value")


def _listed(text: str) -> list[str]:
    import csv

    return next(csv.reader([text], skipinitialspace=True))


def _path_of(source: str | None) -> Path | None:
    """None for a preset. Data sets are often called just `iris`, so a file of that name wins."""
    if source is None or (source in PRESET_NAMES and not Path(source).is_file()):
        return None
    return Path(source)


def open_source(arguments: Arguments) -> Document:
    """SOURCE with the choices made, but before the settings."""
    source, choices = arguments.source, (arguments.columns, arguments.label, arguments.classes)
    if (path := _path_of(source)) is None:
        document = preset(source or FIRST_PRESET).document
    else:
        from svmdemo.files.choosing import open_table
        from svmdemo.files.opening import read_source

        if not os.path.lexists(source) and path.stem == source:
            message = _(
                "There is no preset or file called {name}: `svmdemo presets` lists presets."
            )
            raise ValueError(message.format(name=source))
        content = read_source(path)
        if not isinstance(content, Document):
            if content.note:
                print(content.note, file=sys.stderr)
            return open_table(content, *choices, arguments.regress, arguments.skip_missing)
        document = content
    if any(choice is not None for choice in choices):
        raise ValueError(_("Columns, a label and classes can be chosen only in a table of data."))
    if arguments.regress and not document.regression:
        if document.features != 1:
            raise ValueError(_("Function fitting takes one feature, and these points have two."))
        return edits.as_regression(document)
    return document


def _document(arguments: Arguments) -> Document:
    return apply_options(open_source(arguments), vars(arguments))


def _solved(document: Document) -> Frame:
    """A hard margin that does not exist is a failure, and an unfinished solve is owned up to."""
    frame = make_frame(document)
    if frame.failure and frame.outcome is None:
        raise ValueError(frame.failure)
    if frame.failure:
        print(frame.failure, file=sys.stderr)
    return frame


def _import_qt() -> None:
    try:
        import svmdemo.ui  # noqa: F401
    except ImportError as error:
        from svmdemo.system_libraries import advice

        raise ValueError(advice(str(error))) from error


def window(arguments: Arguments) -> None:
    """Click points into two classes, and watch a support vector machine follow."""
    _import_qt()
    from svmdemo.ui import app

    app.run(
        lambda: open_source(arguments),
        lambda document: apply_options(document, vars(arguments)),
        path=_path_of(arguments.source),
        language=arguments.language,
        lesson=arguments.lesson,
        projector=arguments.projector,
    )


def solve(arguments: Arguments) -> None:
    """Print the solution."""
    document = _document(arguments)
    if arguments.at is not None:
        document = edits.set_probe(document, [parse_number(v) for v in arguments.at.split(",")])
    frame = make_frame(document)
    print(json.dumps(report.as_data(frame)) if arguments.json else report.as_text(frame))


def figure(arguments: Arguments) -> None:
    """Draw the canvas or a side view to a file."""
    frame = _solved(_document(arguments))
    _import_qt()
    from svmdemo.ui import headless

    headless.write(frame, arguments.view, arguments.output, arguments.size, arguments.dark)


def tune(arguments: Arguments) -> None:
    """Cross-validate over C and the kernel's parameter."""
    from tqdm import tqdm

    from svmdemo.model import tuning, tuning_report

    plan = tuning.plan_for(_document(arguments), arguments.folds)
    # With `disable=None` there is a bar only on a terminal.
    with tqdm(total=plan.fits, unit=_("fit"), leave=False, disable=None) as bar:
        found = tuning.tune(plan, bar.update)
    as_json = arguments.json
    print(json.dumps(tuning_report.as_data(found)) if as_json else tuning_report.as_text(found))


def convert(arguments: Arguments) -> None:
    """Write the points and their solution in another format."""
    from svmdemo.files.saved import SUFFIX
    from svmdemo.files.writing import needs_solution, write_data

    document, source, output = _document(arguments), _path_of(arguments.source), arguments.output
    is_source = source and os.path.realpath(source) == os.path.realpath(output)
    if is_source and output.suffix.lower() != SUFFIX:
        message = _("{name} is the source, and would be overwritten: choose another name.")
        raise ValueError(message.format(name=output.name))
    write_data(_solved(document) if needs_solution(output) else Frame(document), output)


def presets(_arguments: Arguments) -> None:
    """List the examples."""
    rows = [[name, _(preset(name).title), _(preset(name).note)] for name in PRESET_NAMES]
    print(report.aligned(rows))


def lessons(_arguments: Arguments) -> None:
    """List the lessons, for --lesson."""
    from svmdemo.model.lessons.catalogue import LESSON_NAMES, title_and_summary

    print(report.aligned([[name, *title_and_summary(name)] for name in LESSON_NAMES]))


COMMANDS: dict[str, Callable[[Arguments], None]] = {
    command.__name__: command for command in (solve, figure, tune, convert, presets, lessons)
}

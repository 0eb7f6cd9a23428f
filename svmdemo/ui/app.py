"""Starting and ending the program."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import NoReturn

from PySide6.QtCore import QMessageLogContext, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from svmdemo.files import saved
from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.presets import FIRST_PRESET, preset
from svmdemo.svm import engine
from svmdemo.system_libraries import advice
from svmdemo.ui.appearance import NO_FONT, speak, starting_language
from svmdemo.ui.store import Message
from svmdemo.ui.window import Window

AFTER_FIRST_PICTURE = 150  # milliseconds until the work that can wait begins
COLLECT_AFTER = 1500


def start_qt() -> QApplication:
    """Qt aborts if it cannot reach a display, so say what to do before it does."""

    def intercept(kind: QtMsgType, _context: QMessageLogContext, _text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(advice(_("there is no display to show it on")), file=sys.stderr, flush=True)
            os._exit(1)

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    qInstallMessageHandler(intercept)
    app = QApplication(["svmdemo"])
    # Painting gives up the GIL many times, and waits this long for it each time a worker is busy.
    sys.setswitchinterval(0.0002)
    qInstallMessageHandler(None)
    app.setStyle("Fusion")
    return app


def tune_for_drags(window: Window) -> None:
    """Keep the worker's thread and the window's from getting in each other's way."""
    from threadpoolctl import threadpool_limits

    # BLAS's extra threads spin while they wait, on the core that the window needs.
    threadpool_limits(1)
    # Collecting on a worker's thread could destroy Qt objects there, so collect here, at rest.
    gc.disable()
    modules = 0

    def collect() -> None:
        nonlocal modules
        # A library just imported is a great many objects to look through, and none is garbage.
        gc.collect(1) if modules == len(sys.modules) else gc.freeze()
        modules = len(sys.modules)

    collect()
    collector = QTimer(window, singleShot=True, interval=COLLECT_AFTER)
    collector.timeout.connect(collect)
    window.store.frame_changed.connect(collector.start)


def run(
    open_source: Callable[[], Document],
    adjust: Callable[[Document], Document],
    path: Path | None,
    language: str | None,
    lesson: str | None,
    projector: bool,
) -> NoReturn:
    """A ValueError from before the window opens is the caller's to report."""
    gc.disable()
    app = start_qt()
    has_font = speak(language or starting_language())
    try:
        source, question = open_source(), None
    except ValueError as error:
        from svmdemo.files.choosing import NeedsChoice

        if not isinstance(error, NeedsChoice):
            raise
        source, question = preset(FIRST_PRESET).document, error
    document = source if question else adjust(source)
    if lesson is not None:
        from svmdemo.files.lessons import open_lesson

        first_lesson = open_lesson(lesson)
    window = Window(document)
    if projector:
        window.workspace.commands["projector"].trigger()
    window.show()
    if path and not question:
        if path.suffix.lower() == saved.SUFFIX:
            window.store.history.origin.stored = source  # the file lacks the settings given here
        window.files.opened(path)
    if lesson is not None:
        window.lessons.begin(first_lesson)
    if not has_font:
        window.store.tell(Message(NO_FONT, is_error=True))

    def show_error(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        traceback.print_exception(kind, error, trace)
        window.store.report(error)

    def finish_starting() -> None:
        tune_for_drags(window)
        if question:
            window.files.ask(question, path, adjust)
        window.files.autosave.offer_earlier_work()
        engine.prepare()

    sys.excepthook = show_error
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.store.frame_changed.connect(
        lambda: QTimer.singleShot(AFTER_FIRST_PICTURE, finish_starting),
        Qt.ConnectionType.SingleShotConnection,
    )
    app.exec()
    # All is saved. Waiting for Python to unwind would wait for a solver or a loader too.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)

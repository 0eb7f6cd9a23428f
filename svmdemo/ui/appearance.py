"""The theme, the projector mode and the language."""

from functools import partial

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication, QWidget

from svmdemo.language import LANGUAGES, N_, _, current_language, language_for, set_language
from svmdemo.ui import preferences
from svmdemo.ui.actions import Actions
from svmdemo.ui.store import Message, Store
from svmdemo.ui.theme import DARK, LIGHT, apply_theme

THEME_TITLES = {"system": N_("As the system"), "light": N_("Light"), "dark": N_("Dark")}
SCRIPTS = {
    "zh_CN": QFontDatabase.WritingSystem.SimplifiedChinese,
    "zh_TW": QFontDatabase.WritingSystem.TraditionalChinese,
}
# The two regions draw some characters differently, so each has its own fonts.
REGIONAL_FONTS = {
    "zh_CN": ["Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC"],
    "zh_TW": ["Noto Sans CJK TC", "Microsoft JhengHei UI", "PingFang TC"],
}
# Qt's font cache ignores every family but the first. Unless something else differs too, a change
# of language keeps the last region's characters.
FONT_HINTS = {"zh_CN": QFont.StyleHint.SansSerif, "zh_TW": QFont.StyleHint.System}
# Never translated: these are shown when Chinese cannot be.
ENGLISH_NAMES = {"zh_CN": "Simplified Chinese", "zh_TW": "Traditional Chinese"}
NO_FONT = (
    "No Chinese font is installed, so svmdemo stays in English. "
    "On Debian or Ubuntu, run: sudo apt-get install fonts-noto-cjk"
)


def starting_language() -> str:
    chosen = preferences.recall("language")
    return chosen if chosen in LANGUAGES else language_for(QLocale.system().uiLanguages()[0])


def can_show(language: str) -> bool:
    return language not in SCRIPTS or bool(QFontDatabase.families(SCRIPTS[language]))


def speak(language: str) -> bool:
    """Set our language and Qt's own. Without a font for it, set English and return False."""
    possible, app = can_show(language), QApplication.instance()
    language = language if possible else "en"
    set_language(language)
    assert app
    for old in app.findChildren(QTranslator):
        app.removeTranslator(old)
        old.setParent(None)
    translator = QTranslator(app)
    if translator.load(
        f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        app.installTranslator(translator)
    font = QFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont))
    font.setFamilies([QFontInfo(font).family(), *REGIONAL_FONTS.get(language, ())])
    font.setStyleHint(FONT_HINTS.get(language, QFont.StyleHint.AnyStyle))
    QApplication.setFont(font)
    return possible


class Appearance(QObject):
    language_changed = Signal()

    def __init__(self, store: Store, window: QWidget) -> None:
        super().__init__(window)
        self._store, self._window = store, window
        self._choice = preferences.recall("theme", "system")
        self._projector = False
        self._state_before = Qt.WindowState.WindowNoState
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def add_actions(self, actions: Actions) -> None:
        def chosen(name: str) -> bool:
            return self._choice == name

        def spoken(code: str) -> bool:
            return current_language() == code

        for name, title in THEME_TITLES.items():
            actions.add(
                f"theme-{name}",
                _(title),
                partial(self.set_theme, name),
                checked=partial(chosen, name),
            )
        for code, title in LANGUAGES.items():
            run = partial(self.set_language, code)
            shown = title if can_show(code) else ENGLISH_NAMES[code]
            actions.add(f"language-{code}", shown, run, checked=partial(spoken, code))
        actions.add(
            "projector",
            _("Projector"),
            lambda: self.set_projector(not self._projector),
            *("F5", "F11"),
            tip=_("Full screen, with large type and only the essential controls"),
            checked=lambda: self._projector,
        )

    def set_theme(self, name: str) -> None:
        self._choice = name
        preferences.remember("theme", name)
        self._apply()

    def set_language(self, code: str) -> None:
        if not can_show(code):
            self._store.tell(Message(NO_FONT, is_error=True))
        elif code != current_language():
            speak(code)
            preferences.remember("language", code)
            self.language_changed.emit()

    def set_projector(self, on: bool) -> None:
        if on == self._projector:
            return
        self._projector = on
        if on:
            self._state_before = self._window.windowState()
        self._apply()
        self._window.setWindowState(Qt.WindowState.WindowFullScreen if on else self._state_before)

    def _apply(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = {"light": LIGHT, "dark": DARK}.get(self._choice, DARK if system_is_dark else LIGHT)
        if self._projector:
            # Whatever the screen, the layout then has the room of an 800×600 window or more.
            size = self._window.screen().size()
            theme = theme.for_projector(max(1.0, min(size.width() / 800, size.height() / 600)))
        apply_theme(theme)
        self._store.set_theme(theme)

"""The language of everything that users read."""

import re

from svmdemo.resources import ASSETS

LANGUAGES = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}

_current = "en"
_catalogue: dict[str, str] = {}


def current_language() -> str:
    return _current


def set_language(code: str) -> None:
    global _current, _catalogue
    _current, _catalogue = code, {}
    if code != "en":
        import polib

        entries = polib.pofile(str(ASSETS / "translations" / f"{code}.po")).translated_entries()
        _catalogue = {entry.msgid: entry.msgstr for entry in entries}


def language_for(locale: str) -> str:
    """Ours that is nearest to a locale such as `zh-Hant-HK` or `de_DE.UTF-8`."""
    parts = set(re.split(r"[-_.@]", locale.lower()))
    if "zh" not in parts:
        return "en"
    traditional = "hans" not in parts and parts & {"hant", "tw", "hk", "mo"}
    return "zh_TW" if traditional else "zh_CN"


def _(text: str) -> str:
    """Translate now. Fill in values afterwards: `_("Point {n}").format(n=3)`."""
    return _catalogue.get(text, text)


def N_(text: str) -> str:
    """Mark a constant for translation. Pass it through `_` when it is shown."""
    return text

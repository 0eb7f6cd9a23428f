"""Bring `assets/translations/*.po` up to date with the source. New entries come out empty."""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

from svmdemo.language import LANGUAGES
from svmdemo.model.presets import PRESET_NAMES, preset

ROOT = Path(__file__).resolve().parent.parent


def source_texts() -> list[str]:
    """All that is marked for translation, file by file."""
    found = extract_from_dir(ROOT / "svmdemo", keywords={"_": None, "N_": None})
    texts = [text for _file, _line, text, *_rest in found]
    texts += [text for name in PRESET_NAMES for text in (preset(name).title, preset(name).note)]
    return list(dict.fromkeys(texts))


def catalogue(language: str) -> polib.POFile:
    return polib.pofile(str(ROOT / "assets" / "translations" / f"{language}.po"), wrapwidth=0)


def main() -> None:
    for language in sorted(LANGUAGES.keys() - {"en"}):
        entries = catalogue(language)
        known = {entry.msgid: entry.msgstr for entry in entries}
        entries[:] = [polib.POEntry(msgid=t, msgstr=known.get(t, "")) for t in source_texts()]
        entries.save()
        print(f"{language}: {len(entries.untranslated_entries())} of {len(entries)} to translate")


if __name__ == "__main__":
    main()

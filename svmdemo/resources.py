"""Where the presets, lessons, translations and icons are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel holds the assets inside the package, and a checkout beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"

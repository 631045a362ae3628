"""Where `static/` and `templates/` are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# Inside the package in a wheel, and beside it in a checkout.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"

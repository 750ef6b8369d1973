"""The one module that knows where resources/ is."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# Wheels and bundles put the folder inside the package; a checkout has it beside the package.
# importlib.resources would miss it in an editable install.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"

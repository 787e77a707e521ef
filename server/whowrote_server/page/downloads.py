"""Where the built extension is."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
BROWSERS = ("chrome", "firefox")
NOT_BUILT = "The extension is not built. In the checkout, run: make extension"


def extension_zip(browser: str) -> Path | None:
    """A wheel carries the zips; in a checkout they lie where the extension's build puts them."""
    folders = (_PACKAGE / "extension", _PACKAGE.parents[1] / "extension" / ".output")
    zips = (folder / f"{browser}.zip" for folder in folders)
    return next((path for path in zips if path.is_file()), None)

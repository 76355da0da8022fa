"""Users' text as typed, with fonts for the letters that matplotlib's own lacks, such as Thai."""

from functools import cache

fallback_families: list[str] = []  # the installed fonts that users' labels have needed so far
_sought: set[int] = set()


def plain(text: object) -> str:
    """Return a user's label so that matplotlib shows it as typed, and not as mathematics."""
    shown = str(text)
    if not shown.isascii():
        find_fonts_for(shown)
    return shown.replace("$", r"\$")


def find_fonts_for(text: str) -> None:
    """Add to `fallback_families` until each letter of `text` has a font, if one is installed."""
    from matplotlib import font_manager

    missing = set(map(ord, text)) - _sought
    if not missing:
        return
    _sought.update(missing)
    for family in ("sans-serif", *fallback_families):
        missing -= _letters(font_manager.findfont(font_manager.FontProperties(family=[family])))
    installed = sorted(font_manager.fontManager.ttflist, key=lambda font: "Sans" not in font.name)
    for font in installed:
        if not missing:
            return
        if "Last Resort" not in font.name and missing & _letters(font.fname):
            regular = _letters(
                font_manager.findfont(font_manager.FontProperties(family=[font.name]))
            )
            if missing & regular:
                fallback_families.append(font.name)
                missing -= regular


@cache
def _letters(path: str) -> frozenset[int]:
    from matplotlib.font_manager import get_font

    try:
        return frozenset(get_font(path).get_charmap())
    except (OSError, RuntimeError):  # matplotlib's list may name a font that is gone or damaged
        return frozenset()

"""Takes out what a PDF, a web page or Markdown has added to the words."""

import html
import re
import unicodedata

_CLEANING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\r\n?|<(?:br|/p|/div|/h\d|/li|/tr)\b[^<>]*>", "\n"),
        (r"\[([^\[\]]*)\]\([^()]*\)", r"\1"),
        (r"[*_`\u00ad\u200b-\u200d\ufeff]", ""),
        (r"<[^<>]*>|[#>|\\]|::", " "),
        # The SRD's own PDF has up to three signs for one minus.
        (r"[-\u2010-\u2015\u2212]+", "-"),
        ("\u2044", "/"),
        ("\u2019", "'"),
        (r"[^\S\n]+|[\x00-\x08\x0e-\x1f\x7f]", " "),
        (r"(?m)^(?: ?[-•] +(?=[A-Z])| )| $", ""),
        # Some readers join a hyphenated word's lines with a space, and a column's end leaves a blank line.
        (r"(?<=[a-z])-\s{1,4}(?=[a-z])", ""),
        (r"\n+", "\n"),
    )
]


def plain(text: str) -> str:
    """One space or one line end between words, since a line may have been wrapped anywhere."""
    text = unicodedata.normalize("NFKC", html.unescape(text))
    for pattern, replacement in _CLEANING:
        text = pattern.sub(replacement, text)
    return text.strip()


def words(pattern: str) -> re.Pattern[str]:
    """Letter case does not count, and a space stands for a line's end too."""
    return re.compile(pattern.replace(" ", r"\s"), re.IGNORECASE | re.ASCII)


SIGNED = r"[+-] ?\d{1,2}(?!\d)"


def number(text: str) -> int:
    return int(re.sub(r"[\s,]", "", text))

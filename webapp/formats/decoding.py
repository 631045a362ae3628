"""From bytes to text."""

import chardet

from webapp.text import ExplainedError, msg

# By the name that a user gives: Python's codec, and the name to show.
ENCODINGS = {
    "utf-8": ("utf-8-sig", "UTF-8"),
    "gb18030": ("gb18030", "GB18030 (GBK, GB2312)"),
    "big5": ("cp950", "Big5"),
    "windows-1252": ("cp1252", "Windows-1252"),
    "utf-16": ("utf-16", "UTF-16"),
    "utf-16-le": ("utf-16-le", "UTF-16 LE"),
    "utf-16-be": ("utf-16-be", "UTF-16 BE"),
    "utf-32": ("utf-32", "UTF-32"),
}
_ALIASES = {"gbk": "gb18030", "gb2312": "gb18030", "cp936": "gb18030", "latin1": "cp1252"}
_NAMES = dict(ENCODINGS.values())


def codec_for(encoding: str) -> str:
    """Raises ExplainedError."""

    def plain(name: str) -> str:
        return name.lower().replace("-", "").replace("_", "")

    asked = _ALIASES.get(plain(str(encoding)), plain(str(encoding)))
    for name, (codec, _) in ENCODINGS.items():
        if asked in (plain(name), plain(codec)):
            return codec
    raise ExplainedError(msg("The encoding must be one of: {names}.", names=list(ENCODINGS)))


def decode(data: bytes, codec: str | None) -> tuple[str, str | None]:
    """The text, and the encoding's name where that is a guess."""
    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=["ascii", "utf-8", *_NAMES],
        compat_names=False,
    )
    guess = None if codec else found["encoding"]
    text = data.decode(codec or guess or "utf-8", "replace")
    is_doubtful = not (guess or "utf").startswith("utf") and not text.isascii()
    return text, _NAMES.get(
        guess or "", "Big5" if "big5" in str(guess) else guess
    ) if is_doubtful else None

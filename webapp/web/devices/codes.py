"""The secret in a device link, and the recovery code. Either can be copied out by hand."""

import re
import secrets
import unicodedata

from webapp.text import ExplainedError, msg
from webapp.web.http.visitors import hashed

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32.
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUPS, _GROUP = 6, 4


def new_code() -> str:
    groups = ("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP)) for _ in range(_GROUPS))
    return "-".join(groups)


def hash_of(typed: str) -> str:
    """From a code in any case and spacing, or a whole link. Raises ExplainedError."""
    code = re.split("[#:]", unicodedata.normalize("NFKC", typed))[-1]
    code = re.sub(r"[\W_]", "", code).upper().translate(_LOOKALIKES)
    if len(code) != _GROUPS * _GROUP:
        said = msg(
            "A code has {length} letters and digits, and this has {n}.",
            length=_GROUPS * _GROUP,
            n=len(code),
        )
        raise ExplainedError(said)
    return hashed(code)

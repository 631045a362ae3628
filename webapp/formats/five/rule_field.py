"""The field in which a file names its rule."""

from webapp.games.five.rules import GOMOCUP_NUMBERS

_VALUES = {str(number): rule.value for rule, number in GOMOCUP_NUMBERS.items()}
_VALUES |= {"rif": "renju", "2": "renju", "5": "renju"}


def rule_of(value: str) -> str | None:
    """A value that is not known stays as it is, in lower case."""
    value = value.strip().lower()
    return _VALUES.get(value) or value or None

"""How the store fails."""


class OperatorError(Exception):
    """Something that the operator must mend, in a sentence."""


class Unavailable(Exception):
    """The database did not answer, or did not commit. Trying again is safe."""


class Conflict(Exception):
    """Another writer got there first."""

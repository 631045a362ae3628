"""Messages between the server and its own workers: a kind, then a pickle.

Pickles go straight to and from the pipe: a copy of a large paste would hold up the event loop.
"""

import pickle
from enum import IntEnum
from typing import IO, Any


class Kind(IntEnum):
    # To a worker.
    JOB = 1
    FINISH = 2
    INTERRUPT = 3
    ANSWER = 4  # To a NEED: whether the server has taken it on.
    # From it.
    STARTED = 5
    PROGRESS = 6
    RESULT = 7
    INTERRUPTED = 8
    NEED = 9  # The job would like some code compiled, or a table built.


def write(stream: IO[bytes], kind: Kind, value: object = None) -> None:
    stream.write(bytes([kind]))
    pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


def read(stream: IO[bytes]) -> tuple[Kind, Any]:
    """Raises EOFError."""
    if not (kind := stream.read(1)):
        raise EOFError
    try:
        return Kind(kind[0]), pickle.load(stream)
    except pickle.UnpicklingError as error:  # It was cut short.
        raise EOFError from error

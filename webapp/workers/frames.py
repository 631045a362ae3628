"""Messages between the server and its own workers: a kind, a length, then a pickle."""

import pickle
from enum import IntEnum
from typing import IO


class Kind(IntEnum):
    # To a worker.
    JOB = 1
    FINISH = 2
    INTERRUPT = 3
    # From it.
    STARTED = 4
    PROGRESS = 5
    RESULT = 6
    INTERRUPTED = 7


def write(stream: IO[bytes], kind: Kind, value: object = None) -> None:
    body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    stream.write(bytes([kind]) + len(body).to_bytes(8))
    stream.write(body)
    stream.flush()


def read(stream: IO[bytes]) -> tuple[Kind, bytes]:
    """Return one message, its pickle unopened, or raise EOFError."""
    header = stream.read(9)
    body = stream.read(length := int.from_bytes(header[1:]))
    if len(header) < 9 or len(body) < length:
        raise EOFError
    return Kind(header[0]), body

"""Messages between the server and its own workers: a length, then a pickle."""

import pickle
from typing import IO


def write(stream: IO[bytes], value: object) -> None:
    body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    stream.write(len(body).to_bytes(8))
    stream.write(body)
    stream.flush()


def read(stream: IO[bytes]) -> bytes:
    """Return one pickle, unopened, or raise EOFError."""
    header = stream.read(8)
    body = stream.read(int.from_bytes(header))
    if len(header) < 8 or len(body) < int.from_bytes(header):
        raise EOFError
    return body

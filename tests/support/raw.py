"""A client below the level of any library, for misbehaving."""

import json
import socket

from tools.client import PATIENCE

KEY = "dGhlIHNhbXBsZSBub25jZQ=="


def upgrade(port, path, **headers):
    """Return the socket, and the head of the response."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(PATIENCE)
    connection.connect(("127.0.0.1", port))
    fields = {
        "Host": f"127.0.0.1:{port}",
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec_WebSocket_Key": KEY,
        "Sec_WebSocket_Version": "13",
    } | headers
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items() if value]
    connection.sendall(f"GET {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode())
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += exactly(connection, 1)
    return connection, head.decode()


def exactly(connection, count):
    data = b""
    while len(data) < count:
        if not (more := connection.recv(count - len(data))):
            raise EOFError
        data += more
    return data


def frame(payload, opcode=1):
    body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    length = bytes([0x80 | len(body)]) if len(body) < 126 else b"\xfe" + len(body).to_bytes(2)
    return bytes([0x80 | opcode]) + length + bytes(4) + body


def read_frame(connection):
    first, length = exactly(connection, 2)
    if length >= 126:
        length = int.from_bytes(exactly(connection, 2 if length == 126 else 8))
    return first & 15, exactly(connection, length)


def close_code(connection):
    while (received := read_frame(connection))[0] != 8:
        pass
    return int.from_bytes(received[1][:2])

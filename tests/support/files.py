"""One tree of xiangqi moves in each file format, built from the formats' descriptions."""

from webapp.games.xiangqi.fen import START

# Depth first: the move, its comment, whether the line goes on, and whether it has an alternative.
NODES = [
    ("h2e2", "中炮", True, True),
    ("h9g7", "", True, True),
    ("h0g2", "", False, False),
    ("h7e7", "顺炮", True, False),
    ("h0g2", "", False, True),
    ("i0i1", "", False, False),
    ("c3c4", "", False, False),
]
PGN = "1. h2e2 {中炮} (1. c3c4) h9g7 (1... h7e7 {顺炮} 2. h0g2 (2. i0i1)) 2. h0g2"
DHTMLXQ = """[DhtmlXQ][DhtmlXQ_movelist]774770627967[/DhtmlXQ_movelist]
[DhtmlXQ_move_0_1_1]2625[/DhtmlXQ_move_0_1_1][DhtmlXQ_move_0_2_2]72427967[/DhtmlXQ_move_0_2_2]
[DhtmlXQ_move_2_3_3]8988[/DhtmlXQ_move_2_3_3]
[DhtmlXQ_comment1]中炮[/DhtmlXQ_comment1][DhtmlXQ_comment2_2]顺炮[/DhtmlXQ_comment2_2][/DhtmlXQ]"""
PFC = f"""<?xml version="1.0"?><n m="{START}"><n m="h2e2" c="中炮"><n m="h9g7"><n m="h0g2"/></n>
<n m="h7e7" c="顺炮"><n m="h0g2"/><n m="i0i1"/></n></n><n m="c3c4"/></n>"""


def _ends(move):
    """The file and rank of a move's origin, then of its target."""
    return [(ord(move[at]) - 97, int(move[at + 1])) for at in (0, 2)]


def xqf(version):
    header = bytearray(b"XQ" + bytes([version, 0x5A]) + bytes(range(40, 52))).ljust(1024, b"\0")
    piece = origin = target = length = 0
    if version > 10:
        piece = (54 * header[13] ** 2 + 221) * header[13] % 256
        origin = (54 * header[14] ** 2 + 221) * piece % 256
        target = (54 * header[15] ** 2 + 221) * origin % 256
        length = (256 * header[12] + header[13]) % 32000 + 767
    red = [0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83]
    points = red + [point // 10 * 10 + 9 - point % 10 for point in red]
    turn = piece + 1 if version >= 12 else 0
    header[16:48] = [(points[(i + turn) % 32] + piece) % 256 for i in range(32)]
    body = b""
    for move, said, goes_on, has_other in [("a0a0", "", True, False), *NODES]:
        comment, (start, end) = said.encode("gbk"), (10 * x + y for x, y in _ends(move))
        flags = 0xF0 * goes_on | 0x0F * has_other
        if version > 10:
            flags = 0x80 * goes_on | 0x40 * has_other | 0x20 * bool(comment)
        body += bytes([(start + 24 + origin) % 256, (end + 32 + target) % 256, flags, 0])
        if comment or version <= 10:
            body += (len(comment) + length).to_bytes(4, "little") + comment
    mask = b"[(C) Copyright Mr. Dong Shiwei.]"
    key = [mask[i] & (header[12 + i % 4] & header[3] | header[8 + i % 4]) for i in range(32)]
    return bytes(header) + bytes(
        (b + key[i % 32] * (version > 10)) % 256 for i, b in enumerate(body)
    )


def cbr():
    data = bytearray(b"CCBridge Record\0\0\0\0\2".ljust(2120, b"\0"))
    data[2116] = 1
    for sign in START.split()[0].replace("/", ""):
        side = 0x11 if sign.isupper() else 0x21
        data += bytes(int(sign)) if sign.isdigit() else bytes([side + "rnbakcp".find(sign.lower())])
    data += bytes(4)
    for move, said, goes_on, has_other in [("a9a9", "", True, False), *NODES]:
        comment = said.encode("utf-16-le")
        flags = (not goes_on) | 2 * has_other | 4 * bool(comment)
        data += bytes([flags, 0, *(9 * (9 - y) + x for x, y in _ends(move))])
        data += len(comment).to_bytes(4, "little") + comment if comment else b""
    return bytes(data)


def cbl(games):
    return b"CCBridgeLibrary\0".ljust(1000, b"\0") + cbr().ljust(4096, b"\0") * games


def cbf():
    moves = "".join(
        '<Move value="{}{}-{}{}"'.format(*(n for x, y in _ends(move) for n in (x, 9 - y)))
        + ' end="1"' * (not goes_on)
        + ' branch="1"' * has_other
        + f">{said}</Move>"
        for move, said, goes_on, has_other in NODES
    )
    return (
        f'<?xml version="1.0"?><ChineseChessRecord Version="1.0"><Head><FEN>{START}</FEN></Head>'
        f'<MoveList><Move value="00-00"/>{moves}</MoveList></ChineseChessRecord>'
    )

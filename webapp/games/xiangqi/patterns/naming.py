"""Names a mate. Each test is strict, as no name is better than a wrong one."""

from collections.abc import Callable

from webapp.games.names import Name
from webapp.games.xiangqi.geometry import (
    FILE_OF,
    RANK_OF,
    between,
    in_palace,
    move_between,
    origin_of,
    target_of,
    way_of,
)
from webapp.games.xiangqi.patterns.mate import Mate
from webapp.games.xiangqi.pieces import ADVISOR, CANNON, CHARIOT, HORSE, PAWN, piece_of
from webapp.text import msg

# Places, as `Mate.place_of` gives them.
_THRONE = (0, 0)
_CENTRE = (1, 0)
_BESIDE_THRONE = (0, 1)
_CORNER = (2, 1)
_ELBOW = (1, 2)
_ANGLER = (2, 2)
_TIGER = (3, 2)


def _is_screened_by(mate: Mate, side: int, kind: int) -> bool:
    return mate.board.points[mate.screen] == piece_of(side, kind)


def _horse_cannon(mate: Mate) -> bool:
    """With one point between them, the horse guards both of the general's sides."""
    return _is_screened_by(mate, mate.winner, HORSE) and (
        len(between(mate.screen, mate.general)) == 1
    )


def _double_cannon(mate: Mate) -> bool:
    return _is_screened_by(mate, mate.winner, CANNON)


def _smothered(mate: Mate) -> bool:
    return _is_screened_by(mate, mate.loser, ADVISOR) and mate.is_hemmed_in


def _stifled(mate: Mate) -> bool:
    """One piece mates alone, as the general's own stand in his way."""
    is_alone = sum(len(mate.needed(kind)) for kind in (CHARIOT, HORSE, CANNON, PAWN)) == 1
    is_out_of_reach = not mate.checking(PAWN) and all(
        between(at, mate.general) for at in mate.checking(CHARIOT)
    )
    is_crowded = len(mate.blockers) >= 2 and mate.is_hemmed_in
    return is_alone and is_out_of_reach and is_crowded and not _smothered(mate)


def _facing_generals(mate: Mate) -> bool:
    return not all(mate.guards.values())


def _double_chariot(mate: Mate) -> bool:
    """One checks along a line, and the other holds the next line."""
    return any(
        guards == [other] and line[other] == line[step] != line[checker] == line[mate.general]
        for checker in mate.checking(CHARIOT)
        for other in mate.attackers(CHARIOT)
        for step, guards in mate.guards.items()
        for line in (RANK_OF, FILE_OF)
    )


def _horses_on(mate: Mate, place: tuple[int, int]) -> list[int]:
    """Those that take part as horses, and not only as a cannon's screen."""
    return [at for at in mate.needed(HORSE) if mate.place_of(at) == place and at != mate.screen]


def _elbow_horse(mate: Mate) -> bool:
    return bool(_horses_on(mate, _ELBOW))


def _corner_horse(mate: Mate) -> bool:
    return bool({*_horses_on(mate, _CORNER)} & {*mate.checkers})


def _octagonal_horse(mate: Mate) -> bool:
    """It stands on the corner of the palace that is across from the general's."""
    corners = (_CORNER, _BESIDE_THRONE)
    return any(
        mate.place_of(mate.general) == far and FILE_OF[at] != FILE_OF[mate.general]
        for near, far in (corners, corners[::-1])
        for at in _horses_on(mate, near)
    )


def _angler_horse(mate: Mate) -> bool:
    return bool(_horses_on(mate, _ANGLER) and mate.checking(CHARIOT, PAWN))


def _flank_tiger(mate: Mate) -> bool:
    is_beside = any(
        abs(FILE_OF[at] - FILE_OF[mate.general]) == 1 for at in _horses_on(mate, _TIGER)
    )
    return is_beside and bool(mate.needed(CHARIOT))


def _spring_horse(mate: Mate) -> bool:
    """A chariot has just stepped off its leg."""
    if not mate.last or mate.kind_at(target_of(mate.last)) != CHARIOT:
        return False
    checks = (move_between(at, mate.general) for at in mate.checking(HORSE))
    return any(way_of(HORSE, check) == (origin_of(mate.last),) for check in checks)


def _two_horses(mate: Mate) -> bool:
    horses = mate.needed(HORSE)
    is_one_wing = len({FILE_OF[at] < 4 for at in horses if FILE_OF[at] != 4}) == 1
    return len(horses) == 2 and is_one_wing and bool(mate.checking(HORSE))


def _cannons_bearing(mate: Mate, line: list[int]) -> list[int]:
    """Those that check or pin along the rank or file of a general who is on his throne."""
    if mate.place_of(mate.general) != _THRONE:
        return []
    in_line = (at for at in mate.needed(CANNON) if line[at] == line[mate.general])
    return [at for at in in_line if len(mate.screens(at)) in (1, 2)]


def _iron_bolt(mate: Mate) -> bool:
    """A central cannon pins the advisor that could otherwise take at the general's door."""
    is_at_door = any(mate.place_of(at) == _BESIDE_THRONE for at in mate.checking(CHARIOT, PAWN))
    return is_at_door and any(len(mate.screens(at)) == 2 for at in _cannons_bearing(mate, FILE_OF))


def _two_way_cannons(mate: Mate) -> bool:
    return bool(_cannons_bearing(mate, FILE_OF) and _cannons_bearing(mate, RANK_OF))


def _takes_central_advisor(mate: Mate, kind: int) -> bool:
    is_advisor = mate.taken & 7 == ADVISOR and mate.place_of(target_of(mate.last)) == _CENTRE
    return is_advisor and target_of(mate.last) in mate.checking(kind)


def _two_pawns(mate: Mate) -> bool:
    inside = [at for at in mate.needed(PAWN) if in_palace(mate.loser, at)]
    return len(inside) == 2 and bool(mate.checking(PAWN))


def _last_rank_pawn(mate: Mate) -> bool:
    return any(mate.place_of(at)[0] == 0 for at in mate.checking(PAWN)) and not _iron_bolt(mate)


def _chariot_and_cannons(mate: Mate) -> bool:
    """All three are on one wing of the palace, and check along its ranks."""
    if mate.needed(HORSE):
        return False
    for wing in (range(3), range(6, 9)):
        chariots, cannons = (
            [at for at in found if FILE_OF[at] in wing and mate.place_of(at)[0] < 3]
            for found in (mate.needed(CHARIOT), mate.attackers(CANNON))
        )
        if chariots and len(cannons) == 2 and {*cannons} & {*mate.checkers}:
            return True
    return False


_PATTERNS: list[tuple[Name, Callable[[Mate], bool]]] = [
    (Name("horse_cannon", msg("Cannon behind the horse")), _horse_cannon),
    (Name("chariot_and_cannons", msg("Chariot between cannons")), _chariot_and_cannons),
    (Name("double_cannon", msg("Double cannons")), _double_cannon),
    (Name("smothered", msg("Smothered by the advisors")), _smothered),
    (Name("double_chariot", msg("Double chariots")), _double_chariot),
    (Name("two_way_cannons", msg("Heaven and earth cannons")), _two_way_cannons),
    (Name("iron_bolt", msg("Iron bolt")), _iron_bolt),
    (Name("two_horses", msg("Two horses at the spring")), _two_horses),
    (Name("spring_horse", msg("Spring-loaded horse")), _spring_horse),
    (Name("elbow_horse", msg("Elbow horse")), _elbow_horse),
    (Name("corner_horse", msg("Palace-corner horse")), _corner_horse),
    (Name("octagonal_horse", msg("Octagonal horse")), _octagonal_horse),
    (Name("angler_horse", msg("Angler horse")), _angler_horse),
    (Name("flank_tiger", msg("Tiger on the flank")), _flank_tiger),
    (
        Name("chariot_in_the_heart", msg("Chariot in the heart")),
        lambda mate: _takes_central_advisor(mate, CHARIOT),
    ),
    (
        Name("pawn_in_the_heart", msg("Pawn in the heart")),
        lambda mate: _takes_central_advisor(mate, PAWN),
    ),
    (Name("two_pawns", msg("Two pawns at the door")), _two_pawns),
    (Name("last_rank_pawn", msg("Old pawn on the last rank")), _last_rank_pawn),
    (Name("stifled", msg("Blocked by its own pieces")), _stifled),
    (Name("facing_generals", msg("Facing generals")), _facing_generals),
    (Name("double_check", msg("Double check")), lambda mate: len(mate.checkers) > 1),
]
PATTERN_NAMES = {name.code: name.name for name, _ in _PATTERNS}


def patterns_of(mate: Mate) -> list[Name]:
    """The most telling first."""
    return [name for name, fits in _PATTERNS if fits(mate)]

"""The end of a game, in a sentence."""

from webapp.text import Message, msg

WINS = {
    "line": msg("{winner} wins by completing a line."),
    "forbidden_move": msg("{winner} wins: {loser} made a forbidden move."),
    "checkmate": msg("{winner} wins by checkmate."),
    "stalemate": msg("{winner} wins by stalemate: {loser} has no legal move."),
    "perpetual_check": msg("{winner} wins: {loser} gave perpetual check."),
    "perpetual_chase": msg("{winner} wins: {loser} chased a piece perpetually."),
    "resignation": msg("{winner} wins: {loser} resigned."),
    "timeout": msg("{winner} wins: {loser} ran out of time."),
    "abandoned": msg("{winner} wins: {loser} left the game."),
    "forfeit": msg("{winner} wins by forfeit: {loser} did not play."),
    "ruling": msg("{winner} wins by the organiser's ruling."),
}
DRAWS = {
    "board_full": msg("Draw: the board is full."),
    "repetition": msg("Draw by repetition."),
    "move_limit": msg("Draw: fifty moves each without a capture."),
    "insufficient_material": msg("Draw: neither side has a piece that can cross the river."),
    "agreement": msg("Draw by agreement."),
    "ruled_draw": msg("Draw by the organiser's ruling."),
    "aborted": msg("The game was aborted."),
}


def ending(reason: str, winner: Message | str, loser: Message | str) -> Message:
    if reason in DRAWS:
        return DRAWS[reason]
    return Message(WINS[reason].text, {"winner": winner, "loser": loser})

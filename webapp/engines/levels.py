"""The computer's levels, which are the same in every game."""

from webapp.text import msg

LEVEL_NAMES = {
    1: msg("Beginner"),
    2: msg("Learner"),
    3: msg("Casual"),
    4: msg("Steady"),
    5: msg("Club player"),
    6: msg("Expert"),
    7: msg("Master"),
    8: msg("Full strength"),
}
TOP_LEVEL = max(LEVEL_NAMES)

"""The search's margins and reductions. Their values are in tuning.json, for `tools.tune`."""

from webapp.engines.compiling import NativeStruct


class Tuning(NativeStruct):
    far_above: int  # Reverse futility, for each ply.
    far_below: int  # Razoring.
    far_below_slope: int
    pass_reduction: int  # In hundredths of a ply, as all reductions are.
    pass_margin: int  # Each such margin over beta takes a ply more.
    capture_cutoff: int  # ProbCut: how far over beta a shallow search of a capture must be.
    singular: int  # In tenths, for each ply.
    very_singular: int
    capture_loss: int  # What a move may lose in an exchange and still be tried, by depth.
    quiet_loss: int
    futility: int
    futility_slope: int
    late_moves: int  # In tenths of a move.
    late_moves_slope: int
    poor_merit: int
    reduction: int
    reduction_slope: int
    reduction_at_cutoff: int
    reduction_if_worsening: int
    relief_in_pv: int
    relief_for_check: int
    relief_for_capture: int
    merit_a_ply: int
    go_deeper: int  # A reduced move that beats the best by this is searched a ply deeper.
    delta: int
    bonus: int  # For each ply, to a move that refutes.
    malus: int
    fail_low_bonus: int
    correction: int  # In thousandths.

"""The searches behind the reason for a hint, for a threat, and for a wrong answer."""

from webapp.analysis.reasons.explaining import Explainer, Reason
from webapp.engines.evaluation import Evaluation
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.games.variant import Play, Variant

_GLANCE = Limit.work(0.15)


def _analyse(variant: Variant, play: Play, limit: Limit, resources: Resources) -> Evaluation:
    searches, position = searches_for(variant, play)
    return searches.analyse(position, limit, 1, resources.building_up_to(0))


def _glance(variant: Variant, play: Play, resources: Resources) -> Evaluation:
    searches_for(variant, play)[0].forget(resources)  # So that every pupil is told the same.
    return _analyse(variant, play, _GLANCE, resources)


def threat_in(variant: Variant, play: Play, resources: Resources) -> Reason | None:
    """What the opponent would win if the mover passed. Raises WarmingUp."""
    if not (passed := play.passed()) or passed.outcome().over:
        return None
    return _gain_in(variant, passed, resources)


def _gain_in(variant: Variant, play: Play, resources: Resources) -> Reason | None:
    return Explainer(variant, play).threat(_glance(variant, play, resources))


def hint_in(variant: Variant, play: Play, limit: Limit, resources: Resources) -> Reason:
    """Its line begins with the best move found. Raises WarmingUp."""
    found = _analyse(variant, play, limit, resources)
    threat = threat_in(variant, play, resources)
    with play.after([found.best]):
        is_met = bool(threat) and not (play.outcome().over or _gain_in(variant, play, resources))
    return Explainer(variant, play).hint(found, threat, is_met=is_met)


def refutation_of(variant: Variant, play: Play, move: str, resources: Resources) -> Reason | None:
    """None if the move ends the game. Raises WarmingUp."""
    with play.after([move]):
        if play.outcome().over:
            return None
        after = _glance(variant, play, resources)
    return Explainer(variant, play).refutation(move, after)

"""The choice among derived programs: by price, or first by exceptions."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ecsm.algebra.prices import BINARY_PRICES, DEFAULT_PRICES
from ecsm.errors import Error
from ecsm.formulas.checking.conditions import CaseConditions, usual_points
from ecsm.formulas.checking.random_points import fails_where, try_large_curves
from ecsm.formulas.checking.sample_curves import Family
from ecsm.formulas.checking.toy_curves import exhaust, exhaust_toy_curves, plainest_toy_curves
from ecsm.formulas.checking.trial import Trial
from ecsm.formulas.claim import FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.shapes.equation import Equation

# Toy curves have only some of an addition law's exceptional points. So two laws count as failing
# equally often if the ratio of their failures is at most this.
_TOLERATED_RATIO = 1.5
_DIFFERENCE = (1, -1)  # P - Q


def price(code: FormulaCode, kind: type[Equation]) -> float:
    M, S, I, D, A, _ = code.program.count()
    prices = BINARY_PRICES if kind.is_binary else DEFAULT_PRICES
    return M + prices["S"] * S + prices["I"] * I + D + 0.01 * A


def _right_by_price(
    kind: type[Equation], codes: Iterable[FormulaCode], claim: FormulaClaim
) -> Iterator[FormulaCode]:
    ranked = sorted(codes, key=lambda code: price(code, kind))
    return (code for code in ranked if not try_large_curves(kind, code, claim, 0)[1])


def cheapest(
    kind: type[Equation], codes: Iterable[FormulaCode], claim: FormulaClaim
) -> FormulaCode | None:
    return next(_right_by_price(kind, codes, claim), None)


def least_failing(
    kind: type[Equation], codes: Iterable[FormulaCode], claim: FormulaClaim
) -> FormulaCode | None:
    """The cheapest of those that fail least on toy curves. An addition must be unified."""
    failures = {code: _failures(kind, code, claim) for code in _right_by_price(kind, codes, claim)}
    unified = {code: found for code, found in failures.items() if not found.at_equal_points}
    if not unified:
        return None
    least = min(unified.values())
    ratio = _TOLERATED_RATIO if claim.operation.arity == 2 else 1
    tolerated = least._replace(share=ratio * least.share)
    return next(code for code, found in unified.items() if found <= tolerated)


class _Failures(NamedTuple):
    """The gravest first."""

    at_equal_points: bool
    at_zero_coefficients: int  # how many of a, b and so on may not be zero
    at_identities: int  # how many of P, Q, P + Q and the like may not be the identity
    on_plain_curves: bool  # whether it fails even on those with the fewest special points
    share: float  # of all inputs, on curves with many special points


def _failures(kind: type[Equation], code: FormulaCode, claim: FormulaClaim) -> _Failures:
    family, operation = Family.of(kind, code, claim), claim.operation
    runs, _ = exhaust_toy_curves(family, code, claim)
    conditions, is_complete = CaseConditions(runs, operation), False
    with suppress(Error):  # one of the formula's constants may have no inverse there
        plain = [exhaust(Trial(sample, code, claim)) for sample in plainest_toy_curves(family)]
        is_complete = not CaseConditions(plain, operation).failing_share()
    return _Failures(
        conditions.always_fails_at_identity(_DIFFERENCE),
        sum(bool(fails_where(family, f"{a} = 0", code, claim)) for a in kind.coefficient_names),
        sum(map(conditions.always_fails_at_identity, usual_points(operation))),
        not is_complete,
        conditions.failing_share(),
    )

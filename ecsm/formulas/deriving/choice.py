"""The choice among derived programs: by price, or first by exceptions."""

from collections.abc import Iterable, Iterator

from ecsm.algebra.prices import BINARY_PRICES, DEFAULT_PRICES
from ecsm.formulas.checking.conditions import IDENTITY, CaseConditions, in_words, suspects
from ecsm.formulas.checking.random_points import try_large_curves
from ecsm.formulas.checking.sample_curves import Family
from ecsm.formulas.checking.toy_curves import exhaust_toy_curves
from ecsm.formulas.claim import FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.shapes.equation import Equation

# Two addition laws with equally many exceptions differ by this much in those that toy curves have.
_LUCK = 1.5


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
    """The cheapest of those that fail least on toy curves. An addition must be right at P = Q.

    A failure on the identity, which every curve has, counts before all others.
    """
    on_identity = {in_words(IDENTITY, point) for point in suspects(claim.operation)}
    failures: dict[FormulaCode, tuple[int, float]] = {}
    for code in _right_by_price(kind, codes, claim):
        runs, _ = exhaust_toy_curves(Family.of(kind, code, claim), code, claim, None, ())
        conditions = CaseConditions(runs, claim.operation)
        if in_words(IDENTITY, (1, -1)) not in (words := conditions.failures(())):
            failures[code] = len(on_identity.intersection(words)), conditions.failing_share()
    identities, share = min(failures.values(), default=(0, 0))
    tolerated = identities, share * (_LUCK if claim.operation.arity == 2 else 1)
    return next((code for code in failures if failures[code] <= tolerated), None)

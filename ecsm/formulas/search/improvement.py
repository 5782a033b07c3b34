"""From a formula to a cheaper one that is proved."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ecsm.algebra.prices import BINARY_PRICES, DEFAULT_PRICES, Cost, Prices
from ecsm.errors import Error
from ecsm.formulas.checking.exceptions import find_exceptions
from ecsm.formulas.checking.proof import prove
from ecsm.formulas.checking.random_points import try_large_curves
from ecsm.formulas.claim import FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.formulas.registers import reordered
from ecsm.formulas.search.problem import NoImprovement as NoImprovement
from ecsm.formulas.search.problem import Problem
from ecsm.formulas.search.strategy import Search
from ecsm.shapes.equation import Equation

_MAX_PROOFS = 4


def default_prices(kind: type[Equation]) -> dict[str, float]:
    """With no curve given, a constant may be long. Free additions would be squandered."""
    return {**(BINARY_PRICES if kind.is_binary else DEFAULT_PRICES), "D": 1, "A": 0.05}


def improve(
    kind: type[Equation],
    code: FormulaCode,
    claim: FormulaClaim,
    prices: Prices,
    effort: Fraction | float,
    seed: int,
    progress: Callable[[str], None] | None = None,
) -> tuple[FormulaCode, FormulaClaim]:
    """The cheaper code and the claim with its one operation, or else `NoImprovement`.

    At one price, the code with fewer operations counts as cheaper.
    """
    claim, counterexample = try_large_curves(kind, code, claim, 0)
    if counterexample:
        raise Error("the formula is wrong, so it is not searched; verify shows a counterexample")
    problem = Problem(kind, code, claim)

    def rank(code: FormulaCode) -> tuple[Cost, int]:
        return prices.total(code.program.count()), sum(code.program.count())

    found = map(problem.code_of, Search(problem, prices, seed).run(effort, progress))
    reason = "the search found nothing cheaper"
    for cheaper in [other for other in found if rank(other) < rank(code)][:_MAX_PROOFS]:
        if try_large_curves(kind, cheaper, claim, 0)[1]:
            continue
        cheaper = reordered(cheaper, exact=False)
        if progress:
            progress("proving")
        if proof := prove(kind, cheaper, claim):
            return cheaper, claim
        reason = f"the search found a cheaper formula, but no proof of it: {proof.reason}"
        if not prove(kind, code, claim):
            break  # the others are dearer, and so closer to a start that is too large itself
    raise NoImprovement(reason)


class ExceptionsChange(NamedTuple):
    """The cases in which only the find fails, and those in which only the start does."""

    gained: list[str]
    lost: list[str]

    def __str__(self) -> str:
        parts = [("it now fails on", self.gained), ("it no longer fails on", self.lost)]
        changes = [f"{lead}: {'; '.join(cases)}" for lead, cases in parts if cases]
        return f"its exceptions changed; {'; '.join(changes)}" if changes else ""


def compare_exceptions(
    kind: type[Equation], start: FormulaCode, found: FormulaCode, claim: FormulaClaim
) -> ExceptionsChange:
    def failures(code: FormulaCode) -> list[str]:
        # Only the binary shapes have fields of characteristic 2.
        fields = (f"characteristic {p}" for p in prove(kind, code, claim).excluded if p > 2)
        # Two listings have other names for one value.
        cases = find_exceptions(kind, code, claim).failures
        return [*(re.sub(r", which divides \S+ in the listing", "", c) for c in cases), *fields]

    old, new = failures(start), failures(found)
    return ExceptionsChange([c for c in new if c not in old], [c for c in old if c not in new])

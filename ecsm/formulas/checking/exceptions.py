"""The inputs on which a right formula fails, in words.

`denominators` lists where it may fail, and the formula is run there: on every input of some toy
curves, or, for one large curve, on the `chosen_cases`.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from ecsm.algebra.function_fields import MultiPolynomial, Undecided
from ecsm.formulas.checking.chosen_cases import run_at_suspects
from ecsm.formulas.checking.conditions import CaseConditions, CaseRun, order_of
from ecsm.formulas.checking.denominators import Denominators
from ecsm.formulas.checking.sample_curves import Family, SampleCurve, curves_of
from ecsm.formulas.checking.toy_curves import Wanted, exhaust, exhaust_toy_curves
from ecsm.formulas.checking.traits import (
    AT_INFINITY,
    HIGHEST_PLAIN_ORDER,
    Trait,
    both_signs,
    in_words,
)
from ecsm.formulas.checking.trial import Disagreement, Trial
from ecsm.formulas.claim import FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.shapes.equation import Equation

_EXHAUSTED_SIZE = 128  # a curve over a field up to this size gets every input
_UNFACTORED = "perhaps other inputs, since its denominators could not be factored"


class Exceptions(NamedTuple):
    """Where a formula fails, and where it rightly gives the identity.

    counterexample: an input on which it gives another point, so that it is wrong after all.
    """

    failures: tuple[str, ...]
    identities: tuple[str, ...]
    counterexample: Disagreement | None


@lru_cache(maxsize=256)
def find_exceptions(kind: type[Equation], code: FormulaCode, claim: FormulaClaim) -> Exceptions:
    family = Family.of(kind, code, claim)
    try:
        zeros = Denominators(family, code, claim)
    except (Undecided, ZeroDivisionError):
        zeros = None
    if claim.curve:
        (sample,) = curves_of(kind, code, claim, 0)
        return _on_one_curve(Trial(sample, code, claim), zeros)
    return _on_a_family(family, code, claim, zeros)


def _on_one_curve(trial: Trial, zeros: Denominators | None) -> Exceptions:
    sample, _, claim = trial
    equation = sample.equation
    sample = sample._replace(at_infinity=zeros.points_at_infinity(sample) if zeros else ())
    if equation.field.size <= _EXHAUSTED_SIZE:
        trial = trial._replace(sample=sample.naming(equation.points()))
        run = exhaust(trial, zeros.excuses if zeros else None)
    else:
        run = run_at_suspects(trial._replace(sample=sample), zeros)
    conditions = CaseConditions([run], claim.operation, zeros.suspected() if zeros else None)
    failures = list(conditions.failures())
    failures += _unworded(zeros, failures, sample)
    held = (P in sample.limits(form) for P in sample.at_infinity for form in claim.operands)
    if not failures and not all(held):
        failures.append(in_words(AT_INFINITY, (1, 0)))
    return _exceptions(failures, conditions, [run])


def _on_a_family(
    family: Family, code: FormulaCode, claim: FormulaClaim, zeros: Denominators | None
) -> Exceptions:
    def tried() -> tuple[list[CaseRun], list[str], CaseConditions]:
        guidance = (zeros.excuses, list(_wanted(zeros)), zeros.point_sets.named) if zeros else ()
        runs, untried = exhaust_toy_curves(family, code, claim, *guidance)
        suspected = zeros.suspected() if zeros else None
        return runs, untried, CaseConditions(runs, claim.operation, suspected)

    runs, untried, conditions = tried()
    # It may fail on only one kind of point of order 2, say.
    if zeros and not conditions.are_exact() and zeros.tell_points_apart():
        runs, untried, conditions = tried()
    failures = list(conditions.failures())
    failures += [f"perhaps where {words}" for words in untried if words not in failures]
    failures += _unworded(zeros, failures, None)
    if zeros:
        failures += _where_names_fall_short(zeros, conditions.failing_traits())
    return _exceptions(failures, conditions, runs)


def _exceptions(failures: list[str], conditions: CaseConditions, runs: list[CaseRun]) -> Exceptions:
    counterexample = next((run.counterexample for run in runs if run.counterexample), None)
    return Exceptions(tuple(dict.fromkeys(failures)), conditions.identities(), counterexample)


def _unworded(
    zeros: Denominators | None, failures: Collection[str], sample: SampleCurve | None
) -> list[str]:
    """The zeros that the runs do not describe; on one curve, those that it may have."""
    if zeros is None:
        return [_UNFACTORED]
    unsaid = [
        full
        for bare, full in zeros.coincidences.items()
        if not any(bare in words for words in failures)
    ]
    return unsaid + [e.text for e in zeros.equations if not sample or zeros.may_hold(e, sample)]


def _where_names_fall_short(zeros: Denominators, failing: Collection[Trait | None]) -> list[str]:
    """Where a = 0, a point "with a x = 1" has gone to infinity, and the formula fails there."""
    curves = dict.fromkeys(
        equation
        for each in zeros.point_sets.sets
        if each.trait in failing
        for equation in zeros.smooth_curves(each.leading)
    )
    return [f"perhaps other inputs where {' or '.join(curves)}"] if curves else []


def _wanted(zeros: Denominators) -> Iterator[Wanted]:
    """A formula may fail on only one kind of point of order 4, so each factor needs its case."""

    def has_zero(f: MultiPolynomial | None, sample: SampleCurve) -> bool:
        return f is None or bool(zeros.points(f, sample))

    def has_plain_point(trait: Trait, sample: SampleCurve) -> bool:
        """Its failures must not pass for those of points with a low order or a zero coordinate."""
        points = (P for P, own in sample.named if own == trait and isinstance(P, tuple))
        return any(all(P) and order_of(sample.equation, P) > HIGHEST_PLAIN_ORDER for P in points)

    for combination, trait, polynomial in zeros.suspects:
        if trait:
            factors = [None] if polynomial is None else zeros.factors(polynomial)
            kinds = [(trait, partial(has_zero, factor)) for factor in factors]
        else:
            traits = (each.trait for each in zeros.point_sets.at_zeros(polynomial))
            kinds = [(named, partial(has_plain_point, named)) for named in traits]
        yield from (Wanted(point, *kind) for point in both_signs(combination) for kind in kinds)

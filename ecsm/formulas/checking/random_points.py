"""Tries a formula on random points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from random import Random

from ecsm.errors import Error
from ecsm.formulas.checking.sample_curves import CURVES, Family, SampleCurve, curves_of, draw
from ecsm.formulas.checking.trial import CaseOutcome, Columns, Disagreement, Trial
from ecsm.formulas.claim import Combination, FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.shapes.equation import Equation, Position
from ecsm.text.expressions import parse_equation

SAMPLES = 4  # on each curve
_ROUNDS = 4  # of those, where there is one curve
_SMALL_CASES = 9


@lru_cache(maxsize=2048)
def sample_points(equation: Equation, combination: Combination, seed: int = 0) -> list[Position]:
    """mP + nQ for the same few random P and Q, by the group law alone."""
    if combination in ((1, 0), (0, 1)):
        rng = Random(f"{seed} {combination}")
        return [equation.random_point(Random(rng.getrandbits(64))) for _ in range(SAMPLES)]
    Ps, Qs = (map(equation.image, sample_points(equation, unit, seed)) for unit in ((1, 0), (0, 1)))
    sums = (equation.model.combined(combination, P, Q) for P, Q in zip(Ps, Qs, strict=True))
    return list(map(equation.preimage, sums))


def _disagreements(trial: Trial, seed: int) -> Iterator[Disagreement] | None:
    wanted, equation = trial.claim.operation.combinations, trial.sample.equation
    return disagreements_on(trial, [sample_points(equation, point, seed) for point in wanted], seed)


def disagreements_on(trial: Trial, columns: Columns, seed: int) -> Iterator[Disagreement] | None:
    """The cases in which the formula is not right. None if no case meets the claim."""
    if not (rows := trial.rows(columns, Random(seed))):
        return None
    return (
        trial.disagreement(columns, case, rows[case], outcome)
        for case, outcome in trial.outcomes(columns, rows).items()
        if outcome != CaseOutcome.right
    )


def wrong_point_on(
    sample: SampleCurve, code: FormulaCode, claim: FormulaClaim
) -> Disagreement | None:
    """Tries random points of any curve. It may be tiny, so only another point counts."""
    found = _disagreements(Trial(sample, code, claim), 0) or ()
    return next((case for case in found if case.outcome == CaseOutcome.wrong), None)


def _on_one_curve(trial: Trial, seed: int) -> Disagreement | None:
    """The curve may be tiny, so another point counts, and a failure only if all inputs fail."""
    equation, seeds = trial.sample.equation, range(seed, seed + _ROUNDS)
    wanted = product(trial.claim.operation.combinations, seeds)
    points = dict.fromkeys(P for point, s in wanted for P in sample_points(equation, point, s))
    at_infinity = tuple(P for P in points if not isinstance(P, tuple) and equation.identity != P)
    trial = trial._replace(sample=trial.sample._replace(at_infinity=at_infinity))
    found = [
        case
        for attempt in seeds
        for case in _disagreements(trial, attempt) or ()
        if case.outcome != CaseOutcome.identity
    ]
    affine = [case for case in found if all(isinstance(P, tuple) for P in case.points.values())]
    wrong = [case for case in affine if case.outcome == CaseOutcome.wrong]
    return next(iter(wrong or (affine if len(found) == _ROUNDS * SAMPLES else ())), None)


def _first_disagreement(
    curves: Sequence[SampleCurve], code: FormulaCode, claim: FormulaClaim, seed: int
) -> Disagreement | None:
    if claim.curve:
        return _on_one_curve(Trial(curves[0], code, claim), seed)
    for sample in curves:
        if (found := _disagreements(Trial(sample, code, claim), seed)) is None:
            texts = ", ".join(map(str, claim.restrictions))
            raise Error(f"no scale of a random point was found that gives {texts}")
        if first := next(found, None):
            return first
    return None


@lru_cache(maxsize=512)
def try_large_curves(
    equation_type: type[Equation], code: FormulaCode, claim: FormulaClaim, seed: int
) -> tuple[FormulaClaim, Disagreement | None]:
    """The first possible operation that the formula computes, or else the one it comes nearest."""
    curves = curves_of(equation_type, code, claim, seed)
    failures = []
    for operation in claim.operations:
        settled = replace(claim, operations=(operation,))
        if (found := _first_disagreement(curves, code, settled, seed)) is None:
            return settled, None
        failures.append((settled, found))
    return min(failures, key=lambda failure: len(failure[1].corrections))


def fails_where(
    family: Family, equation: str, code: FormulaCode, claim: FormulaClaim
) -> bool | None:
    """Whether it fails on curves of the family that meet the equation. None if none is found."""
    for last in reversed(family.constants):
        with suppress(Error):  # square roots may not give that constant
            assumptions = (*family.assumptions, parse_equation(equation))
            special = family.with_last(last)._replace(assumptions=assumptions)
            if curves := list(islice(draw(special, "large"), 2 * CURVES)):
                return _first_disagreement(curves, code, claim, 0) is not None
    return None


def on_a_small_curve(large: Disagreement, code: FormulaCode, claim: FormulaClaim) -> Disagreement:
    """The same fault on a curve that a reader can check by hand, if it shows on one.

    A small curve has accidents: special inputs, and outputs that are right by chance. So take
    several cases of plain points, and keep one that blames the outputs that most of them blame.
    """
    cases: list[Disagreement] = []
    for sample in draw(Family.of(type(large.equation), code, claim), "small"):
        with suppress(Error):  # one of the formula's constants may have no inverse in this field
            found = _disagreements(Trial(sample, code, claim), 0) or ()
            cases += [case for case in found if case.outcome == large.outcome and _is_plain(case)]
        if len(cases) >= _SMALL_CASES:
            break
    blamed = Counter(tuple(case.corrections) for case in cases)
    return max(cases, key=lambda case: blamed[tuple(case.corrections)], default=large)


def _is_plain(case: Disagreement) -> bool:
    """Whether the points differ, are affine, and have no coordinate that is zero."""
    points = case.points.values()
    return len(set(points)) == len(points) and all(isinstance(P, tuple) and all(P) for P in points)

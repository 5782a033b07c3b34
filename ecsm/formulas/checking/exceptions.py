"""The inputs on which a right formula fails, in words.

`denominators` lists where it may fail, and the formula is run there: on every input of some toy
curves, or, for one large curve, on those of the suspects that have coordinates in its field.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import NamedTuple, TypeAlias

from ecsm.algebra.function_fields import MultiPolynomial, Undecided
from ecsm.formulas.checking.conditions import (
    AT_INFINITY,
    HIGHEST_ORDER,
    CaseConditions,
    CaseRun,
    Cases,
    in_words,
    is_vague,
    suspects,
)
from ecsm.formulas.checking.denominators import UNNAMED, Denominators
from ecsm.formulas.checking.sample_curves import Family, SampleCurve, curves_of
from ecsm.formulas.checking.toy_curves import Wanted, exhaust, exhaust_toy_curves
from ecsm.formulas.checking.trait_polynomials import RARE_ORDERS
from ecsm.formulas.checking.trial import Disagreement, Trial
from ecsm.formulas.claim import Combination, FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.shapes.equation import Equation, Position
from ecsm.shapes.law import ModelPoint

_EXHAUSTED_SIZE = 128  # a curve over a field up to this size gets every input
# Below this size a random point may be special by chance, so the best of several is taken.
_LARGE_SIZE, _PARTNERS = 1 << 32, 8
_KEPT = 2  # a condition that one failure alone meets is taken for an accident
_UNFACTORED = "perhaps other inputs, since its denominators could not be factored"

Pair: TypeAlias = tuple[ModelPoint, ModelPoint]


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
        return _describe(family, code, claim, None)
    found = _describe(family, code, claim, zeros)
    # It may fail on only one kind of point of order 2, say.
    traits = (suspect.trait for suspect in zeros.suspects)
    if any(map(is_vague, found.failures)) and zeros.point_sets.tell_apart(traits):
        return _describe(family, code, claim, zeros)
    return found


def _describe(
    family: Family, code: FormulaCode, claim: FormulaClaim, zeros: Denominators | None
) -> Exceptions:
    named = zeros.point_sets.named if zeros else lambda sample: sample
    excuse = zeros.excuses if zeros else None
    wanted = list(_wanted(zeros)) if zeros and claim.curve is None else []
    if claim.curve is None:
        runs, untried = exhaust_toy_curves(family, code, claim, excuse, wanted, named)
    else:
        (sample,) = curves_of(family.equation_type, code, claim, 0)
        sample = named(sample) or sample
        sample = sample._replace(at_infinity=zeros.points_at_infinity(sample) if zeros else ())
        trial, is_small = Trial(sample, code, claim), claim.curve.field.size <= _EXHAUSTED_SIZE
        runs, untried = [exhaust(trial, excuse) if is_small else _run_at_suspects(trial, zeros)], []
    conditions = CaseConditions(runs, claim.operation)
    failures = list(conditions.failures({in_words(case.trait, case.point) for case in wanted}))
    failures += [f"perhaps where {words}" for words in untried if words not in failures]
    if zeros is None:
        failures.append(_UNFACTORED)
    else:
        failures += [w for w in zeros.coincidences if not any(w in text for text in failures)]
        failures += [
            e.text for e in zeros.equations if not claim.curve or zeros.may_hold(e, sample)
        ]
        if claim.curve and not failures:
            held = (P in sample.limits(form) for P in sample.at_infinity for form in claim.operands)
            failures += [] if all(held) else [in_words(AT_INFINITY, (1, 0))]
    counterexample = next((run.counterexample for run in runs if run.counterexample), None)
    return Exceptions(tuple(dict.fromkeys(failures)), conditions.identities(), counterexample)


def _wanted(zeros: Denominators) -> Iterator[Wanted]:
    """A formula may fail on only one kind of point of order 4, so each factor needs its case."""

    def has_zero(f: MultiPolynomial | None, sample: SampleCurve) -> bool:
        return f is None or bool(zeros.points(f, sample))

    def has_plain_point(trait: str, sample: SampleCurve) -> bool:
        """Its failures must not pass for those of points with a low order or a zero coordinate."""
        cases = ChosenCases(sample, ())
        points = (P for P, own in sample.named if own == trait and isinstance(P, tuple))
        return any(all(P) and cases.order(P) > max(RARE_ORDERS) for P in points)

    for combination, trait, polynomial in zeros.suspects:
        if trait == UNNAMED:
            kinds = [(t, partial(has_plain_point, t)) for t in zeros.point_sets.traits(polynomial)]
        else:
            factors = [None] if polynomial is None else zeros.factors(polynomial)
            kinds = [(trait, partial(has_zero, factor)) for factor in factors]
        yield from (Wanted(point, *kind) for point in _both_signs(combination) for kind in kinds)


def _both_signs(combination: Combination) -> list[Combination]:
    m, n = combination
    return [(m, n), (m, -n)] if m and n else [combination]


class ChosenCases(Cases):
    """Some pairs of points of any curve."""

    def __init__(self, sample: SampleCurve, pairs: Sequence[Pair]) -> None:
        super().__init__(sample.equation, len(pairs), sample.named)
        self.pairs = pairs

    def column(self, combination: Combination) -> list[Position]:
        sums = (self.equation.model.combined(combination, P, Q) for P, Q in self.pairs)
        return list(map(self.equation.preimage, sums))

    def order(self, P: Position) -> int:
        image = self.equation.image(P)
        order, multiple = 1, image
        while multiple is not None and order <= HIGHEST_ORDER:
            order, multiple = order + 1, self.equation.model.add(multiple, image)
        return order


def _special_points(
    sample: SampleCurve, claim: FormulaClaim, zeros: Denominators | None
) -> Iterator[tuple[Combination, ModelPoint]]:
    """Each is P, Q or mP ± Q, with a value for it that the curve has."""
    places = [(m, n) if n else (1, 0) for m, n in claim.operation.combinations]
    yield from product(places, [None, *map(sample.equation.image, sample.at_infinity)])
    if zeros:
        # The innocent ones keep "has order 4" from being said where only y = 0 fails.
        innocent = [T for f in zeros.all_traits() for T in zeros.points(f, sample)]
        for (m, n), _, polynomial in zeros.suspects:
            points = [] if polynomial is None else zeros.points(polynomial, sample)
            places = _both_signs((m, n)) if n else [(1, 0)]
            yield from product(places, [None, *points, *innocent])


def _run_at_suspects(trial: Trial, zeros: Denominators | None) -> CaseRun:
    """Cases for each special point, beside a random one; and some that are all random."""
    sample, _, claim = trial
    equation, rng = sample.equation, Random(0)
    law, tries = equation.model, _PARTNERS if equation.field.size < _LARGE_SIZE else _KEPT

    def pair(combination: Combination, T: ModelPoint) -> Pair:
        (m, n), R = combination, law.random_point(rng)
        return (R, law.multiply(n, law.add(T, law.multiply(-m, R)))) if n else (T, R)

    def accidents(pair: Pair) -> int:
        case = ChosenCases(sample, [pair])
        return sum(len(case.classes(point)) for point in suspects(claim.operation))

    chosen: list[Pair] = []
    outcomes = {}
    special = dict.fromkeys(_special_points(sample, claim, zeros))
    for combination, T in [((1, 0), law.random_point(rng)), *special]:
        pairs = [pair(combination, T) for _ in range(tries)]
        cases = ChosenCases(sample, sorted(pairs, key=accidents) if tries > _KEPT else pairs)
        columns = list(map(cases.column, claim.operation.combinations))
        rows = trial.rows(columns, rng)
        judged = trial.outcomes(columns, rows)
        for best in sorted(judged, key=judged.__getitem__)[:_KEPT]:
            if zeros and zeros.excuses(sample, rows[best]) and not accidents(cases.pairs[best]):
                continue  # it has no words, and its equation is listed
            outcomes[len(chosen)] = judged[best]
            chosen.append(cases.pairs[best])
    return CaseRun(ChosenCases(sample, chosen), outcomes, None)

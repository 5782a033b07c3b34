"""Runs a formula on every input of some toy curves, which have each kind of special point."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from math import gcd
from random import Random
from typing import NamedTuple, TypeAlias

from ecsm.errors import Error
from ecsm.formulas.checking.conditions import CaseRun, Cases
from ecsm.formulas.checking.sample_curves import Family, SampleCurve, Values, draw
from ecsm.formulas.checking.traits import (
    AT_INFINITY,
    HIGHEST_PLAIN_ORDER,
    Trait,
    coinciding,
    in_words,
)
from ecsm.formulas.checking.trial import CaseOutcome, Rows, Trial, encode_operands, joined
from ecsm.formulas.claim import Combination, FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.shapes.equation import Position

_POOL = 16  # toy curves of each size
_PAIRED_CURVES = 3  # those of the pool on which all pairs are tried
_FEWEST = 20  # points; on smaller groups, conditions coincide

# Whether a failure on a curve and a row of inputs is accounted for already.
Excuse: TypeAlias = Callable[[SampleCurve, Values], bool]


def _mask(flags: Iterable[object]) -> int:
    return int("".join(["1" if flag else "0" for flag in flags])[::-1], 2)


class AllCases(Cases):
    """Every point of a toy curve, or every pair. The points have numbers, and the identity is 0."""

    def __init__(self, sample: SampleCurve, arity: int) -> None:
        equation = sample.equation
        self.points, self._arity = list(equation.points()), arity
        super().__init__(sample, len(self.points) ** arity)
        self._images = list(map(equation.image, self.points))
        self._numbers = {image: i for i, image in enumerate(self._images)}
        self._logarithms: dict[Position, tuple[list[int], int]] = {}  # its number is cycle[k]
        for i, P in enumerate(self.points):
            if P not in self._logarithms:
                cycle = [0]
                while following := self._add(cycle[-1], i):
                    cycle.append(following)
                self._logarithms.update((self.points[j], (cycle, k)) for k, j in enumerate(cycle))

    def _add(self, i: int, j: int) -> int:
        return self._numbers[self.equation.model.add(self._images[i], self._images[j])]

    def _multiple(self, m: int, P: Position) -> int:
        cycle, k = self._logarithms[P]
        return cycle[m * k % len(cycle)]

    def order(self, P: Position) -> int:
        cycle, k = self._logarithms[P]
        return len(cycle) // gcd(k, len(cycle))

    @cached_property
    def _sums(self) -> list[list[int]]:
        """The table of the group.

        Only a generator G needs the group law: the row of P + G is P's row, mapped through G's.
        """
        numbers = range(len(self.points))
        rows = {0: list(numbers)}
        for generator in sorted(numbers, key=lambda i: -self.order(self.points[i])):
            if generator not in rows:
                shifted = [self._add(generator, j) for j in numbers]
                for i in list(rows):
                    while shifted[i] not in rows:
                        rows[shifted[i]] = [shifted[j] for j in rows[i]]
                        i = shifted[i]
        return [rows[i] for i in numbers]

    def column(self, combination: Combination) -> list[Position]:
        first, second = ([self._multiple(m, P) for P in self.points] for m in combination)
        sums = first if self._arity == 1 else [self._sums[i][j] for i in first for j in second]
        return [self.points[i] for i in sums]

    def coincidences(self) -> dict[str, int]:
        found, negate = {}, self.equation.arithmetic.subtract
        for k, name in enumerate(self.equation.coordinate_names):
            values = [P[k] if isinstance(P, tuple) else None for P in self.points]
            opposites = [None if v is None else negate(0, v) for v in values]
            for sign, others in ((1, values), (-1, opposites)):
                same = (v is not None and v == w for v in values for w in others)
                found[coinciding(name, sign)] = _mask(same)
        return found


_cached_cases = lru_cache(maxsize=1024)(AllCases)


def all_cases(sample: SampleCurve, arity: int) -> AllCases:
    """Formulas with other constants share them."""
    return _cached_cases(SampleCurve(sample.equation, (), named=sample.named), arity)


def _census(sample: SampleCurve) -> dict[Trait, int]:
    """How many points have each trait, but for the rare orders."""
    classes = all_cases(sample, 1).classes((1, 0)).items()
    return {trait: P.bit_count() for trait, P in classes if trait.order <= HIGHEST_PLAIN_ORDER}


@lru_cache(maxsize=256)
def _toy_curves(family: Family, size: str) -> list[SampleCurve]:
    """Toy curves, ordered so that each adds kinds of special points that the earlier ones lack."""

    def kinds(sample: SampleCurve) -> list[tuple[Trait, int]]:
        return list(_census(sample).items())

    drawn = draw(family, size)
    pool = list(islice((s for s in drawn if all_cases(s, 1).size >= _FEWEST), _POOL))
    chosen: list[SampleCurve] = []
    seen: Counter[tuple[Trait, int]] = Counter()
    while pool:
        chosen.append(max(pool, key=lambda s: sum(4.0 ** -seen[kind] for kind in kinds(s))))
        pool.remove(chosen[-1])
        seen.update(kinds(chosen[-1]))
    return chosen


def plainest_toy_curves(family: Family) -> list[SampleCurve]:
    """Those with the fewest points at infinity, and then with the fewest other special points."""

    def special(sample: SampleCurve) -> tuple[int, int]:
        sizes = _census(sample)
        return sizes.get(AT_INFINITY, 0), sum(sizes.values())

    return sorted(_toy_curves(family, "tiny"), key=special)[:_PAIRED_CURVES]


class Wanted(NamedTuple):
    """A case to try: the point has the trait, on a curve that `suits`."""

    point: Combination
    trait: Trait
    suits: Callable[[SampleCurve], bool]


def _curve_for(wanted: Wanted, samples: Iterable[SampleCurve]) -> SampleCurve | None:
    """The first that has the case. If its point is a multiple of P, then P must be affine.

    These may be rare: for 3P to be at infinity, a Hessian curve needs a point of order 9 above the
    right one of order 3.
    """
    m = 1 if wanted.point[1] else wanted.point[0]
    for sample in filter(wanted.suits, samples):
        cases = all_cases(sample, 1)
        inputs = _mask(m == 1 or isinstance(P, tuple) for P in cases.points)
        if cases.classes((m, 0)).get(wanted.trait, 0) & inputs:
            return sample
    return None


def _with_points_at_infinity(sample: SampleCurve) -> SampleCurve:
    _, *points = all_cases(sample, 1).points
    return sample._replace(at_infinity=tuple(P for P in points if not isinstance(P, tuple)))


@lru_cache(maxsize=64)
def _rows(sample: SampleCurve, claim: FormulaClaim) -> Rows:
    """Each point is encoded once for each operand. Formulas in one folder mostly share the rows."""
    cases = all_cases(sample, claim.operation.arity)
    points = [cases.points] * len(claim.operands)
    encoded = encode_operands(_with_points_at_infinity(sample), claim, points, Random(0))
    columns = []
    for (_, combination), values in zip(claim.operation.operands, encoded, strict=True):
        by_point = dict(zip(cases.points, values, strict=True))
        columns.append([by_point[P] for P in cases.column(combination)])
    return joined(claim, columns)


def exhaust(trial: Trial, excuse: Excuse | None = None) -> CaseRun:
    """Runs every case, and leaves out the failures that have an excuse."""
    sample, code, claim = trial
    trial = Trial(_with_points_at_infinity(sample), code, claim)
    cases, rows = all_cases(sample, claim.operation.arity), _rows(sample, claim)
    columns = list(map(cases.column, claim.operation.combinations))
    outcomes = {
        case: outcome
        for case, outcome in trial.outcomes(columns, rows).items()
        if outcome is CaseOutcome.right or not (excuse and excuse(sample, rows[case]))
    }
    for case in (case for case, outcome in outcomes.items() if outcome is CaseOutcome.wrong):
        # A system never feeds its formulas a point as a limit, so that may give anything.
        if all(isinstance(column[case], tuple) for column in columns[: len(claim.operands)]):
            found = trial.disagreement(columns, case, rows[case], CaseOutcome.wrong)
            return CaseRun(cases, outcomes, found)
    return CaseRun(cases, outcomes, None)


def exhaust_toy_curves(
    family: Family,
    code: FormulaCode,
    claim: FormulaClaim,
    excuse: Excuse | None = None,
    wanted: Iterable[Wanted] = (),
    named: Callable[[Iterable[SampleCurve]], Iterable[SampleCurve]] = iter,
) -> tuple[list[CaseRun], list[str]]:
    """Runs that have the wanted cases, and in words those that they lack.

    `named` gives curves the traits that only this formula needs, and skips those unfit for them.
    """
    operation = claim.operation
    operands = [combination for _, combination in operation.operands]
    runs: dict[SampleCurve, CaseRun] = {}

    def run_on(sample: SampleCurve) -> None:
        with suppress(Error):  # one of the formula's constants may have no inverse here
            if (run := exhaust(Trial(sample, code, claim), excuse)).outcomes:
                runs[sample] = run

    def has(sample: SampleCurve, case: Wanted) -> bool:
        """An operand with the trait may have no coordinates, and need not be tried then."""
        mask = runs[sample].cases.classes(case.point).get(case.trait, 0)
        if mask and case.point not in operands:
            mask = any(mask >> number & 1 for number in _rows(sample, claim))
        return bool(mask) and case.suits(sample)

    for sample in named(_toy_curves(family, "tiny")):
        if operation.arity == 1 or len(runs) < _PAIRED_CURVES:
            run_on(sample)
    if operation.arity == 1 and operation.multiple > 2:  # few tiny curves have the higher orders
        for sample in named(_toy_curves(family, "small")):
            run_on(sample)
    untried = []
    for case in wanted:
        if not any(has(sample, case) for sample in runs):
            if other := _curve_for(case, named(draw(family, "small"))):
                run_on(other)
            if not (other in runs and has(other, case)):
                untried.append(in_words(case.trait, case.point))
    return list(runs.values()), untried

"""Polynomials, over the integers or modulo 2, whose quotients are given functions of the result."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from itertools import count, islice, product
from random import Random
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ecsm.algebra.function_fields import polynomial_ring
from ecsm.algebra.polynomials import Exponents
from ecsm.errors import Error
from ecsm.formulas.claim import Combination, spelled
from ecsm.formulas.deriving.matrices import Array, array_field
from ecsm.formulas.deriving.samples import CurveSamples, MixedSamples, Rows
from ecsm.formulas.representation import Representation
from ecsm.shapes.equation import Equation

# One of FLINT's polynomials, in the operands' variables and then the shape's coefficients.
Polynomial: TypeAlias = Any

MAX_MONOMIALS = 400  # of one degree in the operands' variables
# In the shape's coefficients: the degree of a law, and the number of monomials up to that degree.
MAX_COEFFICIENT_DEGREE, MAX_COEFFICIENT_TERMS = 32, 130
_LARGEST_INTEGER = 1 << 24  # larger ones cannot be told from their residues
_MIXED_CURVES = 16
_CURVES_PER_REPORT = 100  # they take a second or two; most laws need far fewer
_SPARE_ROWS = 4
_WALK_STEPS = 200
# A short answer has so many monomials in all, and this degree in the shape's coefficients.
_SHORT_TERMS, _SHORT_COEFFICIENT_DEGREE = 16, 4
_SPARSEST = 2  # so many laws of each question are tried


class TooLarge(Error):
    """A law that would take too long to find."""


class Question(NamedTuple):
    """Asks for polynomials F_1, ..., F_n and G with F_i = ratio_i G, and G not zero on the curve.

    `monomials` are those of each F_i, and `last` those of G. `ratios` gives a column for each.
    """

    size: int
    monomials: Sequence[Exponents]
    last: Sequence[Exponents]
    ratios: Callable[[Rows], Array]


class Solver:
    """Answers questions on mP + nQ in one representation, whose variables have `weights`.

    The answers do not use the coefficients that are `left_out`. For that, what passes for one curve
    is many curves that differ in those.
    """

    def __init__(
        self,
        kind: type[Equation],
        form: Representation,
        combination: Combination,
        left_out: Collection[str] = (),
    ) -> None:
        self._kind, self._form, self._combination = kind, form, combination
        self.is_unified = False
        self._kept = [i for i, name in enumerate(kind.coefficient_names) if name not in left_out]
        self._size = _MIXED_CURVES if left_out else 1
        self._most_monomials = MAX_MONOMIALS // (4 if left_out else 1)  # such answers are a bonus
        self.field, self._rng = array_field(kind.is_binary), Random(0)
        self._curves: list[MixedSamples] = []
        self._operands = 2 if combination[1] else 1
        self._inputs = self._operands * len(form.variables)
        self.ring = polynomial_ring(self._inputs + len(kind.coefficient_names), 2 * kind.is_binary)
        self.weights = self._curve(0).curves[0].weights()

    def unified(self) -> "Solver":
        """One on the same samples, whose answers on P + Q have a G that is not zero at P = Q."""
        twin = copy(self)
        twin.is_unified = True
        return twin

    def _curve(self, number: int) -> MixedSamples:
        while len(self._curves) <= number:
            kept = {i: self._rng.randrange(self.field.field.size) for i in self._kept}
            curves = list(filter(None, (self._drawn(kept) for _ in range(self._size))))
            if curves:
                self._curves.append(MixedSamples(curves))
                if len(self._curves) % _CURVES_PER_REPORT == 0:
                    self._report()
        return self._curves[number]

    def _report(self) -> None:
        """A system derives its formulas on first use, where no caller can pass a `progress`."""
        goal = f"{spelled(self._combination)} on {self._kind.text}"
        logging.getLogger("ecsm").warning("deriving %s: %d curves so far", goal, len(self._curves))

    def _drawn(self, kept: Mapping[int, int]) -> CurveSamples | None:
        field, places = self.field.field, range(len(self._kind.coefficient_names))
        try:
            equation = self._kind(
                field, *(kept.get(i, self._rng.randrange(field.size)) for i in places)
            )
        except Error:  # singular
            return None
        return CurveSamples(equation, self._form, self._combination, self._rng)

    def some_rows(self) -> Rows:
        return self._curve(0).first(_SPARE_ROWS)

    def monomials(self, degree: int) -> list[Exponents]:
        """Those of this degree in each operand. Without a scale, those of a lower degree too."""
        if any(self.weights):
            own = _of_degree(self.weights, degree)
        else:
            own = [e[:-1] for e in _of_degree([1] * (len(self.weights) + 1), degree)]
        if len(own) ** self._operands > self._most_monomials:
            raise TooLarge(f"the search would pass its limit of {MAX_MONOMIALS} monomials")
        return [sum(parts, ()) for parts in product(own, repeat=self._operands)]

    def values(self, f: Polynomial, rows: Rows) -> Array:
        field, p = self.field, self.field.field.characteristic
        exponents = [tuple(map(int, monomial)) for monomial in f.monoms()]
        terms = field.monomials(np.hstack([rows.operands, rows.coefficients]), exponents)
        return field.row_sums(field.multiply(terms, np.array([int(c) % p for c in f.coeffs()])))

    def answers(self, question: Question, *, short: bool = False) -> list[list[Polynomial]]:
        """The sparsest that were found; none if there is none, or none that is `short`."""
        field, blocks = self.field, [*[question.monomials] * question.size, question.last]
        if not all(blocks) or (short and len(question.last) > MAX_MONOMIALS // 4):
            return []
        basis = field.kernel(self._matrix(question, blocks, self._curve(0)))
        point = self._curve(0).first(1).operands
        if self.is_unified:
            point = np.tile(point[:, : len(self._form.variables)], self._operands)
        at_a_point = field.monomials(point, question.last)
        last_value = field.row_sums(field.multiply(basis[:, -len(question.last) :], at_a_point))
        if not last_value.any():
            return []
        columns = [(i, monomial) for i, block in enumerate(blocks) for monomial in block]
        # Unified laws of one length differ in their exceptions, so each is wanted.
        marked = np.column_stack([basis, last_value])
        plain, *sparse = field.sparse_supports(marked, _WALK_STEPS, ties=self.is_unified)
        # A sparse answer may owe its zeros to huge coefficients, so the plain one sets a limit.
        found, highest = [], MAX_COEFFICIENT_DEGREE
        supports = [plain, *sparse[:_SPARSEST]]
        if short:
            supports = [support for support in supports if len(support) <= _SHORT_TERMS]
            highest = _SHORT_COEFFICIENT_DEGREE
        for support in supports:
            kept = [columns[j] for j in support]
            narrow = [[monomial for i, monomial in kept if i == b] for b in range(len(blocks))]
            if answer := self._for_all_curves(question, narrow, highest):
                found.append(answer)
                degrees = (sum(monomial[self._inputs :]) for f in answer for monomial in f.monoms())
                highest = min(highest, int(max(degrees)) + 1)
            elif not found and support != plain:
                break
        if not found and not short:
            raise TooLarge("the law's coefficients have too high a degree, or too large integers")
        return sorted(found, key=lambda answer: sum(map(len, answer)))

    def _matrix(
        self, question: Question, blocks: Sequence[Sequence[Exponents]], curve: MixedSamples
    ) -> Array:
        """Its kernel holds the coefficients of the answers on this curve."""
        field, (*own, last) = self.field, blocks
        rows = curve.first(max(map(len, own)) + len(last) + _SPARE_ROWS)
        below, starts = field.monomials(rows.operands, last), np.cumsum([0, *map(len, own)])
        parts = []
        for block, start, ratio in zip(own, starts, question.ratios(rows).T, strict=False):
            part = np.zeros((len(below), starts[-1] + len(last)), np.int64)
            part[:, start : start + len(block)] = field.monomials(rows.operands, block)
            part[:, starts[-1] :] = field.negate(field.multiply(below, ratio[:, None]))
            parts.append(part[: len(block) + len(last) + _SPARE_ROWS])
        return np.vstack(parts)

    def _for_all_curves(
        self, question: Question, blocks: Sequence[Sequence[Exponents]], highest: int
    ) -> list[Polynomial]:
        """The one answer on these monomials, if its coefficients have at most this degree."""
        solutions, size = self._solutions(question, blocks), len(self._kind.coefficient_names)
        known: list[list[int]] = []
        for degree in range(highest + 1):
            powers = _of_degree([1] * (len(self._kept) + 1), degree)
            placed = (dict(zip(self._kept, exponents, strict=False)) for exponents in powers)
            terms = [tuple(power.get(i, 0) for i in range(size)) for power in placed]
            if len(terms) > MAX_COEFFICIENT_TERMS:
                break
            needed = 2 * len(terms) + 2 if self._kept else 1
            known += islice(solutions, needed - len(known))
            if len(known) < needed:
                break
            table = np.array(known, np.int64)
            at_curves = self.field.monomials(table[:, :size], terms)
            if (found := self._interpolated(at_curves, table[:, size:])) is not None:
                return self._polynomials(found.ravel(), blocks, terms)
        return []

    def _polynomials(
        self, solution: Array, blocks: Sequence[Sequence[Exponents]], terms: Sequence[Exponents]
    ) -> list[Polynomial]:
        """`solution` has an entry for each monomial of each block, times each of the terms."""
        lifted = self.field.integers(solution)
        if max(map(abs, lifted)) > _LARGEST_INTEGER:
            return []
        integers = iter(lifted)
        return [
            self.ring.from_dict({m + t: c for m in block for t in terms if (c := next(integers))})
            for block in blocks
        ]

    def _solutions(
        self, question: Question, blocks: Sequence[Sequence[Exponents]]
    ) -> Iterator[list[int]]:
        """For each curve its coefficients, and those of the answer, of which the last is 1."""
        misses = 0
        for curve in map(self._curve, count()):
            basis = self.field.kernel(self._matrix(question, blocks, curve))
            if len(basis) == 1 and basis[0, -1] == 1:
                yield [*curve.curves[0].coefficients, *basis[0]]
            elif (misses := misses + 1) > _SPARE_ROWS:
                return  # the first curve had the answer by chance

    def _interpolated(self, terms: Array, fractions: Array) -> Array | None:
        """Polynomials that are in the ratio of the columns of `fractions`, one in each row.

        `terms` has the values of their monomials. One random sum shows the common denominator.
        """
        field, width = self.field, terms.shape[1]
        mix = np.array([self._rng.randrange(field.field.size) for _ in fractions.T], np.int64)
        mixed = field.row_sums(field.multiply(fractions, mix))
        basis = field.kernel(np.hstack([terms, field.multiply(terms, mixed[:, None])]))
        if not len(basis):
            return None
        denominator = field.row_sums(field.multiply(terms, basis[0, width:]))
        system = np.hstack([terms, field.multiply(fractions, denominator[:, None])])
        return system[:width, width:].T if len(field.eliminate(system)) == width else None


def _of_degree(weights: Sequence[int], degree: int) -> list[Exponents]:
    first, *others = weights
    if not others:
        return [] if degree % first else [(degree // first,)]
    powers = range(degree // first + 1)
    return [(n, *rest) for n in powers for rest in _of_degree(others, degree - n * first)]

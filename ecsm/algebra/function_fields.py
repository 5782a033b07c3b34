"""Exact arithmetic on rational functions of several unknowns, between which equations hold.

An element is a quotient of polynomials over Z or over a prime field. An equation is used in one of
two ways. If it has an unknown to the first power, it may be solved for that. Otherwise it joins a
triangular set of *relations*, each with a main unknown that no earlier one has. A polynomial is
then zero if its pseudo-remainder by the relations is, and no Gröbner basis is needed.

FLINT does the arithmetic. It aborts the process if memory runs out, and cannot be interrupted, so
the size of each result is bounded, and its work paid for, before FLINT is called.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import reduce
from itertools import islice
from math import gcd, prod
from typing import Any, NamedTuple, TypeAlias

import flint

from ecsm.algebra.fields.arithmetic import Arithmetic, Element
from ecsm.algebra.operators import FieldOperators

# One of FLINT's three types of polynomials in several unknowns, which share no typed base.
MultiPolynomial: TypeAlias = Any

_MAX_WORDS = 10**7  # in one polynomial
_WORD_MODULUS = 1 << 31  # from here on, python-flint 0.9 overflows as it sorts factors
_MAX_DEGREE = 5000
# Work is counted in products of two terms. These are the prices of the rest, for each term.
_READING_WORK, _GCD_WORK, _FACTORING_WORK = 20, 200, 2000
_WITNESSES = 8  # coefficients by which a polynomial is shown not to vanish


class Undecided(Exception):
    """The algebra gave up. The text says why."""


class OverBudget(Undecided):
    """More work might decide it."""


class Relation(NamedTuple):
    """A polynomial that is zero, by its coefficients in its main unknown, the lowest first."""

    main: int
    coefficients: list[MultiPolynomial]
    polynomial: MultiPolynomial


def signed(n: int, p: int) -> int:
    """The residue of least magnitude; n itself in characteristic 0."""
    return n % p - p * (2 * (n % p) > p) if p else n


def polynomial_ring(size: int, characteristic: int) -> Any:
    """FLINT's polynomials in the unknowns v0, v1, ..., over Z or over a prime field."""
    names = tuple(f"v{i}" for i in range(size))
    if characteristic == 0:
        return flint.fmpz_mpoly_ctx.get(names, "lex")
    if characteristic < _WORD_MODULUS:
        return flint.nmod_mpoly_ctx.get(names, ordering="lex", modulus=characteristic)
    return flint.fmpz_mod_mpoly_ctx.get(names, ordering="lex", modulus=characteristic)


def factorization(f: MultiPolynomial) -> tuple[int, list[tuple[MultiPolynomial, int]]]:
    """The content, and each factor with its power. f lies over Z, or modulo a short prime."""
    if not isinstance(f, flint.fmpz_mpoly):
        content, factors = f.factor()
        return int(content), factors
    # python-flint 0.9 overflows as it sorts factors with long coefficients over Z, but not over Q.
    ring = f.context()
    content, factors = flint.fmpq_mpoly_ctx.get(ring.names()).from_dict(f.to_dict()).factor()
    return int(content), [(ring.from_dict({m: c.p for m, c in g.terms()}), n) for g, n in factors]


def unknowns_in(f: MultiPolynomial) -> set[int]:
    return {i for i, degree in enumerate(f.degrees()) if degree > 0}


def coefficients(f: MultiPolynomial, unknown: int) -> list[MultiPolynomial]:
    """f as a polynomial in one unknown, the lowest power first."""
    generator, found = f.context().gen(unknown), []
    while not f.is_zero():
        f, remainder = divmod(f, generator)
        found.append(remainder)
    return found


def leading_coefficient(f: MultiPolynomial, unknowns: Iterable[int]) -> MultiPolynomial:
    """That of the highest power of the first unknown, then of the second, and so on."""
    return reduce(lambda g, unknown: coefficients(g, unknown)[-1], unknowns, f)


def value_of(f: MultiPolynomial, values: Callable[[int], Element], field: Arithmetic) -> Element:
    """f in a finite field, where `values` gives each of its unknowns by number."""
    terms = (
        prod((values(i) ** e for i, e in enumerate(exponents) if e), start=field.lift(int(n)))
        for exponents, n in f.terms()
    )
    return sum(terms, field.lift(0))


class FunctionField:
    """Rational functions of `size` unknowns. The last `constants` of them describe the curve.

    unknowns: the value of each, which is itself until an equation is solved for it.
    divisors: over Z, integers such that every division so far is valid modulo all other primes.
    """

    def __init__(self, size: int, constants: int, characteristic: int, budget: int) -> None:
        self._ring = polynomial_ring(size, characteristic)
        self.characteristic, self.budget = characteristic, budget
        self.constants = range(size - constants, size)
        self.relations: list[Relation] = []
        self.divisors: set[int] = set()
        self.one = self._ring.constant(1)
        self.generators = tuple(map(self.whole, self._ring.gens()))
        self.unknowns = list(self.generators)

    def whole(self, f: MultiPolynomial) -> Function:
        return Function(self, f, self.one)

    def lift(self, n: int) -> Function:
        return self.whole(self.one * (n % self.characteristic if self.characteristic else n))

    def elements(self, *values: int) -> tuple[Function, ...]:
        return tuple(map(self.lift, values))

    def spend(self, work: int, *, fits: bool = True) -> None:
        if work > self.budget or not fits:
            raise OverBudget("its polynomials grow too large")
        self.budget -= work

    def _words(self, f: MultiPolynomial) -> int:
        """The length of the longest coefficient."""
        longest = self.characteristic or max(map(abs, f.coeffs()), default=0)
        return int(longest.bit_length()) // 64 + 1

    def product(self, f: MultiPolynomial, g: MultiPolynomial) -> MultiPolynomial:
        if f.is_one() or g.is_one():
            return g if f.is_one() else f
        is_low = f.total_degree() + g.total_degree() <= _MAX_DEGREE
        first, second = self._words(f), self._words(g)
        work = len(f) * len(g) * first * second + _READING_WORK * (len(f) + len(g))
        self.spend(work, fits=is_low)
        return self._in_pieces(f, g, _MAX_WORDS // (first + second))

    def _in_pieces(self, f: MultiPolynomial, g: MultiPolynomial, room: int) -> MultiPolynomial:
        """A product may be far shorter than its bound, which only its pieces can show."""
        if len(f) * len(g) <= room:
            return f * g
        self.spend(0, fits=max(len(f), len(g)) <= room // 2)
        half = self._ring.from_dict(dict(islice(f.terms(), len(f) // 2)))
        total = self._in_pieces(half, g, room) + self._in_pieces(f - half, g, room)
        self.spend(_READING_WORK * len(total), fits=len(total) <= room)
        return total

    def _has_small_factors(self, f: MultiPolynomial) -> bool:
        """Whether any factor of f fits, even with every monomial that its degrees allow."""
        lowest, room = f.term_content().degrees(), _MAX_WORDS // self._words(f)
        widths = sorted(high - low + 1 for high, low in zip(f.degrees(), lowest, strict=True))
        if prod(widths) <= room:
            return True
        # Each way in which f is homogeneous fixes one exponent, in its factors too.
        self.spend(_GCD_WORK * len(f))
        freedom = flint.fmpz_mat([[1, *monomial] for monomial in f.monoms()]).rank() - 1
        return bool(prod(widths[::-1][:freedom]) <= room)

    def common_factor(self, f: MultiPolynomial, g: MultiPolynomial) -> MultiPolynomial:
        """The gcd."""
        if f.is_one() or g.is_one():
            return self.one
        if min(len(f), len(g)) > 1:
            work = _GCD_WORK * (len(f) * self._words(f) + len(g) * self._words(g))
            self.spend(work, fits=self._has_small_factors(f) and self._has_small_factors(g))
        return f.gcd(g)

    def cancelled(self, f: MultiPolynomial, g: MultiPolynomial) -> tuple[MultiPolynomial, ...]:
        """f and g divided by their gcd, and the gcd. g is not zero."""
        if f == g:
            return self.one, self.one, g
        if f.is_zero():
            return f, self.one, g
        if (common := self.common_factor(f, g)).is_one():
            return f, g, common
        f, g = f / common, g / common
        self.spend((len(f) + len(g)) * len(common) * self._words(common))
        return f, g, common

    def without(self, f: MultiPolynomial, g: MultiPolynomial) -> MultiPolynomial:
        """f without the factors that it shares with g. Neither is zero."""
        while not g.is_constant():
            f, _, g = self.cancelled(f, g)
        return f

    def factors(self, f: MultiPolynomial) -> list[MultiPolynomial]:
        """The distinct factors but numbers. Modulo a long prime, some may split further."""
        work = (_FACTORING_WORK * len(f) + f.total_degree() ** 3) * self._words(f)
        self.spend(work, fits=self._has_small_factors(f))
        if (p := self.characteristic) < _WORD_MODULUS:
            return [factor for factor, _ in factorization(f)[1]]
        # The factors over the integers are factors here too.
        f = f / reduce(self.common_factor, map(f.derivative, unknowns_in(f)), f)
        over_z = polynomial_ring(len(self.unknowns), 0)
        lifted = over_z.from_dict({m: signed(int(c), p) for m, c in f.terms()})
        return [self._ring.from_dict(factor.to_dict()) for factor, _ in factorization(lifted)[1]]

    def coefficients(self, f: MultiPolynomial, unknown: int) -> list[MultiPolynomial]:
        self.spend(len(f) * (f.degrees()[unknown] + 1))
        return coefficients(f, unknown)

    def coefficients_in(
        self, f: MultiPolynomial, unknowns: Collection[int]
    ) -> Iterator[MultiPolynomial]:
        """The coefficients, other than zero, of f as a polynomial in these unknowns."""
        if (unknown := min(unknowns_in(f).intersection(unknowns), default=None)) is None:
            yield from [f] * (not f.is_zero())
        else:
            for coefficient in self.coefficients(f, unknown):
                yield from self.coefficients_in(coefficient, unknowns)

    def content(self, f: MultiPolynomial, unknowns: Collection[int]) -> MultiPolynomial:
        """The gcd of those coefficients."""
        return reduce(self.common_factor, self.coefficients_in(f, unknowns))

    def remainder(self, f: MultiPolynomial, *, exact: bool = False) -> MultiPolynomial:
        """f modulo the relations, times their leading coefficients. `exact` uses the monic ones."""
        for main, (*lower, leading), _ in reversed(self.relations):
            if f.degrees()[main] < len(lower) or (exact and not leading.is_one()):
                continue
            rest = self.coefficients(f, main)
            while len(rest) > len(lower):
                if not (top := rest.pop()).is_zero():
                    rest = [self.product(leading, coefficient) for coefficient in rest]
                    for i, coefficient in enumerate(lower, -len(lower)):
                        rest[i] = rest[i] - self.product(top, coefficient)
            f = sum(c * self._ring.gen(main) ** i for i, c in enumerate(rest))
        return f

    def norm(self, f: MultiPolynomial, mains: Collection[int] | None = None) -> MultiPolynomial:
        """A polynomial without these main unknowns, or any: zero where f is at some root."""
        for main, relation, polynomial in reversed(self.relations):
            if (mains and main not in mains) or (f := self.remainder(f)).degrees()[main] <= 0:
                continue
            if len(relation) == 3:
                (f0, f1), (c, b, a), times = self.coefficients(f, main), relation, self.product
                f = times(f0, times(a, f0) - times(b, f1)) + times(c, times(f1, f1))
            else:
                k = len(relation) - 1
                degrees = zip(f.degrees(), polynomial.degrees(), strict=True)
                words = k * (self._words(f) + self._words(polynomial))
                size = words * prod(k * (m + n) + 1 for m, n in degrees)
                self.spend(size * size, fits=size <= _MAX_WORDS)
                f = f.resultant(polynomial, main)
        return f

    def require_nonzero(self, f: MultiPolynomial) -> None:
        """Raise ZeroDivisionError if f is zero, and note modulo which primes it is.

        Relations between constants may have several roots, and f must be zero at none of them.
        """
        if (f := self.remainder(f)).is_zero():
            raise ZeroDivisionError
        witnesses = [f]
        if unknowns_in(f) & {r.main for r in self.relations if r.main in self.constants}:
            coefficients = self.coefficients_in(f, range(self.constants.start))
            numbered = zip(range(_WITNESSES), coefficients, strict=False)
            witnesses = [self.norm(coefficient, self.constants) for _, coefficient in numbered]
            if all(witness.is_zero() for witness in witnesses):
                raise Undecided("it may divide by zero at one root of its assumptions")
        if not self.characteristic:
            self.divisors.add(gcd(*(int(witness.content()) for witness in witnesses)))

    def is_free(self, unknown: int) -> bool:
        return all(relation.polynomial.degrees()[unknown] <= 0 for relation in self.relations)

    def relate(self, f: MultiPolynomial, main: int) -> None:
        """From now on f is zero. Its main unknown must be free."""
        leading = self.coefficients(f, main)[-1]
        self.require_nonzero(leading)
        if leading.is_constant() and (self.characteristic or leading == -1):
            f = f / leading
        self.relations.append(Relation(main, self.coefficients(f, main), f))

    def root(self, f: MultiPolynomial, unknown: int) -> Function:
        """The value at which f is zero, of an unknown that it has to the first power."""
        constant, slope = map(self.whole, self.coefficients(f, unknown))
        return -constant / slope

    def solve(self, f: MultiPolynomial, unknown: int) -> None:
        """Put that root in the place of a free unknown."""
        root = self.root(f, unknown)
        self.unknowns = [value.at(unknown, root) for value in self.unknowns]


class Function(FieldOperators):
    """An element of a FunctionField. Its `bottom` is not zero."""

    __slots__ = ("bottom", "field", "top")

    def __init__(self, field: FunctionField, top: MultiPolynomial, bottom: MultiPolynomial) -> None:
        self.field, self.top, self.bottom = field, top, bottom

    def _reduced(self, top: MultiPolynomial, bottom: MultiPolynomial) -> Function:
        field = self.field
        reduced = field.remainder(top, exact=True), field.remainder(bottom, exact=True)
        if reduced != (top, bottom):
            top, bottom, _ = field.cancelled(*reduced)
        return Function(field, top, bottom)

    def lift(self, n: int) -> Function:
        return self.field.lift(n)

    def __add__(self, other: Function | int) -> Function:
        field, other, times = self.field, self._of(other), self.field.product
        mine, theirs, common = field.cancelled(self.bottom, other.bottom)
        field.spend(len(self.top) + len(other.top))
        top = times(self.top, theirs) + times(other.top, mine)
        top, common, _ = field.cancelled(top, common)
        return self._reduced(top, times(times(mine, theirs), common))

    def __mul__(self, other: Function | int) -> Function:
        field, other, times = self.field, self._of(other), self.field.product
        a, b, c, d = self.top, self.bottom, other.top, other.bottom
        if other is not self:
            (a, d, _), (c, b, _) = field.cancelled(a, d), field.cancelled(c, b)
        return self._reduced(times(a, c), times(b, d))

    def __neg__(self) -> Function:
        return Function(self.field, -self.top, self.bottom)

    def __truediv__(self, other: Function | int) -> Function:
        other = self._of(other)
        self.field.require_nonzero(other.top)
        inverse = Function(self.field, other.bottom, other.top)
        for main, relation, _ in reversed(self.field.relations):
            # With no root below the line a function has one spelling, and all that can cancels.
            is_quadratic = len(relation) == 3 and relation[-1].is_one()
            if is_quadratic and inverse.bottom.degrees()[main] == 1:
                root = self.field.generators[main]
                f0, f1 = map(self.field.whole, self.field.coefficients(inverse.bottom, main))
                conjugate = (f0 - f1 * (root + self.field.whole(relation[1]))).top
                self.field.require_nonzero(conjugate)
                parts = (self.field.product(f, conjugate) for f in (inverse.top, inverse.bottom))
                inverse = self._reduced(*parts)
        return self * inverse

    def __bool__(self) -> bool:
        return not self.field.remainder(self.top).is_zero()

    def at(self, unknown: int, value: Function) -> Function:
        """The function with this value in the place of an unknown."""

        def evaluated(f: MultiPolynomial) -> Function:
            total = self.field.lift(0)
            for coefficient in reversed(self.field.coefficients(f, unknown)):
                total = total * value + self.field.whole(coefficient)
            return total

        if unknown not in unknowns_in(self.top) | unknowns_in(self.bottom):
            return self
        return evaluated(self.top) / evaluated(self.bottom)

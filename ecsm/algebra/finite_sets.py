"""Equations between functions on a finite set of points of a plane curve, by linear algebra."""

from collections.abc import Iterator, Mapping, Sequence

from ecsm.algebra.function_fields import (
    Function,
    FunctionField,
    MultiPolynomial,
    Undecided,
    leading_coefficient,
)


class FiniteSet:
    """The points (u, v) of a curve at the zeros of an irreducible polynomial in u.

    A *row* is a polynomial m g(u, v) + h(x, y), and says that g = h on the set. The marker m only
    keeps the sides apart. Where u^2 = 2 and x = u + 1, the rows for 1, x and x^2 are m + 1,
    m (u + 1) + x and m (2u + 3) + x^2. Eliminating m leaves the equation x^2 - 2x - 1 = 0.

    `unknowns` are u, v and m, which must rank above x and y. The methods may raise Undecided.
    """

    def __init__(
        self,
        field: FunctionField,
        curve: MultiPolynomial,
        zeros: MultiPolynomial,
        unknowns: Sequence[int],
    ) -> None:
        self._outer, self._zeros, self._unknowns = field, zeros, unknowns
        u, v, marker = unknowns
        self._marker = field.generators[marker].top
        size, constants = len(field.unknowns), len(field.constants)
        self._field = FunctionField(size, constants, field.characteristic, field.budget)
        self._field.relate(zeros, u)
        self._field.relate(curve, v)

    def parts(self, functions: Sequence[Function], spare: int) -> Iterator[Sequence[Function]]:
        """The functions on each part that the coefficients tell apart: the whole, or two halves.

        On a half, the equation of u + v gives v from u (Trager).
        """
        field, outer, (u, v, _) = self._field, self._outer, self._unknowns
        total = outer.generators[u] + outer.generators[v]
        for factor in field.factors(next(self.triangular_system([total], [spare]))):
            line = field.remainder(outer.whole(factor).at(spare, total).top)
            if line.is_zero():
                yield functions
            else:
                yield [f.at(v, outer.root(line, v)) for f in functions]

    def triangular_system(
        self, functions: Sequence[Function], unknowns: Sequence[int]
    ) -> Iterator[MultiPolynomial]:
        """An equation for each function, of the least degree in it, given the earlier ones (FGLM).

        `unknowns` stand for the functions in these equations.
        """
        field, basis = self._field, [self._marker + 1]
        pivots = {self._place(basis[0]): basis[0]}
        for function, unknown in zip(functions, unknowns, strict=True):
            top, bottom = self._over_a_constant(function)
            factors = self._marker * top, bottom * field.generators[unknown].top
            layer = basis  # the earlier monomials, times a power of the function
            while True:
                layer = [self._product(row, factors) for row in layer]
                if not any(self._place(equation := self._eliminated(layer[0], pivots))):
                    yield equation
                    break
                for row in layer:
                    if not any(self._place(reduced := self._eliminated(row, pivots))):
                        raise Undecided("the set has parts that u + v does not tell apart")
                    pivots[self._place(reduced)] = reduced
                basis = basis + layer

    def _over_a_constant(self, function: Function) -> tuple[MultiPolynomial, MultiPolynomial]:
        """The function as a top and a bottom with no u, by Euclid's algorithm on m bottom + top."""
        u, _, marker = self._unknowns
        if not self._field.common_factor(self._zeros, function.bottom).is_constant():
            raise Undecided("a function may have a pole there")

        def degree(pair: MultiPolynomial) -> int:
            return int((pair // self._marker).degrees()[u])

        pairs = self._marker * self._zeros, self._marker * function.bottom + function.top
        low, high = sorted(pairs, key=degree)
        while degree(low):
            shift = self._field.generators[u].top ** (degree(high) - degree(low))
            low, high = sorted((low, self._cancelled(high, shift * low, (marker, u))), key=degree)
        return low % self._marker, low // self._marker

    def _product(self, row: MultiPolynomial, factors: Sequence[MultiPolynomial]) -> MultiPolynomial:
        """A row with its g and its h each multiplied by a factor."""
        products = map(self._field.product, divmod(row, self._marker), factors)
        return self._primitive(self._field.remainder(sum(products)))

    def _place(self, row: MultiPolynomial) -> tuple[int, ...]:
        """The exponents of the first term of m g; all are zero if g is."""
        return tuple(row.monomial(0)[i] for i in self._unknowns)

    def _eliminated(
        self, row: MultiPolynomial, pivots: Mapping[tuple[int, ...], MultiPolynomial]
    ) -> MultiPolynomial:
        while (place := self._place(row)) in pivots:
            row = self._cancelled(row, pivots[place], self._unknowns)
        return row

    def _cancelled(
        self, f: MultiPolynomial, g: MultiPolynomial, order: Sequence[int]
    ) -> MultiPolynomial:
        """A combination of the two that lacks the monomial which leads in both."""
        a, b, _ = self._field.cancelled(*(leading_coefficient(h, order) for h in (f, g)))
        return self._primitive(self._field.product(b, f) - self._field.product(a, g))

    def _primitive(self, f: MultiPolynomial) -> MultiPolynomial:
        field = self._field
        return f / field.content(f, range(field.constants.start))

"""Names for the points at infinity, such as (1:b/a:0), in the coordinates of `ecsm.shape`.

These points are the zeros of the equation's highest terms. Those of one irreducible factor share a
name, since a formula for the whole shape fails on all of them or on none.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import mul

from ecsm.algebra.function_fields import MultiPolynomial, Undecided, unknowns_in, value_of
from ecsm.algebra.spelling import Spelling
from ecsm.formulas.checking.generic import generic_equation
from ecsm.formulas.checking.limits import path_to
from ecsm.shapes.equation import Equation, Position


def names_at_infinity(equation: Equation, P: Position) -> list[str]:
    """The names that a point at infinity has; none if all those of the shape would share one."""
    weights, factors = _named_factors(type(equation))
    if len(factors) < 2:
        return []
    field, path = equation.arithmetic, list(zip(path_to(equation, P), weights, strict=True))
    pole = min(series.order // weight for series, weight in path)
    values = [*field.elements(*(series[pole * w] for series, w in path)), *equation.coefficients]
    return [name for name, f in factors.items() if not value_of(f, values.__getitem__, field)]


@cache
def _named_factors(kind: type[Equation]) -> tuple[Sequence[int], dict[str, MultiPolynomial]]:
    """With the weight of each coordinate, which is 2 for the y of a quartic."""
    size = len(kind.coordinate_names)
    try:
        equation, point = generic_equation(kind, size)
        zeros = [residue.top for residue in equation.residues(*point)]
        degrees = zeros[0].degrees()[:size]
        weights = [2 if max(degrees) == 4 and degree < 4 else 1 for degree in degrees]
        relations = _relations([_highest_terms(f, weights) for f in zeros], size)
        factors = [g for f in relations for g in equation.arithmetic.factors(f)]
    except Undecided:
        return (), {}
    return weights, {_name(kind, f): f for f in factors if min(unknowns_in(f)) < size}


def _highest_terms(f: MultiPolynomial, weights: Sequence[int]) -> MultiPolynomial:
    degrees = {monomial: sum(map(mul, monomial, weights)) for monomial in f.monoms()}
    highest = max(degrees.values())
    return f.context().from_dict({m: c for m, c in f.terms() if degrees[m] == highest})


def _relations(forms: Sequence[MultiPolynomial], size: int) -> Iterator[MultiPolynomial]:
    """Between two coordinates. Two quadrics give one for each coordinate that they eliminate."""
    first, *others = forms
    if not others:
        yield first
    for second in others:
        yield from (first.resultant(second, unknown) for unknown in range(size))


def _name(kind: type[Equation], f: MultiPolynomial) -> str:
    coordinates = kind.coordinate_names
    spelling = Spelling(coordinates, kind.coefficient_names)
    if len(coordinates) > 2 or 1 not in f.degrees()[:2]:
        return f"({':'.join(coordinates)}:0) with {spelling.expanded(f)} = 0"
    solved = int(f.degrees()[1] == 1)
    line = f.subs({1 - solved: 1})
    root = spelling.quotient(-line.subs({solved: 0}), line.derivative(solved))
    return f"(1:{root}:0)" if solved else f"({root}:1:0)"

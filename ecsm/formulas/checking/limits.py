"""The variables of a point that the equations of its coordinates reach only as a limit.

So (0 : 1 : 0) is the identity of a Weierstrass curve, and (1 : -w : 0) is a point of a Hessian one.
On a path to such a point, each scale goes to zero just fast enough to leave no pole.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from ecsm.algebra.fields.arithmetic import Element
from ecsm.algebra.series import TERMS, Series
from ecsm.formulas.representation import Representation
from ecsm.shapes.equation import Equation, Position

_MAX_POWER = 6  # of t, in a scale


class Limit(NamedTuple):
    """The value of each variable, and its weight in each scale."""

    values: Sequence[Element]
    weights: Sequence[Sequence[int]]

    def scaled(self, scale: int) -> tuple[int, ...]:
        pairs = zip(self.values, self.weights, strict=True)
        return tuple((v * Element(v.field, scale) ** sum(weights)).value for v, weights in pairs)

    def matches(self, values: Sequence[Element]) -> bool:
        """Whether these are its values at some scales, which may lie in an extension field."""
        if list(map(bool, values)) != list(map(bool, self.values)):
            return False
        rows = [
            (v / own, w) for v, own, w in zip(values, self.values, self.weights, strict=True) if v
        ]
        # Euclid's algorithm on the weights leaves quotients of the ratios that are free of scales.
        for k in range(len(self.weights[0])):
            while moving := sorted((row for row in rows if row[1][k]), key=lambda r: abs(r[1][k])):
                (ratio, least), *others = moving
                rows = [row for row in rows if not row[1][k]] + moving[: bool(others)]
                for other, weights in others:
                    n = weights[k] // least[k]
                    reduced = [a - n * b for a, b in zip(weights, least, strict=True)]
                    rows.append((other / ratio**n, reduced))
        return all(ratio == 1 for ratio, _ in rows)


@lru_cache(maxsize=256)
def _near_identity(equation: Equation) -> tuple[Any, tuple[Series, Series]]:
    """The equation on series, and a path to its model's identity: t = -x/y, and w = -1/y."""
    t = Series.unknown(equation.arithmetic)
    on_series, w = equation.over(t), t**3
    a1, a2, a3, a4, a6 = on_series.model
    cube, linear, quadratic = w, (a2 * t + a1) * t, a4 * t + a3
    for _ in range(0, TERMS, 3):  # each round gives three more terms
        w = cube / (1 - linear - (a6 * w + quadratic) * w)
    return on_series, (t / w, -1 / w)


@lru_cache(maxsize=1024)
def path_to(equation: Equation, P: Position) -> Sequence[Series]:
    """The affine coordinates of a point that reaches P at t = 0."""
    on_series, path = _near_identity(equation)
    if image := equation.image(P):
        path = on_series.model.add(path[0].elements(*(c.value for c in image)), path)
    return on_series.from_model(path) or ()


def limit_at(
    equation: Equation, P: Position, form: Representation, constants: Mapping[str, int]
) -> Limit | None:
    """None if a variable has a pole at every scale, or all are zero."""
    if not form.scales:
        return None
    field, t = equation.arithmetic, Series.unknown(equation.arithmetic)
    known = dict(zip(constants, t.elements(*constants.values()), strict=True))
    known.update(zip(form.affine, path_to(equation, P), strict=True))

    def orders(scales: Sequence[Series]) -> list[int]:
        return [variable.order for variable in form.encode(known, scales, t.lift)]

    for scales in product([t**n for n in range(_MAX_POWER + 1)], repeat=len(form.scales)):
        with suppress(ZeroDivisionError, IndexError):
            if min(orders(scales)) == 0:
                values = field.elements(*(v[0] for v in form.encode(known, scales, t.lift)))
                faster = [[*scales[:k], s * t, *scales[k + 1 :]] for k, s in enumerate(scales)]
                weights = zip(values, zip(*map(orders, faster), strict=True), strict=True)
                return Limit(values, [w if value else [0] * len(w) for value, w in weights])
    return None

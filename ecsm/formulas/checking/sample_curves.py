"""Curves on which a formula's assumptions hold, with the values of its constants."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

import gmpy2

from ecsm.algebra.fields.arithmetic import Element
from ecsm.algebra.fields.base import Field, arithmetic_of
from ecsm.algebra.fields.binary import BinaryField
from ecsm.algebra.fields.prime import PrimeField
from ecsm.errors import Error
from ecsm.formulas.checking.assumptions import UnmetAssumption, solve
from ecsm.formulas.checking.limits import Limit, limit_at
from ecsm.formulas.checking.traits import Plainness, Trait, the_point
from ecsm.formulas.claim import FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.formulas.representation import Representation
from ecsm.shapes.equation import Equation, Position
from ecsm.text.expressions import Equality, names

CURVES = 3  # large ones, of each family
_LARGE_BITS = 160
_ATTEMPTS = 100
_DRAWS_OF_CONSTANTS = 16  # on a given curve; a random one may lack a square root that is assumed
_MAX_WEIGHT = 15
# All pairs of points are tried over tiny fields, all points over small ones, and random points
# over large ones. The polynomials have odd and even degrees: only even ones give cube roots of 1.
_PRIMES = {"tiny": (19, 23, 29, 31), "small": (61, 67, 71, 73, 79, 83, 89, 97)}
_POLYNOMIALS = {
    "tiny": (0b10011, 0b100101),
    "small": (0b1000011, 0b10000011),
    "large": (1 << 127 | 0b11, 1 << 128 | 0b10000111),
}

Values = tuple[int, ...]


class Family(NamedTuple):
    """The curves of a shape on which some assumptions hold, over fields of one `prime` or any."""

    equation_type: type[Equation]
    constants: tuple[str, ...]
    assumptions: tuple[Equality, ...]
    prime: int = 0

    @staticmethod
    def of(kind: type[Equation], code: FormulaCode, claim: FormulaClaim) -> "Family":
        """That of one curve has its characteristic, and its coefficients in the prime field."""
        if claim.curve is None:
            return Family(kind, code.constants, claim.assumptions)
        p, values = claim.curve.arithmetic.characteristic, claim.curve.parameters.items()
        fixed = (Equality(a, min(n, n - p, key=abs), f"{a} = {n}") for a, n in values if n < p)
        return Family(kind, code.constants, (*fixed, *claim.assumptions), p)

    @property
    def characteristic(self) -> int:
        """0 stands for any."""
        return 2 if self.equation_type.is_binary else self.prime

    def with_last(self, constant: str) -> "Family":
        """The same curves, drawn so that this constant is chosen last."""
        return self._replace(constants=(*(n for n in self.constants if n != constant), constant))


class SampleCurve(NamedTuple):
    """A curve, and the value on it of each constant of a formula.

    at_infinity: all of its points there but the identity, or none if they are not to be tried.
    named: points with a trait that only one formula's verdict needs.
    """

    equation: Equation
    constants: tuple[tuple[str, int], ...]
    at_infinity: tuple[Position, ...] = ()
    named: tuple[tuple[Position, Trait], ...] = ()

    @staticmethod
    def of(equation: Equation, values: Mapping[str, Element]) -> "SampleCurve":
        return SampleCurve(equation, tuple((name, value.value) for name, value in values.items()))

    @property
    def elements(self) -> dict[str, Element]:
        return {name: Element(self.equation.arithmetic, value) for name, value in self.constants}

    def run(self, code: FormulaCode, rows: Iterable[Iterable[int]]) -> list[Values | None]:
        """The outputs for each row of inputs; None where the program fails."""
        values = dict(self.constants)
        constants = [values[name] for name in code.constants]
        return code.program.evaluate(self.equation.arithmetic.engine, constants, rows)

    def only(self, names: Sequence[str]) -> "SampleCurve":
        return self._replace(constants=tuple(item for item in self.constants if item[0] in names))

    def naming(self, points: Iterable[Position]) -> "SampleCurve":
        """The curve on which each affine one of these points goes by its coordinates."""
        names = {P: self.equation.literal(P) for P in points if isinstance(P, tuple)}
        traits = ((P, the_point(name, Plainness.one_point)) for P, name in names.items())
        return self._replace(named=tuple(traits))

    def limits(self, form: Representation) -> Mapping[Position, Limit]:
        """The identity, and the points at infinity that the coordinates tell apart."""
        return _limits(self.only(form.constants), form)

    def encode(
        self, form: Representation, points: Sequence[Position], scales: Sequence[int]
    ) -> list[Values | None]:
        """The variables of each point at its scale; None where it has none."""
        pairs = list(zip(points, scales, strict=True))
        rows = [(*P, s) for P, s in pairs if isinstance(P, tuple)]
        # A second scale is drawn with the first as its seed, so that P and -P get the same.
        if len(form.scales) == 2:
            rows = [(*row, Random(row[-1]).randrange(1, self.equation.field.size)) for row in rows]
        found = iter(self.run(form.encoder, rows))
        limits = (
            self.limits(form) if {self.equation.identity, *self.at_infinity} & {*points} else {}
        )
        return [
            (next(found) if isinstance(P, tuple) else None)
            or (limits[P].scaled(s) if P in limits else None)
            for P, s in pairs
        ]

    def weights(self, form: Representation, P: Position, scale: int) -> list[int]:
        """The power of the scale that is a factor of each variable; none if one has no such."""
        assert isinstance(P, tuple)  # a random point of a large curve is affine
        field = self.equation.arithmetic
        known = self.elements | dict(zip(form.affine, field.elements(*P), strict=True))
        one, factor = field.elements(1, scale)
        try:
            plain, scaled = (form.encode(known, [s] * 2, field.lift) for s in (one, factor))
        except ZeroDivisionError:
            return []
        weights = [
            next((weight for weight in range(_MAX_WEIGHT + 1) if a * factor**weight == b), -1)
            for a, b in zip(plain, scaled, strict=True)
        ]
        return weights if min(weights) >= 0 else []


@lru_cache(maxsize=1024)
def _limits(sample: SampleCurve, form: Representation) -> dict[Position, Limit]:
    equation, constants = sample.equation, dict(sample.constants)
    points = (equation.identity, *sample.at_infinity)
    found = {P: limit for P in points if (limit := limit_at(equation, P, form, constants))}

    def is_held(P: Position) -> bool:
        """Two points of an Edwards curve share (1 : 0 : 0). x-only values may be shared."""
        others = (limit for Q, limit in found.items() if Q != P and form.is_whole)
        return equation.identity == P or not any(found[P].matches(o.values) for o in others)

    return {P: limit for P, limit in found.items() if is_held(P)}


def bind(
    equation: Equation, constants: Sequence[str], assumptions: Sequence[Equality]
) -> SampleCurve:
    """The constants on this curve, or UnmetAssumption. One that nothing determines is 1."""
    field, given = equation.arithmetic, _coefficients(equation)
    values = solve(assumptions, constants, field, Random(0), given=given, default=field.lift(1))
    return SampleCurve.of(equation, values)


def _coefficients(equation: Equation) -> dict[str, Element]:
    return dict(zip(equation.parameters, equation.coefficients, strict=True))


def curves_of(
    equation_type: type[Equation], code: FormulaCode, claim: FormulaClaim, seed: int
) -> list[SampleCurve]:
    """The claim's own curve, or else some large ones. What nothing determines is random on each."""
    if not (own := claim.curve):
        return large_curves(Family.of(equation_type, code, claim), seed)
    rng, given = Random(seed), _coefficients(own)
    for _ in range(_DRAWS_OF_CONSTANTS):
        with suppress(UnmetAssumption):
            values = solve(claim.assumptions, code.constants, own.arithmetic, rng, given=given)
            return [SampleCurve.of(own, values)]
    return [bind(own, code.constants, claim.assumptions)]


@lru_cache(maxsize=256)
def _field(is_binary: bool, size: str, seed: int, attempt: int) -> Field:
    if is_binary:
        moduli = _POLYNOMIALS[size]
        return BinaryField(moduli[attempt % len(moduli)])
    if primes := _PRIMES.get(size):
        return PrimeField(primes[attempt % len(primes)])
    start = Random(f"{seed} {attempt}").getrandbits(_LARGE_BITS - 1) | 1 << (_LARGE_BITS - 1)
    return PrimeField(gmpy2.next_prime(start))


@lru_cache(maxsize=2048)
def _equation(equation_type: type[Equation], field: Field, parameters: Values) -> Equation | None:
    try:
        return equation_type(field, *parameters)
    except Error:  # singular
        return None


def curve_over(field: Field, family: Family, rng: Random) -> SampleCurve | None:
    """One try at a random curve of the family. Its constants are chosen in their order."""
    try:
        values = solve(family.assumptions, family.constants, arithmetic_of(field), rng)
    except UnmetAssumption:
        return None
    parameters = tuple(values[name].value for name in family.equation_type.coefficient_names)
    equation = _equation(family.equation_type, field, parameters)
    return SampleCurve.of(equation, values) if equation else None


def draw(family: Family, size: str, seed: int = 0) -> Iterator[SampleCurve]:
    """Random curves of the family, over "tiny", "small" or "large" fields."""
    for attempt in range(_ATTEMPTS):
        field = _field(family.equation_type.is_binary, size, seed, attempt)
        if sample := curve_over(field, family, Random(f"{seed} {attempt} curve")):
            yield sample


@lru_cache(maxsize=512)
def large_curves(family: Family, seed: int = 0) -> list[SampleCurve]:
    """Three curves, and three more for each constant that an assumption ties to another.

    Of the curves with a b = 0, those with a = 0 come only where a is chosen last.
    """
    if not (samples := list(islice(draw(family, "large", seed), CURVES))):
        texts = ", ".join(equation.text for equation in family.assumptions)
        raise Error(f"no elliptic curve was found on which the assumptions hold: {texts}")
    groups = [set(names(equation.difference)) for equation in family.assumptions]
    for last in family.constants[:-1]:
        if any(last in group and len(group) > 1 for group in groups):
            with suppress(Error):  # square roots may not give that one
                samples += list(islice(draw(family.with_last(last), "large", seed), CURVES))
    return samples

"""A curve as users hold it, which gives out its points and its coordinate systems.

It checks arguments and delegates: the mathematics is its `Equation`, and the multiplication is in
`ecsm.execution`.
"""

from __future__ import annotations

import copy
import inspect
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, SupportsIndex, TypeVar

from ecsm.algebra.curve_map import CurveMap
from ecsm.algebra.fields.arithmetic import Given, Value
from ecsm.algebra.fields.base import Field
from ecsm.algebra.prices import Price
from ecsm.algebra.ring import Endomorphism, SubgroupRing
from ecsm.chains.chain import Chain, body_of
from ecsm.chains.cost_model import CostModel
from ecsm.curves.coordinate_system import CoordinateSystem, system_of
from ecsm.curves.display import curve_card, curve_repr
from ecsm.curves.encodings import Encodings
from ecsm.curves.lifting import Lifting
from ecsm.curves.maps import checked_map, maps_of
from ecsm.curves.point import Point, common_curve, image_of
from ecsm.curves.subgroup import Subgroup, cardinality, checked_subgroup, short_form
from ecsm.errors import Error, as_integer
from ecsm.execution.choice import choose, named_choice, offered_presets
from ecsm.execution.default import DefaultPath, SubgroupPath
from ecsm.execution.derived_costs import DerivedCosts
from ecsm.execution.endomorphisms import check_lattice
from ecsm.execution.job import Job, job_on
from ecsm.execution.map_notes import notes_on_maps
from ecsm.execution.system import SystemChoice
from ecsm.formulas.formula import Formula
from ecsm.shapes.equation import Equation
from ecsm.shapes.law import ModelPoint, Substitution
from ecsm.shapes.making import checked_equation, constructor_signature, random_equation
from ecsm.text.result_table import ResultTable

MAX_LISTED_FIELD = 1 << 20

# The public class of each shape, by its name. `families` fills it.
SHAPES: dict[str, type[Curve]] = {}

_Shape = TypeVar("_Shape", bound="Curve")


class Curve:
    """An elliptic curve: the base class of the shapes. Two are equal if their equations are.

    A coefficient may be a `Fraction`, except over a binary field.

    field: the field over which it is defined.
    identity: the neutral point.
    generator: the base point, or None if none was given.
    order: the order of the generator, or None. A false one is refused.
    cofactor: the number of points divided by `order`, or None. A false one is refused.

    >>> import ecsm
    >>> E = ecsm.curve("P-256")
    >>> E.field.bits, E.cofactor, (E.order * E.generator).is_identity
    (256, 1, True)
    """

    field: Field
    identity: Point
    # Any stands for None, as in typeshed: a user who knows the curve need not test for it.
    generator: Point | Any
    order: int | Any
    cofactor: int | Any

    _equation_type: ClassVar[type[Equation]]
    __signature__: ClassVar[inspect.Signature]

    def __init_subclass__(cls, equation: type[Equation] | None = None) -> None:
        """A shape takes its docstring and the names of its arguments from its equation."""
        if equation is not None:
            cls._equation_type, cls.__doc__ = equation, equation.__doc__
            options = inspect.getfullargspec(Curve.__init__).kwonlyargs
            cls.__signature__ = constructor_signature(equation, options)
            SHAPES[equation.shape] = cls
        elif not hasattr(cls, "_equation_type"):
            raise TypeError(
                "Curve has no equation: subclass a shape such as Weierstrass, or make a new shape "
                "with ecsm.shape"
            )

    def __init__(
        self,
        field: Field,
        *coefficients: Given,
        generator: Sequence[Given] | Point | None = None,
        order: SupportsIndex | None = None,
        cofactor: SupportsIndex | None = None,
        name: str | None = None,
        **named_coefficients: Given,
    ) -> None:
        if type(self) is Curve:
            raise TypeError("make a curve by its shape, as in Weierstrass(field, a, b)")
        try:
            given = self.__signature__.bind(field, *coefficients, **named_coefficients)
        except TypeError as error:
            raise TypeError(f"{type(self).__name__}: {error}") from None
        self._equation = checked_equation(self._equation_type, field, given.arguments)
        self.name = name
        if isinstance(generator, Point):
            generator = generator.affine()
        G = None if generator is None else self._equation.checked_point(tuple(generator))
        path = DefaultPath(self._equation)
        self._set_up(path, checked_subgroup(path, G, order, cofactor))

    @classmethod
    def _trusted(cls: type[_Shape], equation: Equation, subgroup: Subgroup) -> _Shape:
        curve = super().__new__(cls)
        curve._equation = copy.copy(equation)  # a copy, since a curve can be renamed
        curve._set_up(DefaultPath(curve._equation), subgroup)
        return curve

    def _set_up(self, path: DefaultPath, subgroup: Subgroup) -> None:
        self._default_path, self._subgroup = path, subgroup
        self._systems: dict[SystemChoice | str | None, CoordinateSystem] = {}
        generator, order, cofactor = subgroup
        if order is not None:
            path = SubgroupPath(path, order)
        G = None if generator is None else Point(self, generator, path, path.kept_comb(generator))
        identity = Point(self, self._equation.identity, path)
        vars(self).update(field=self._equation.field, identity=identity)
        vars(self).update(generator=G, order=order, cofactor=cofactor)

    @classmethod
    def random(
        cls: type[_Shape],
        bits: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
        name: str | None = None,
        **fixed_parameters: Given,
    ) -> _Shape:
        """A curve of this shape over a field of `bits` bits. Parameters not given are drawn.

        The field depends on `bits` and `seed` alone. The points are not counted, so the curve has
        no generator: take `random_point`. It is for experiments, and is not a secure curve.

        >>> import ecsm
        >>> E = ecsm.TwistedEdwards.random(160, seed=1, a=-1)
        >>> E.field.bits, E.a == E.field.p - 1, E == ecsm.TwistedEdwards.random(160, seed=1, a=-1)
        (160, True, True)
        """
        if cls is Curve:
            raise TypeError("call random on a shape, as in Weierstrass.random(160, seed=1)")
        equation = random_equation(cls._equation_type, bits, _seeded(seed), fixed_parameters)
        curve = cls._trusted(equation, Subgroup())
        curve.name = name
        return curve

    @classmethod
    def derive(
        cls,
        coordinates: str,
        operation: str,
        *,
        mixed: bool = False,
        fewest_exceptions: bool = False,
    ) -> Formula:
        """A formula for this shape. It is right, and `optimized` makes it cheap.

        It is the cheapest of several laws, and `verify` says on which inputs it fails.

        coordinates: a system's name, or its equations, such as "x = X/Z^2, y = Y/Z^3".
        operation: "2P", "3P", "P + Q" or "-P".
        mixed: whether the last operand has Z = 1.
        fewest_exceptions: whether to take the law that fails least, whatever its price. An addition
            is then unified, so that it doubles too.

        >>> import ecsm
        >>> double = ecsm.TwistedEdwards.derive("x = X/Z, y = Y/Z", "2P")
        >>> double.count.M + double.count.S, ecsm.verify(double).proved
        (7, True)
        """
        from ecsm.formulas.deriving.formula import derived_formula  # NumPy is slow to load

        if not isinstance(coordinates, str):
            raise TypeError(f"coordinates must be a str, not {type(coordinates).__name__}")
        return derived_formula(
            cls._equation_type, coordinates, operation, bool(mixed), bool(fewest_exceptions)
        )

    @classmethod
    def describe(cls) -> ResultTable:
        """The shape's Weierstrass model in U and V, the maps to it and back, and its negation.

        >>> import ecsm
        >>> ecsm.shape("a x (y^2 - 1) = b y (x^2 - 1)", identity=(0, 0)).describe()["formula"][1]
        'V^2 = U^3 + (-2 a^2 + b^2) U^2 + a^2 (a + b) (a - b) U'
        """
        from ecsm.formulas.deriving.description import description

        return description(cls._equation_type)

    def __setattr__(self, name: str, value: Any) -> None:
        # All users of a standard curve share one object.
        if name != "name" and not name.startswith("_"):
            raise AttributeError(f"a curve's {name} cannot be changed; make another curve")
        super().__setattr__(name, value)

    @property
    def name(self) -> str | None:
        """What messages and tables call the curve."""
        return self._equation.name

    @name.setter
    def name(self, name: str | None) -> None:
        if not isinstance(name, str | None):
            raise TypeError(f"a curve is named by a str, not {type(name).__name__}")
        self._equation.name = name

    @property
    def parameters(self) -> dict[str, Value]:
        """The coefficients of the equation, by name. Each is an attribute too."""
        shown = self._equation.arithmetic.shown
        return {name: shown(value) for name, value in self._equation.parameters.items()}

    def __getattr__(self, name: str) -> Value:
        if name not in self._equation_type.coefficient_names:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return self.parameters[name]

    @property
    def endomorphism(self) -> Endomorphism | None:
        """The first of the `endomorphisms`, if the Frobenius map is a sum of its multiples.

        `frobenius` is that sum. `constant` is the element by which the map multiplies dx/y: the c
        of (x, y) -> (cx, y).

        >>> import ecsm
        >>> ecsm.Weierstrass(ecsm.PrimeField(43), a=0, b=7).endomorphism
        Endomorphism(constant=6, frobenius=6 - omega)
        """
        return self._equation.endomorphism

    @cached_property
    def endomorphisms(self) -> tuple[CurveMap, ...]:
        """The cheap endomorphisms, found from the equation. Most curves have none.

        Those of discriminant -3, -4, -7, -8 and -11, and of a Koblitz curve, are always found. Any
        other needs an `order` that is a prime.

        >>> import ecsm
        >>> [(f.name, f.degree) for f in ecsm.curve("FourQ").endomorphisms]
        [('psi', 8), ('phi', 20)]
        """
        return maps_of(self._equation, self._subgroup)

    def map(self, formula: str, /, *, name: str = "f", **constants: Given) -> CurveMap:
        """Your own endomorphism, for `GLV`. It is proved to be one, or refused.

        The formula takes the affine coordinates x1 and y1, or over a quadratic field their
        conjugates x1bar and y1bar, and gives x3 and y3. It may use the curve's coefficients.

        >>> import ecsm
        >>> E = ecsm.Weierstrass(ecsm.PrimeField(43), a=0, b=7, order=31)
        >>> E.map("x3 = beta x1; y3 = y1", beta=6)
        <CurveMap f: degree 1, eigenvalue 5>
        """
        return checked_map(self._equation, self._subgroup, formula, name, constants)

    @cached_property
    def cardinality(self) -> int:
        """The number of points: order times cofactor, or else counted, up to 64 bits."""
        return cardinality(self._equation, self._subgroup)

    def points(self) -> list[Point]:
        """Every point, the identity first. The field must have at most 2^20 elements."""
        if self.field.size > MAX_LISTED_FIELD:
            raise Error(f"points are listed only on fields of at most {MAX_LISTED_FIELD} elements")
        return [Point(self, P) for P in self._equation.points()]

    def point(self, *affine: Given | Sequence[Given]) -> Point:
        """The point with these affine coordinates, or a tuple of them. It must lie on the curve."""
        return Point(self, self._equation.checked_point(affine))

    def lift_x(self, x: Given) -> tuple[Point, ...]:
        """The points with this first coordinate, those with an even y first. There may be none.

        >>> import ecsm
        >>> [P.xy() for P in ecsm.Weierstrass(ecsm.PrimeField(43), 0, 7).lift_x(2)]
        [(2, 12), (2, 31)]
        """
        value = self._equation.arithmetic.checked(self._equation.coordinate_names[0], x)
        return tuple(Point(self, P) for P in self._lifting.points(value))

    @cached_property
    def _lifting(self) -> Lifting:
        return Lifting(self._equation)

    @cached_property
    def _encodings(self) -> Encodings:
        return Encodings(self._equation)

    def decode(self, data: bytes, *, form: str | None = None) -> Point:
        """The point that `Point.encode` writes as these bytes. It may lie outside the subgroup.

        >>> import ecsm
        >>> E = ecsm.curve("Ed25519")
        >>> E.decode(bytes.fromhex("58" + "66" * 31)) == E.generator
        True
        """
        return Point(self, self._encodings.decode(data, form))

    def random_point(self, *, seed: SupportsIndex | None = None) -> Point:
        """A point of the whole curve, not only of the generator's subgroup.

        It has affine coordinates and is not the identity, unless the curve has no such point.
        """
        return Point(self, self._equation.random_point(_seeded(seed)))

    @cached_property
    def _short_form(self) -> tuple[Curve, Substitution]:
        short, subgroup, substitution = short_form(self._equation, self._subgroup)
        curve = self if short == self._equation else curve_with_equation(short, subgroup)
        return curve, substitution

    @property
    def weierstrass_form(self) -> Curve:
        """The isomorphic `Weierstrass` or `BinaryWeierstrass` curve, with the same subgroup.

        >>> import ecsm
        >>> E = ecsm.curve("Ed25519")
        >>> W = E.weierstrass_form
        >>> type(W).__name__, W.order == E.order, W.generator == E.to_weierstrass(E.generator)
        ('Weierstrass', True, True)
        """
        return self._short_form[0]

    def to_weierstrass(self, P: Point) -> Point:
        """The image on `weierstrass_form` of any point of this curve. It is an isomorphism.

        >>> import ecsm
        >>> E = ecsm.curve("Ed25519")
        >>> E.to_weierstrass(5 * E.generator) == 5 * E.to_weierstrass(E.generator)
        True
        """
        short, substitution = self._short_form
        common_curve((self.identity, P))
        return point_with_image(short, substitution.shorten(image_of(P)))

    def from_weierstrass(self, P: Point) -> Point:
        """The inverse of `to_weierstrass`, for any point of `weierstrass_form`.

        >>> import ecsm
        >>> E = ecsm.curve("Ed25519")
        >>> E.from_weierstrass(E.weierstrass_form.generator) == E.generator
        True
        """
        short, substitution = self._short_form
        common_curve((short.identity, P))
        return point_with_image(self, substitution.restore(image_of(P)))

    @cached_property
    def coordinate_systems(self) -> tuple[str, ...]:
        """The names of the coordinate systems on which every method runs."""
        names = offered_presets(self._equation)
        return tuple(name for name in names if system_of(coordinates_on(self, name)).adds)

    def coordinates(
        self,
        name: str | CoordinateSystem | None = None,
        *,
        fuse: bool | None = None,
        max_run: int | None = None,
        table: str | None = None,
        weights: Mapping[str, Any] | None = None,
        paired: bool | str | None = None,
        published: bool | None = None,
        formulas: object = None,
    ) -> CoordinateSystem:
        """The coordinate system of this name, or the shape's default, with these options.

        name: it may have options as a system prints them: `"jacobian(table='affine')"`.
        fuse: whether to use composite formulas such as 2P + Q, where the system has them. The
            default is False if they would hide one of your `formulas`.
        max_run: the most doublings to compute as one direct 2^k P, where the system has that.
        table: how the precomputed points are made. "chain" follows the chain's own rules; "co-z"
            builds odd multiples by co-Z additions, where the system has them; "affine" also
            normalizes the points with one inversion, so that every addition is mixed; "common-z"
            does so without the inversion where a = 0, by giving all the points one Z.
        weights: prices by letter, which pin the choice between formulas. Without them, a count
            takes the formulas that are the cheapest at its own prices.
        paired: whether multiplications AB and AC run, and count, as one P. True takes the pairs of
            [CANH] on binary curves; "best", and True elsewhere, those of `Formula.paired`.
        published: whether to leave out the formulas that ecsm's search found.
        formulas: your own, as Formulas, EFD files, or the folder of an EFD system. Alone they
            are a whole system; after a name they extend it, and replace its formulas for the same
            operations. Each is first checked against the group law.
        """
        base = None
        if isinstance(name, CoordinateSystem):
            if name.curve != self:
                raise Error(f"the coordinate system belongs to {name.curve}, not to {self}")
            base = system_of(name).choice
        elif name is not None:
            base, formulas = named_choice(self._equation, name, formulas), None
        options = {"fuse": fuse, "max_run": max_run, "table": table, "paired": paired}
        options["published"] = published
        choice = choose(self._equation, base, formulas=formulas, weights=weights, **options)
        if choice not in self._systems:
            self._systems[choice] = CoordinateSystem(self, choice)
        return self._systems[choice]

    def costs(
        self,
        coordinates: str | CoordinateSystem | None = None,
        *,
        bases: Sequence[int] | None = None,
        M: Price = None,
        S: Price = None,
        I: Price = None,
        D: Price = None,
        A: Price = None,
        P: Price = None,
    ) -> CostModel:
        """The cost model that a coordinate system's formulas give, at the prices of `ecsm.count`.

        Its price of a chain is the cost of the `table` and `steps` that `ecsm.count` gives. `bases`
        defaults to 2 and 3.

        >>> import ecsm
        >>> costs = ecsm.curve("P-256").costs("jacobian", S=0.8)
        >>> costs.multiply[2], costs.mixed_add, costs.mixed_fused[2]
        (7, 10.2, 16.4)
        """
        job = job_for(self, coordinates, {"M": M, "S": S, "I": I, "D": D, "A": A, "P": P})
        return DerivedCosts(job, bases or (2, 3))

    def __eq__(self, other: object) -> bool:
        return self._equation == equation_of(other) if isinstance(other, Curve) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._equation)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._trusted, (self._equation, self._subgroup)

    def __str__(self) -> str:
        return str(self._equation)

    def __repr__(self) -> str:
        return curve_repr(self._equation, self._subgroup)

    def _repr_html_(self) -> str:
        return curve_card(self._equation, self._subgroup, self.coordinate_systems)

    def _check_maps_(self, ring: SubgroupRing) -> None:
        """What `GLV` asks of its curve when it is given maps."""
        check_lattice(self._equation, ring)

    def _notes_on_maps_(self, chain: Chain, subgroup: bool) -> list[str]:
        """What a chain asks of its curve when it is exported."""
        return notes_on_maps(self._equation, body_of(chain), subgroup)


# What a curve hides from users, for the rest of ecsm.


def equation_of(curve: Curve) -> Equation:
    return curve._equation  # noqa: SLF001


def point_with_image(curve: Curve, image: ModelPoint) -> Point:
    return Point(curve, equation_of(curve).preimage(image))


def coordinates_on(curve: Curve, choice: str | CoordinateSystem | None) -> CoordinateSystem:
    """`curve.coordinates(choice)`, quick enough for every multiplication."""
    if isinstance(choice, CoordinateSystem) and choice.curve is curve:
        return choice
    if not isinstance(choice, str | None):
        return curve.coordinates(choice)
    known = curve._systems  # noqa: SLF001
    if choice not in known:
        known[choice] = curve.coordinates(choice)
    return known[choice]


def job_for(
    curve: Curve,
    coordinates: str | CoordinateSystem | None,
    prices: Mapping[str, Price],
    *,
    fixed: bool = False,
) -> Job:
    system = system_of(coordinates_on(curve, coordinates))
    return job_on(system, prices, fixed=fixed, is_open=coordinates is None)


def curve_with_equation(equation: Equation, subgroup: Subgroup | None = None) -> Curve:
    """The subgroup must be known to be right: it is not checked."""
    return SHAPES[equation.shape]._trusted(equation, subgroup or Subgroup())  # noqa: SLF001


def _seeded(seed: SupportsIndex | None) -> Random:
    return Random(None if seed is None else as_integer("seed", seed))

"""The cheapest of the derived laws, as a Formula."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, cycle, islice, product
from random import Random

from ecsm.algebra.function_fields import factorization
from ecsm.errors import Error, located
from ecsm.formulas.checking.random_points import try_large_curves
from ecsm.formulas.claim import Combination, FormulaClaim, PointOperation, declare, find_operation
from ecsm.formulas.code import FormulaCode
from ecsm.formulas.deriving.choice import cheapest, least_failing, price
from ecsm.formulas.deriving.composed import through_the_model
from ecsm.formulas.deriving.homogeneous import homogenized, quotients_of
from ecsm.formulas.deriving.laws import ProjectiveLaws, least_fractions, short_fractions
from ecsm.formulas.deriving.programs import Factorings, PolynomialWriter
from ecsm.formulas.deriving.solver import Polynomial, Solver, TooLarge
from ecsm.formulas.formula import Formula, claim_of, code_of
from ecsm.formulas.recorder import Recorder, Symbol
from ecsm.formulas.representation import Representation
from ecsm.formulas.vocabulary import vocabulary_of
from ecsm.shapes.equation import Equation
from ecsm.shapes.typed import TypedEquation
from ecsm.text.expressions import parse_equations

_NAMES = {"2P": "double", "3P": "triple", "P + Q": "add", "-P": "negate"}
# A law without the shape's coefficients may be far cheaper, though its degree is higher. This is by
# how much it may be, and the highest degree of the fractions for x and y that it may join.
_FREE_DEGREES = {"2P": (2, 4), "P + Q": (1, 2)}
# The degrees at which short fractions are sought. The last search leaves the coefficients out.
_SHORT_DEGREES = {"2P": (4, 6, 6), "P + Q": (2, 3, 3)}
_MAX_DEGREE = 32  # of a law. Only one in two variables passes it within the limit on monomials.
_THROUGH_THE_MODEL = " through the model"
# The search gains more on a tripling's own law than on 2P + P, so the law may cost twice as much.
_TOLERATED_TRIPLING = 2
_SMALL_FIELD = 256  # over a smaller one, every input may be an exception of a sound formula
_TERMS_TO_WRITE = 600  # over all tries at one formula
_MOST_TRIES, _SHORT_TRIES = 100, 16
_SHORT_UNIFIED_LAWS = 4  # they differ in their exceptions, as on an Edwards curve
_sampled_solver = lru_cache(2)(Solver)  # its samples serve several searches


@cache
def derived_formula(
    kind: type[Equation], coordinates: str, name: str, mixed: bool, fewest_exceptions: bool = False
) -> Formula:
    operation = find_operation(name)
    if operation.name not in _NAMES:
        raise Error(f"ecsm derives {', '.join(_NAMES)}, and not {operation.name}")
    vocabulary = vocabulary_of(kind)
    mentioned = vocabulary.described(coordinates, ()).result
    scale_last = sorted(mentioned.variables, key=lambda variable: variable in mentioned.scales)
    described = vocabulary.described(coordinates, scale_last if mentioned.scale else ())
    form = described.result
    with located(f"cannot derive {operation.name} in the coordinates {coordinates}"):
        if assumed := described.assume.strip(", "):
            raise Error(f"they assume {assumed}; put that in the equation of a new shape")
        if set(described.operands) != {form}:
            raise Error("the operands and the result must have one representation")
        if operation.arity == 2 and not form.is_whole:
            raise Error("they do not tell P from -P, so P + Q has no formula")
        last = len(operation.operands)
        units = [f"{v}{last}" for v in form.variables if mixed and v in form.fixed_by_scale]
        searched = form
        if len(form.scales) > 1:
            quotients_of(form)  # refuses other equations, before any search
            # Checks can fix only one of an operand's scales, so a mixed operand is affine.
            searched, units = vocabulary.named("affine"), []
            operands = (*[form] * (last - 1), searched if mixed else form)
            described = described._replace(operands=operands)
        restrictions = parse_equations(",".join(f"{unit} = 1" for unit in units))
        claim, constants = declare(vocabulary, described, [operation], restrictions, ())
        ones = {claim.inputs.index(unit): 1 for unit in units}
        name = "mixed " * bool(units or claim.operands[-1] != form) + _NAMES[operation.name]
        own: list[FormulaCode] = []
        for laws in _laws(kind, searched, operation):
            own += _programs(kind, laws, ones, claim, constants)
        by_model, composed = None, []
        if form.is_whole:
            by_model = through_the_model(kind, claim)
            by_addition = _by_an_addition(kind, coordinates, claim, mixed, fewest_exceptions)
            composed = [by_model, *by_addition]
        code = _chosen(kind, own, composed, claim, fewest_exceptions)
        if code is by_model and not cheapest(kind, own, claim):
            name += _THROUGH_THE_MODEL
    return Formula(name, kind.shape, code, claim)


def _chosen(
    kind: type[Equation],
    own: list[FormulaCode],
    composed: list[FormulaCode],
    claim: FormulaClaim,
    fewest_exceptions: bool,
) -> FormulaCode:
    if fewest_exceptions:
        code = least_failing(kind, own + composed, claim)
        if not code and claim.operation.arity == 2:
            raise Error("no unified law was found")
    else:
        code, rival = cheapest(kind, own, claim), cheapest(kind, composed, claim)
        tolerated = _TOLERATED_TRIPLING if claim.operation.name == "3P" else 1
        if not code or (rival and tolerated * price(rival, kind) < price(code, kind)):
            code = rival
    if not code:
        raise TooLarge("the law has too large integers")
    return code


def _laws(
    kind: type[Equation], form: Representation, operation: PointOperation
) -> Iterator[list[list[Polynomial]]]:
    """Groups of laws, each of which gets its own tries."""
    try:
        if not (laws := least_laws(kind, form, operation, unified=False)):
            raise Error(
                f"no law has a degree up to {_MAX_DEGREE}, so they seem to tell too little of P"
            )
        yield laws
    except TooLarge:
        if not form.is_whole:  # else the model has a law
            raise
    yield _short_laws(kind, form, operation, unified=False)[:1] * _SHORT_TRIES
    if operation.arity == 2:
        with suppress(TooLarge):
            yield least_laws(kind, form, operation, unified=True)
        for law in _short_laws(kind, form, operation, unified=True)[:_SHORT_UNIFIED_LAWS]:
            yield [law] * _SHORT_TRIES


def _by_an_addition(
    kind: type[Equation],
    coordinates: str,
    claim: FormulaClaim,
    mixed: bool,
    fewest_exceptions: bool,
) -> list[FormulaCode]:
    """3P as 2P + P, or 2P as P + P for `fewest_exceptions`. Otherwise the list is empty."""
    is_tripling = claim.operation.name == "3P"
    if is_tripling or (fewest_exceptions and claim.operation.name == "2P"):
        with suppress(Error):  # no such addition was found
            add = code_of(derived_formula(kind, coordinates, "P + Q", mixed, fewest_exceptions))
            recorder = Recorder(claim.inputs, add.constants, merge=True)
            first = P = list(recorder.inputs.values())
            if is_tripling:
                double = derived_formula(kind, coordinates, "2P", mixed, fewest_exceptions)
                first = recorder.call(code_of(double), P)
            return [recorder.finish(claim.outputs, recorder.call(add, [*first, *P]))]
    return []


def fitted_to(curve: TypedEquation, formula: Formula) -> Formula:
    """A derived formula; or one for this curve alone, if special coefficients make it fail."""
    claim = claim_of(formula)
    assert claim
    claim = replace(claim, curve=curve)
    with suppress(Error):  # a constant may divide by zero
        _, failure = try_large_curves(type(curve), code_of(formula), claim, 0)
        if not failure or curve.field.size < _SMALL_FIELD:
            return formula
    name = formula.name.removesuffix(_THROUGH_THE_MODEL) + _THROUGH_THE_MODEL
    return Formula(name, curve.shape, through_the_model(type(curve), claim), claim)


def _solver(
    kind: type[Equation],
    form: Representation,
    combination: Combination,
    left_out: tuple[str, ...],
    unified: bool,
) -> Solver:
    solver = _sampled_solver(kind, form, combination, left_out)
    return solver.unified() if unified else solver


@cache
def least_laws(
    kind: type[Equation], form: Representation, operation: PointOperation, unified: bool
) -> list[list[Polynomial]]:
    """Without a scale, a law has a numerator and a denominator for each variable."""
    combination, coefficients = operation.combinations[-1], kind.coefficient_names
    solver = _solver(kind, form, combination, (), unified)
    if not form.scale:
        fractions = [least_fractions(solver, i, _MAX_DEGREE) for i in range(len(form.variables))]
        laws = [list(chain(*choice)) for choice in product(*fractions)]
        return laws if unified else laws[:1]  # the others would only take tries from the sparsest
    degree, laws = ProjectiveLaws(solver).least(range(1, _MAX_DEGREE + 1))
    if not laws:
        return []
    if coefficients and operation.name in _FREE_DEGREES:
        more, of_fractions = _FREE_DEGREES[operation.name]
        free = ProjectiveLaws(_solver(kind, form, combination, coefficients, unified))
        with suppress(TooLarge):
            laws += free.products(least_fractions, of_fractions)
            laws += free.least(range(degree, degree + more + 1))[1]
    # The curve's equation may remove one coefficient, as it does b from the usual doubling.
    degrees = range(degree, degree + 1 + _FREE_DEGREES.get(operation.name, (0,))[0])
    for name in coefficients if combination[0] > 1 and len(coefficients) in (2, 3) else ():
        with suppress(TooLarge):
            laws += ProjectiveLaws(Solver(kind, form, combination, [name])).least(degrees)[1]
    return laws


@cache
def _short_laws(
    kind: type[Equation], form: Representation, operation: PointOperation, unified: bool
) -> list[list[Polynomial]]:
    """Those that join short fractions, by the number of terms in their factors."""
    laws: list[list[Polynomial]] = []
    degrees = _SHORT_DEGREES.get(operation.name, ())
    for degree, left_out in zip(degrees, ((), (), kind.coefficient_names), strict=False):
        solver = _solver(kind, form, operation.combinations[-1], left_out, unified)
        with suppress(TooLarge):
            if form.scale:
                laws += ProjectiveLaws(solver).products(short_fractions, degree)
            else:
                each = (short_fractions(solver, i, degree) for i in range(len(form.variables)))
                laws += [list(chain(*fractions)) for fractions in product(*each)]

    def terms(law: Sequence[Polynomial]) -> int:
        return sum({str(g): len(g) for f in law for g, _ in factorization(f)[1]}.values())

    return sorted({str(law): law for law in laws}.values(), key=terms)


def _programs(
    kind: type[Equation],
    laws: Sequence[Sequence[Polynomial]],
    ones: Mapping[int, int],
    claim: FormulaClaim,
    constants: Sequence[str],
) -> list[FormulaCode]:
    """The cheapest try at each law. `ones` are the inputs that are 1, by their numbers."""
    if len(claim.result.scales) > 1:
        laws = [homogenized(law, kind, claim) for law in laws]
    laws = [[f.subs(ones) for f in law] for law in laws]
    rng, factorings, work = Random(0), Factorings(), 0
    written = defaultdict[str, list[FormulaCode]](list)
    for tries, law in enumerate(islice(cycle(laws), _MOST_TRIES)):
        if work > _TERMS_TO_WRITE and tries >= len(laws):
            break
        work += sum(map(len, law))
        recorder = Recorder(claim.inputs, constants, merge=True)
        values = PolynomialWriter(recorder, factorings, rng).write_all(law)
        outputs = values if claim.result.scale else _quotients(recorder, values)
        written[str(law)].append(recorder.finish(claim.outputs, outputs))
    return [min(codes, key=lambda code: price(code, kind)) for codes in written.values()]


def _quotients(recorder: Recorder, values: Sequence[Symbol]) -> list[Symbol]:
    """Each even one over the next, with one inversion."""
    divisors = {v.value: v for v in values[1::2] if v.literal is None}
    inverses = {v.value: 1 / v for v in values[1::2] if v.literal is not None}
    inverses.update(zip(divisors, recorder.inverses(list(divisors.values())), strict=True))
    pairs = zip(values[::2], values[1::2], strict=True)
    return [top * inverses[bottom.value] for top, bottom in pairs]

"""Writes a script with which Singular or Sage proves a formula again.

The script holds statements, and none of our working: the curve, its maps to a Weierstrass model,
chords and tangents there, the coordinates and the formula. The tool does all the algebra, by a
Gröbner basis, so that a referee need only read the statements.
"""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

from ecsm._core.program import Op
from ecsm.algebra.function_fields import Function, MultiPolynomial
from ecsm.codegen.rendering import as_comment, built_in, rendered
from ecsm.errors import unknown_name
from ecsm.formulas.checking.builtin import judged_code
from ecsm.formulas.checking.generic import generic_equation, short_map_from_model
from ecsm.formulas.checking.sample_curves import Family
from ecsm.formulas.claim import Combination, FormulaClaim, spelled
from ecsm.formulas.code import LEAVES, FormulaCode
from ecsm.formulas.formula import Formula
from ecsm.formulas.recorder import code_of_constants
from ecsm.shapes.registry import EQUATIONS

TOOLS = ("singular", "sage")
_LARGE_CHARACTERISTIC = 1 << 29  # from here on, the tools have no gcd of polynomials
_BUDGET = 10**9
_MAX_INLINED = 60  # characters
_PLAIN_NAME = re.compile("[A-Za-z]|[A-Za-z]{1,3}[0-9]+")  # neither tool reserves one
_MODEL = ("a_1", "a_2", "a_3", "a_4", "a_6")
_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # how tightly an expression binds
_SPELLINGS = {  # the text, how tightly it binds, and how tightly its operands must
    Op.add: ("{} + {}", _SUM, (_SUM, _PRODUCT)),
    Op.subtract: ("{} - {}", _SUM, (_SUM, _PRODUCT)),
    Op.negate: ("-{}", _SUM, (_ATOM,)),
    Op.scale: ("fr({b})*{}", _PRODUCT, (_PRODUCT,)),
    Op.square: ("{}^2", _POWER, (_ATOM,)),
    Op.invert: ("fr(1)/{}", _PRODUCT, (_POWER,)),
    **dict.fromkeys((Op.multiply, Op.pair, Op.partner), ("{}*{}", _PRODUCT, (_PRODUCT,) * 2)),
}


class Statement(NamedTuple):
    """A "comment", a "let" that gives a name, or a call, such as "suppose" or "is_zero"."""

    kind: str
    name: str
    text: str


def certificate(formula: Formula, claim: FormulaClaim, tool: str) -> str:
    if tool not in TOOLS:
        raise unknown_name("tool", str(tool), TOOLS)
    kind = EQUATIONS[formula.shape]
    code, _, others = judged_code(kind, formula)
    family = Family.of(kind, code, claim)
    script = _Script(family, code, claim)
    p = family.characteristic
    where = f"characteristic {p}" if p else "characteristic 0, and so in all but finitely many"
    heading = (
        f"A certificate from ecsm {version('ecsm')}, that the formula '{formula.name}'"
        f"{', with ' * bool(others)}{', '.join(others)} computes {claim.operation.name} on "
        f"{kind.text}, in {where}, wherever it divides by no zero."
    )
    names = {
        "heading": textwrap.wrap(as_comment(heading), 96),
        "characteristic": p,
        "is_large": p >= _LARGE_CHARACTERISTIC,
        "unknowns": script.unknowns,
        "roots": claim.operation.arity,
        "statements": script.statements,
        "checks": sum(statement.kind.startswith("is_") for statement in script.statements),
    }
    return rendered(built_in(f"certificate.{tool}"), names)


class _Script:
    """The statements. Its own names have an underscore inside, and a user's never have."""

    def __init__(self, family: Family, code: FormulaCode, claim: FormulaClaim) -> None:
        self._kind, self._taken = family.equation_type, set[str]()
        self._names: dict[Combination, str] = {}
        self.statements: list[Statement] = []
        points = "PQ"[: claim.operation.arity]
        self.unknowns = [f"any_{coordinate}_{point}" for coordinate in "vu" for point in points]

        self._say("The curve's coefficients and the formula's constants, and what is assumed.")
        self._constants = {name: self._let(name, self._unknown(name)) for name in code.constants}
        zeros = code_of_constants([e.difference for e in family.assumptions], code.constants)
        self._call("suppose", *self._inlined(zeros, ()))

        self._state_curve(points)
        inputs = self._state_operands(claim)
        for _, combination in claim.operation.results:
            self._image(combination)
        self._say("The formula.")
        outputs = self._inlined(code, inputs, names_outputs=True)
        self._call("stop_cancelling", "")  # the last gcds are the dearest, and serve nothing
        self._state_results(claim, outputs)

    def _say(self, text: str) -> None:
        self.statements.append(Statement("comment", "", text))

    def _call(self, kind: str, *texts: str) -> None:
        self.statements += [Statement(kind, "", text) for text in texts]

    def _define(self, name: str, text: str) -> str:
        self.statements.append(Statement("let", name, text))
        return name

    def _let(self, wanted: str, text: str) -> str:
        """Give a value a user's name, or a safe one like it."""
        name = wanted
        if not _PLAIN_NAME.fullmatch(name):
            # The last word of a Greek letter's name is the letter's.
            words = (
                c if c.isascii() else unicodedata.name(c, "u").split()[-1].lower() for c in name
            )
            name = re.sub("^(?![A-Za-z])", "n", re.sub("[^A-Za-z0-9]", "", "".join(words))) + "_"
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return self._define(name, text)

    def _unknown(self, name: str) -> str:
        is_plain = _PLAIN_NAME.fullmatch(name) and f"any_{name}" not in self.unknowns
        self.unknowns.append(f"any_{name if is_plain else len(self.unknowns)}")
        return f"fr({self.unknowns[-1]})"

    def _state_curve(self, points: str) -> None:
        """The shape's code runs on unknowns with no relations, to give its maps as text."""
        width = len(self._kind.coordinate_names)
        equation, unknowns = generic_equation(self._kind, width + 2, _BUDGET)
        point, image = unknowns[:width], unknowns[width:]
        self._on_curve = equation.residues(*point)
        self._to_model = equation.to_model(*point)
        self._from_model = short_map_from_model(equation, *image)

        self._say("The model v^2 + a_1 u v + a_3 v = u^3 + a_2 u^2 + a_4 u + a_6 is not singular.")
        for name, value in zip(_MODEL, equation.model, strict=True):
            self._define(name, self._written(value, ""))
        self._define("b_2", "a_1^2 + fr(4)*a_2")
        self._define("b_4", "fr(2)*a_4 + a_1*a_3")
        self._define("b_6", "a_3^2 + fr(4)*a_6")
        self._define("b_8", "b_2*a_6 - a_1*a_3*a_4 + a_2*a_3^2 - a_4^2")
        self._call("is_not_zero", "fr(9)*b_2*b_4*b_6 - b_2^2*b_8 - fr(8)*b_4^3 - fr(27)*b_6^2")
        # With the model's denominator in v, the unknown's relation is monic, which is far quicker.
        denominator = equation.arithmetic.whole(equation.model.residue(*image).bottom)
        divided = "" if denominator.top.is_constant() else f"/({self._written(denominator, '')})"
        self._affine: dict[Combination, list[str]] = {}
        for unit, P in zip(((1, 0), (0, 1)), points, strict=False):
            self._say(f"{P} is any point of the model.")
            u = self._define(f"u_{P}", f"fr(any_u_{P})")
            v = self._define(f"v_{P}", f"fr(any_v_{P}){divided}")
            self._call("suppose", f"({v} + a_1*{u} + a_3)*{v} - (({u} + a_2)*{u} + a_4)*{u} - a_6")
            self._names[unit] = P
            self._point(unit)
            self._say("It satisfies the curve's equation, and the map has an inverse.")
            self._call("is_zero", *(self._written(zero, P) for zero in self._on_curve))
            pairs = zip((u, v), self._to_model, strict=True)
            self._call("is_zero", *(f"{c} - ({self._written(f, P)})" for c, f in pairs))

    def _written(self, value: Function, point: str) -> str:
        """A function of a point's coordinates, of its image's, and of the coefficients."""
        names = [f"{c}_{point}" for c in (*self._own_coordinates, "u", "v")]
        names += [self._constants[name] for name in self._kind.coefficient_names]

        def polynomial(f: MultiPolynomial) -> str:
            terms: list[str] = []
            for exponents, n in f.terms():
                powers = [names[i] + f"^{e}" * (e > 1) for i, e in enumerate(exponents) if e]
                is_bare = abs(int(n)) == 1 and powers and (terms or int(n) > 0)
                number = f"fr({abs(int(n)) if terms else n})"
                sign = (" - " if int(n) < 0 else " + ") if terms else ""
                terms.append(sign + "*".join(powers if is_bare else [number, *powers]))
            return "".join(terms) or "fr(0)"

        top = polynomial(value.top)
        return top if value.bottom.is_one() else f"({top})/({polynomial(value.bottom)})"

    @property
    def _own_coordinates(self) -> list[str]:
        """The shape's names for them, apart from the model's and from the script's other names."""
        names = self._kind.coordinate_names
        is_plain = all(re.fullmatch("[c-tw-zA-Z]", name) for name in names)
        return list(names) if is_plain else [f"x{i}" for i, _ in enumerate(names, 1)]

    def _image(self, combination: Combination) -> str:
        """The name of mP + nQ, after the statements that give its u and v."""
        if combination in self._names:
            return self._names[combination]
        m, n = combination
        R = f"{m}P" * bool(m) + f"{n:+}Q" * bool(n)
        R = re.sub(r"(?<!\d)1(?=[PQ])", "", R).lstrip("+").replace("+", "_plus_")
        R = R.replace("-", "_minus_").lstrip("_")
        if not (m and n) and m + n < 0:
            A = self._image((-m, -n))
            self._say(f"The negative of {spelled((-m, -n))}.")
            self._define(f"u_{R}", f"u_{A}")
            self._define(f"v_{R}", f"-(v_{A} + a_1*u_{A} + a_3)")
        else:
            first = (m, 0) if m and n else (m // 2, n // 2)
            A, B = self._image(first), self._image((m - first[0], n - first[1]))
            self._say(f"{spelled(combination)}, by the {'tangent' if A == B else 'chord'}.")
            chord = f"(v_{B} - v_{A})/(u_{B} - u_{A})"
            rise = f"fr(3)*u_{A}^2 + fr(2)*a_2*u_{A} + a_4 - a_1*v_{A}"
            tangent = f"({rise})/(fr(2)*v_{A} + a_1*u_{A} + a_3)"
            slope = self._define(f"slope_{R}", tangent if A == B else chord)
            self._define(f"u_{R}", f"{slope}^2 + a_1*{slope} - a_2 - u_{A} - u_{B}")
            self._define(f"v_{R}", f"{slope}*(u_{A} - u_{R}) - v_{A} - a_1*u_{R} - a_3")
        self._names[combination] = R
        return R

    def _point(self, combination: Combination) -> list[str]:
        """The names of the affine coordinates of mP + nQ."""
        if combination not in self._affine:
            R = self._image(combination)
            self._say(f"{spelled(combination)} on the curve.")
            pairs = zip(self._own_coordinates, self._from_model, strict=True)
            self._affine[combination] = [
                self._define(f"{c}_{R}", self._written(f, R)) for c, f in pairs
            ]
        return self._affine[combination]

    def _state_operands(self, claim: FormulaClaim) -> list[str]:
        inputs: dict[str, str] = {}
        solved = set()
        for (number, point), form in zip(claim.operation.operands, claim.operands, strict=True):
            affine = self._point(point)
            self._say(f"The inputs for {spelled(point)}, at any scale.")
            scales = [self._unknown(f"z{number}{i or ''}") for i, _ in enumerate(form.scales)]
            for operand, variable, other in claim.restrictions:
                # To suppose X2 = 1 would admit the points where x is 0/0, so solve it instead.
                if (operand, other) == (number, None) and variable not in form.fixed_by_scale:
                    unscaled = self._inlined(form.encoder, [*affine, "fr(1)", "fr(1)"])
                    scale = f"fr(1)/({unscaled[form.variables.index(variable)]})"
                    scales[:1] = [self._let(f"z{number}", scale)]
                    solved.add((operand, variable))
            texts = self._inlined(form.encoder, [*affine, *scales, ""])
            for variable, text in zip(form.variables, texts, strict=True):
                inputs[f"{variable}{number}"] = self._let(f"{variable}{number}", text)
        for operand, variable, other in claim.restrictions:
            right = inputs[f"{variable}{other}"] if other else "fr(1)"
            kind = "is_zero" if (operand, variable) in solved else "suppose"
            self._call(kind, f"{inputs[f'{variable}{operand}']} - {right}")
        return [inputs[name] for name in claim.inputs]

    def _state_results(self, claim: FormulaClaim, outputs: Sequence[str]) -> None:
        form, width = claim.result, len(claim.result.variables)
        results = [outputs[i : i + width] for i in range(0, len(outputs), width)]
        for (_, point), variables in zip(claim.operation.results, results, strict=True):
            affine = self._point(point)
            self._say(f"The outputs stand for {spelled(point)}.")
            self._call("is_zero", *self._inlined(form.checker, [*affine, *variables]))
        if claim.is_co_z:
            self._say("They have one scale.")
            pairs = zip(form.variables, *results, strict=True)
            self._call("is_zero", *(f"{a} - {b}" for n, a, b in pairs if n in form.fixed_by_scale))

    def _inlined(
        self, code: FormulaCode, inputs: Sequence[str], *, names_outputs: bool = False
    ) -> list[str]:
        """The outputs as text. A value gets a line if it has a name, several uses, or length."""
        labels = dict(code.labels)
        uses = Counter(operand for node in code.nodes for operand in node.operands)
        values: list[tuple[str, int]] = []
        for i, node in enumerate(code.nodes):
            if node.op in LEAVES:
                leaves = (
                    inputs if node.op == Op.input else [self._constants[n] for n in code.constants]
                )
                values.append((f"fr({node.a})" if node.op == Op.integer else leaves[node.a], _ATOM))
            elif node.op == Op.guard:
                self._call("is_not_zero", values[node.a][0])
                values.append(values[node.a])
            else:
                spelling, binding, needs = _SPELLINGS[node.op]
                operands = zip((values[j] for j in node.operands), needs, strict=True)
                texts = (text if has >= need else f"({text})" for (text, has), need in operands)
                text = spelling.format(*texts, b=node.b).replace("*fr(1)/", "/")
                is_shared = uses[i] > 1 and names_outputs
                if i in labels or is_shared or len(text) > _MAX_INLINED:
                    text, binding = self._let(labels.get(i, f"t{i}"), text), _ATOM
                values.append((text, binding))
        outputs = [(name, values[value][0]) for name, value in code.outputs]
        return [self._let(n, text) if names_outputs and n != text else text for n, text in outputs]

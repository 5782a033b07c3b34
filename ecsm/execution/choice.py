"""From the arguments of `Curve.coordinates` to a system."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ecsm._core.program import Role
from ecsm.algebra.polynomials import roots
from ecsm.algebra.prices import Price
from ecsm.errors import Error, located, unknown_name
from ecsm.execution.custom.selection import select, superseded
from ecsm.execution.system import SystemChoice
from ecsm.formulas.formula import Formula, claim_of, signature_of
from ecsm.formulas.sheets import recorded_sheet
from ecsm.shapes.equation import Equation
from ecsm.shapes.preset import Preset
from ecsm.text.calls import Call, parse_call

_WITH_OPTIONS = re.compile(r"([\w-]+)\s*(\(.{,400})")
_PRINTED_OPTIONS = {"fuse", "max_run", "table", "paired", "published", "weights"}


def named_choice(equation: Equation, name: str, formulas: object = None) -> SystemChoice:
    """A preset by its name, or a system as it prints: jacobian(table='affine').

    Options in the name prevail over the defaults that a user's `formulas` bring.
    """
    if not isinstance(name, str):
        raise TypeError(f"a coordinate system is named by a str, not {type(name).__name__}")
    if match := _WITH_OPTIONS.fullmatch(name):
        return _with_options(equation, named_choice(equation, match[1], formulas), match[2])
    name = equation.system_name(name, equation.presets)
    if name not in equation.presets:
        raise unknown_name("coordinate system", name, equation.presets)
    if equation.presets[name].needs_odd_order and _has_even_order(equation):
        raise Error(f"{name} coordinates need a curve of odd order, and {equation} is not one")
    choice = SystemChoice(name, equation.presets[name])
    return choice if formulas is None else _with_formulas(equation, choice, formulas)


def offered_presets(equation: Equation) -> list[str]:
    """The names of those of the shape's presets that the curve has."""
    presets = equation.presets.items()
    return [name for name, p in presets if not (p.needs_odd_order and _has_even_order(equation))]


@lru_cache(maxsize=256)
def _has_even_order(equation: Equation) -> bool:
    """For a short Weierstrass curve, whose points of order 2 have y = 0."""
    a, b = equation.coefficients
    return bool(roots([b, a, *equation.arithmetic.elements(0, 1)]))


def _with_options(equation: Equation, base: SystemChoice, brackets: str) -> SystemChoice:
    example = "jacobian(table='affine', fuse=False, weights=Weights(S=1, I=30))"
    with located(f"cannot read the options of {base.name}"):
        _, arguments, options = parse_call(f"options{brackets}", example)
        weights = options.pop("weights", None)
        if isinstance(weights, Call) and not weights.arguments:
            weights = weights.options
        if arguments or options.keys() - _PRINTED_OPTIONS or not isinstance(weights, dict | None):
            raise Error(f"write them as in {example}")
    try:
        return choose(equation, base, formulas=None, weights=weights, **options)
    except TypeError as error:
        raise Error(f"cannot read the options of {base.name}: {error}") from None


def choose(
    equation: Equation,
    base: SystemChoice | None,
    *,
    formulas: object,
    weights: Mapping[str, Price] | None,
    **options: Any,
) -> SystemChoice:
    """`base`, or else the shape's default, with each of the arguments that is not None."""
    if formulas is not None:
        base = _with_formulas(equation, base, formulas)
    elif base is None:
        base = named_choice(equation, equation.default_preset)
    changes = {option: value for option, value in options.items() if value is not None}
    if weights is not None:
        changes["weights"] = base.preset.weights.updated(weights)
    return replace(base, preset=replace(base.preset, **changes)) if changes else base


def _with_formulas(equation: Equation, base: SystemChoice | None, source: object) -> SystemChoice:
    """A user's formulas, on top of `base` or of the system that they came from, or else alone."""
    formulas = select(equation, source, base.name if base else "")
    if base is None:
        sheets = {signature.sheet for signature in filter(None, map(signature_of, formulas))}
        homes = (item for item in equation.presets.items() if item[1].sheet in sheets)
        base = SystemChoice(*next(homes, ("custom", Preset(""))))
    formulas = superseded(base.formulas, formulas)
    preset = replace(base.preset, fuse=_should_fuse(equation, base.preset, formulas))
    return SystemChoice(base.name, preset, formulas)


def _should_fuse(equation: Equation, preset: Preset, formulas: Sequence[Formula]) -> bool:
    """The default that lets these formulas run: a built-in bP + Q would hide bP and P + Q."""
    given = {f: claim.operation.combinations[-1] for f in formulas if (claim := claim_of(f))}
    if fused := [formula for formula, (m, n) in given.items() if m > 1 and n]:
        return preset.fuse or not all(map(signature_of, fused))
    builtin = recorded_sheet(preset.sheet, equation.variant).formulas if preset.sheet else []
    hidden = {
        part for f in builtin if f.role == Role.multiply_add for part in ((f.base, 0), (1, 1))
    }
    return preset.fuse and hidden.isdisjoint(given.values())

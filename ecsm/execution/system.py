"""The formulas of one coordinate system on one curve, ready to count and run chains."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ecsm._core.chain import CompiledSheet, Executor, Plan
from ecsm._core.program import Role, Sheet, SheetFormula
from ecsm.algebra.counts import ChainCount, Count, numbers_of
from ecsm.algebra.curve_map import CurveMap
from ecsm.algebra.prices import Prices
from ecsm.algebra.ring import EISENSTEIN, GAUSSIAN, KOBLITZ, MAP, SQRT_MINUS_3, AnyRing, Ring
from ecsm.chains.body import ChainBody
from ecsm.chains.chain import Chain, body_of
from ecsm.execution.composing import compiled_as_given, compiled_with_cheapest_bases, weighed
from ecsm.execution.constants import without_trivial_products
from ecsm.execution.custom.assembly import SheetAssembly
from ecsm.execution.custom.selection import superseded, usable
from ecsm.execution.default_prices import field_prices, sheet_prices
from ecsm.execution.endomorphisms import check_lattice, formulas_of_ring, sqrt_minus_3
from ecsm.execution.map_sheet import MapSheet, map_sheet
from ecsm.formulas.formula import Formula, Formulas
from ecsm.formulas.found import with_finds
from ecsm.formulas.pairing import paired
from ecsm.formulas.reading.shape_texts import own_formulas, own_maps
from ecsm.formulas.sheets import (
    MapFormula,
    forms_of,
    formulas_of,
    layout_of,
    maps_of,
    plain_code,
    recorded_sheet,
    unguarded,
)
from ecsm.shapes.equation import Equation
from ecsm.shapes.preset import Preset


@dataclass(frozen=True)
class SystemChoice:
    """All that a user chose: a preset by its name, its options, and any formulas of their own.

    Those `formulas` go on top of the preset's sheet, or of the shape's formulas, or stand alone.
    """

    name: str
    preset: Preset
    formulas: tuple[Formula, ...] = field(default=(), hash=False)  # they are slow to hash


@lru_cache(maxsize=256)
def _builtin_sheet(preset: Preset, variant: str) -> Sheet:
    if preset.has_paired_sheet and preset.paired not in (False, "best"):
        return recorded_sheet(f"{preset.sheet} paired", variant)
    sheet = recorded_sheet(preset.sheet, variant)
    if not preset.published:
        sheet = with_finds(sheet, preset.sheet, variant)
    return _with_most_pairs(sheet) if preset.paired else sheet


def _with_most_pairs(sheet: Sheet) -> Sheet:
    formulas = []
    for f in sheet.formulas:
        code = plain_code(f.program, [""] * f.program.inputs, (), [""] * len(f.program.outputs))
        program = paired(code, exact=False).program
        formulas.append(SheetFormula(f.name, f.role, f.base, f.operands, f.result, program))
    return Sheet(sheet.parameters, sheet.layout, sheet.representations, formulas)


def _with_maps(sheet: Sheet, maps: Iterable[Sheet]) -> Sheet:
    """With those of the endomorphisms' formulas that work on the sheet's representations."""
    for more in maps:
        known = sheet.representations
        formulas = sheet.formulas + [each for each in more.formulas if each.result in known]
        sheet = Sheet(sheet.parameters, sheet.layout, more.representations | known, formulas)
    return sheet


class Prepared(NamedTuple):
    """A system as the core holds it, with the formulas and the `constants` of any ring's maps."""

    compiled: CompiledSheet
    executor: Executor
    constants: Sequence[int]


# The rings for which the core has a sheet "Shape/maps".
_NATIVE_RINGS = {"Weierstrass": (EISENSTEIN, GAUSSIAN), "BinaryWeierstrass": KOBLITZ}


@lru_cache(maxsize=256)
def _builtin_compiled(
    sheet: Sheet, preset: Preset, maps: tuple[Sheet, ...], weights: Prices
) -> CompiledSheet:
    return compiled_with_cheapest_bases(_with_maps(sheet, maps), preset, weights)


class FormulaSystem:
    """A sheet on one curve. Users see it as a `CoordinateSystem`."""

    def __init__(self, equation: Equation, choice: SystemChoice) -> None:
        self.equation, self.choice, self.preset = equation, choice, choice.preset
        self._is_builtin = bool(self.preset.sheet) and not choice.formulas
        self._prepared: dict[AnyRing | None, Prepared] = {}
        if choice.formulas:
            self.prepared(None)  # a bad sheet is refused now, not at the first multiplication

    @cached_property
    def _assembly(self) -> SheetAssembly:
        equation, preset = self.equation, self.preset
        name, given = self.choice.name, self.choice.formulas
        base = _builtin_sheet(preset, equation.variant) if preset.sheet else None
        if base is None and name in equation.presets:
            given = superseded(usable(equation, own_formulas(equation, name)), given)
        weights = field_prices(equation.arithmetic).updated(**preset.weights.given)
        return SheetAssembly(
            equation,
            [formula.paired(exact=False) if preset.paired else formula for formula in given],
            base,
            self._formulas_of(base) if base else [],
            lambda code: weighed(code.program.count(), weights),
        )

    def _formulas_of(self, sheet: Sheet) -> list[Formula]:
        formulas = formulas_of(type(self.equation), sheet, self.preset.sheet, self.equation.variant)
        # Z = 0 is no failure of a complete formula. Only a run tests it, to know the identity.
        return list(map(unguarded, formulas)) if self.preset.needs_odd_order else formulas

    @property
    def sheet(self) -> Sheet:
        if self._is_builtin:
            return _builtin_sheet(self.preset, self.equation.variant)
        return self._assembly.sheet

    @cached_property
    def formulas(self) -> Formulas:
        own = self._formulas_of(self.sheet) if self._is_builtin else self._assembly.formulas
        return Formulas(replace(formula, _prices=self.default_prices) for formula in own)

    @property
    def parameter_values(self) -> Sequence[int]:
        return [*self.equation.parameters.values()] if self._is_builtin else self._assembly.values

    @cached_property
    def adds(self) -> bool:
        """Whether it adds any two points, as every chain may ask but a differential one."""
        if not (self.preset.sheet or self.choice.formulas):
            return True  # a shape's own formulas do, and deriving them takes seconds
        return any(formula.role == Role.add for formula in self.sheet.formulas)

    @cached_property
    def default_prices(self) -> Prices:
        return sheet_prices(self.equation.arithmetic, self.sheet, self.parameter_values)

    @cached_property
    def weights(self) -> Prices:
        """The prices by which it chooses between formulas."""
        return self.default_prices.updated(**self.preset.weights.given)

    def prepared(self, ring: AnyRing | None) -> Prepared:
        """For chains with the maps of this ring, which `check_lattice` must have accepted."""
        if ring not in self._prepared:
            self._prepared[ring] = self._with_ring(ring) if ring else self._prepare([], [], [])
        return self._prepared[ring]

    def prepared_for(self, body: ChainBody) -> Prepared:
        """Refuses a body whose ring and lattice are not the curve's."""
        if body.reduction:
            check_lattice(self.equation, body.reduction.modulus)
        return self.prepared(body.entries.ring)

    def _prepare(
        self, written: Sequence[MapFormula], maps: Sequence[Sheet], constants: Sequence[int]
    ) -> Prepared:
        """With the `written` maps on each representation, and with the sheets of further `maps`."""
        field, values, preset = self.equation.arithmetic, self.parameter_values, self.preset
        if self._is_builtin and not written:
            sheet = without_trivial_products(self.sheet, field, values)
            compiled = _builtin_compiled(sheet, preset, tuple(maps), self.weights)
        else:
            own = self._assembly.with_maps(written) if written else self.sheet
            sheet = without_trivial_products(_with_maps(own, maps), field, values)
            # A common Z moves the points to another curve, on which a user's formulas may be wrong.
            table = "affine" if preset.table == "common-z" else preset.table
            # A user's tripling must run even if composing it would be cheaper.
            compiled = compiled_as_given(sheet, replace(preset, table=table), self.weights)
        return Prepared(compiled, Executor(compiled, field.engine, values, constants), constants)

    def _with_ring(self, ring: AnyRing) -> Prepared:
        """Its maps as the core or the shape writes them. Any others are derived, and cost more."""
        equation, endomorphism = self.equation, self.equation.endomorphism
        sheets, constants = [], [endomorphism.constant if endomorphism else 0]
        given = own_maps(equation) if isinstance(ring, Ring) else []
        if isinstance(ring, Ring) and ring in _NATIVE_RINGS.get(equation.shape, ()):
            sheets.append(recorded_sheet(f"{equation.shape}/maps", ring.name))
            given = [] if self._is_builtin else maps_of(type(equation), sheets[0])
        lacking: list[tuple[int, CurveMap]] = []
        if not (sheets or given) or ring in KOBLITZ:
            maps = formulas_of_ring(equation, ring).items()
            lacking = [(base, f) for base, f in maps if base != MAP or not sheets]
        elif given and sheets and ring == EISENSTEIN and self._must_invert(given, SQRT_MINUS_3):
            lacking = [(SQRT_MINUS_3, sqrt_minus_3(equation))]
        if lacking:
            derived = self._derived(lacking)
            sheets.append(derived.sheet)
            constants += derived.constants
        return self._prepare(given, sheets, constants)

    def _must_invert(self, maps: Sequence[MapFormula], base: int) -> bool:
        """Whether the assembly has this one of the maps only on affine points."""
        formulas = self._assembly.with_maps(maps).formulas
        return {f.result for f in formulas if (f.role, f.base) == (Role.map, -base)} <= {"affine"}

    def _derived(self, maps: Iterable[tuple[int, CurveMap]]) -> MapSheet:
        if self._is_builtin:
            forms, unscaled = forms_of(type(self.equation), self.sheet), frozenset[str]()
        else:
            forms, unscaled = self._assembly.forms
        whole = [(n, form) for n, form in forms.items() if form.is_whole and len(form.scales) < 2]
        return map_sheet(self.equation, tuple(maps), layout_of(self.sheet), tuple(whole), unscaled)

    def suits(self, chain: Chain) -> bool:
        """Whether it has the roles that the chain's method needs for any scalar."""
        return self.adds or chain.is_ladder or chain.is_differential or len(chain) == 0

    def plan(self, chain: Chain) -> Plan:
        """The calls of formulas that are counted and run. The chain must have steps."""
        body = body_of(chain)
        return self.prepared_for(body).compiled.lower(body.native)

    def count(
        self, chain: Chain, prices: Prices | None = None, *, fixed: bool = True, name: str = ""
    ) -> ChainCount:
        """What a chain keeps is part of its table, unless its points are `fixed`.

        The count states the `prices`, and the system by this `name`. They choose no formula.
        """
        body = body_of(chain)
        compiled = self.prepared_for(body).compiled
        no_operations = [(), (), (), ()], 0
        parts, registers = compiled.count(body.native) if body.packed else no_operations
        kept, table, steps, normalize = (Count(*part, prices=prices) for part in parts)
        if not fixed and any(numbers_of(kept)):
            table, kept = table + kept, Count(prices=prices)
        M, S, I, D, A, P = map(sum, zip(*map(numbers_of, (table, steps, normalize)), strict=True))
        return ChainCount(
            M, S, I, D, A, P, table, steps, normalize, kept, registers, name, prices=prices
        )

    def histogram(self, chain: Chain) -> dict[str, dict[str, int]]:
        body = body_of(chain)
        compiled = self.prepared_for(body).compiled
        if not body.packed:
            return {"table": {}, "steps": {}, "normalize": {}}
        kept, table, steps, normalize = compiled.histogram(body.native)
        parts = {"table": table, "steps": steps, "normalize": normalize}
        return {"kept": kept, **parts} if kept else parts

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.equation, self.choice)

    def __str__(self) -> str:
        """Stored sweeps know a system by this text, so it has a digest of a user's formulas."""
        name, formulas = self.choice.name, self.choice.formulas
        named = vars(self.equation.presets.get(name) or Preset(""))
        parts = [
            f"{key}={value!r}" for key, value in vars(self.preset).items() if value != named[key]
        ]
        if formulas:
            digest = hashlib.sha256("\n".join(map(str, formulas)).encode(errors="replace"))
            more = f" and {len(formulas) - 1} more" if len(formulas) > 1 else ""
            parts.insert(0, f"{formulas[0].name}{more} #{digest.hexdigest()[:6]}")
        return f"{name}({', '.join(parts)})" if parts else name


def default_system(equation: Equation) -> FormulaSystem:
    name = equation.default_preset
    return FormulaSystem(equation, SystemChoice(name, equation.presets[name]))

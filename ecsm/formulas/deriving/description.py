"""A shape's model, maps and negation, written out in its coefficients."""

from collections.abc import Sequence

from ecsm.algebra.function_fields import Function, Undecided
from ecsm.algebra.spelling import Spelling, as_factor
from ecsm.errors import Error
from ecsm.formulas.checking.generic import generic_equation, maps_are_right, short_map_from_model
from ecsm.formulas.claim import PointOperation
from ecsm.formulas.deriving.formula import least_laws
from ecsm.formulas.vocabulary import vocabulary_of
from ecsm.shapes.equation import Equation
from ecsm.text.result_table import ResultTable


def description(kind: type[Equation]) -> ResultTable:
    try:
        assert maps_are_right(kind)
        rows = [("curve", kind.text), *_model_and_maps(kind), *_negation(kind)]
    except Undecided:
        raise Error("the maps of this shape are too long to write out for all its curves") from None
    note = "The maps are proved to be inverse isomorphisms. Where one gives 0/0, take its limit."
    return ResultTable(["what", "formula"], rows, note=note)


def _model_and_maps(kind: type[Equation]) -> list[tuple[str, str]]:
    equation, point = generic_equation(kind, len(kind.coordinate_names))

    def written(f: Function, unknowns: Sequence[str]) -> str:
        spelling = Spelling([*unknowns, ""][: len(point)], kind.coefficient_names)
        return spelling.quotient(f.top, f.bottom)

    def side(first: str, *terms: tuple[Function, str]) -> str:
        products = [
            f"{as_factor(written(a, 'UV'))} {m}" if m and a != 1 else m or written(a, "UV")
            for a, m in terms
            if a
        ]
        return " + ".join([first, *products]).replace("+ -", "- ")

    a1, a2, a3, a4, a6 = equation.model
    left, right = side("V^2", (a1, "U V"), (a3, "V")), side("U^3", (a2, "U^2"), (a4, "U"), (a6, ""))
    there = zip("UV", equation.to_model(*point), strict=True)
    back = zip(kind.coordinate_names, short_map_from_model(equation, *point[:2]), strict=True)
    return [
        ("model", f"{left} = {right}"),
        *(("to the model", f"{n} = {written(f, kind.coordinate_names)}") for n, f in there),
        *(("from the model", f"{n} = {written(f, 'UV')}") for n, f in back),
    ]


def _negation(kind: type[Equation]) -> list[tuple[str, str]]:
    spelling = Spelling(kind.coordinate_names, kind.coefficient_names)
    affine = vocabulary_of(kind).named("affine")
    (law,) = least_laws(kind, affine, PointOperation.of(-1), unified=False)
    quotients = map(spelling.quotient, law[::2], law[1::2])
    return [("-P", f"({', '.join(quotients)})")]

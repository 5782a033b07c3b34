"""The formulas that the search found, which stand in the built-in sheets beside the published ones.

Each shape has a file of listings, which `scripts/find_formulas.py` writes. A listing's heading
has its name, the formula that it was found from, and each system and variant that gets it:

    ## found triple, from triple: jacobian; jacobian a=0; modified-jacobian
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ecsm._core.program import Sheet, SheetFormula
from ecsm.formulas.formula import Formula, Formulas, claim_of, signature_of
from ecsm.formulas.reading.efd import parse
from ecsm.formulas.sheets import code_for_core, formulas_of, recorded_sheet
from ecsm.shapes.registry import EQUATIONS

FOLDER = Path(__file__).parent
_BLOCK = re.compile(r"^## (.*?), from (.*?): (.*)\n((?:.+\n)+)", re.MULTILINE)


class StoredFind(NamedTuple):
    name: str
    origin: str
    places: list[str]
    listing: str

    def __str__(self) -> str:
        return f"## {self.name}, from {self.origin}: {'; '.join(self.places)}\n{self.listing}"

    def parsed(self, origin: Formula) -> Formula:
        claim = claim_of(origin)
        assert claim  # the search takes no formula on a state
        return parse(self.listing, shape=origin.shape, operation=claim.operation.name)


def place_of(key: str, variant: str) -> str:
    return f"{key.partition('/')[2]} {variant}".strip()


@cache
def stored_finds(shape: str) -> list[StoredFind]:
    paths = [path for path in FOLDER.glob("*.txt") if path.stem == shape]
    blocks = [block for path in paths for block in _BLOCK.findall(path.read_text(encoding="utf-8"))]
    return [StoredFind(name, origin, at.split("; "), text) for name, origin, at, text in blocks]


def is_found(formula: Formula) -> bool:
    """Whether a built-in formula is one of the finds."""
    if not (signature := signature_of(formula)):
        return False
    place = place_of(signature.sheet, signature.variant)
    return any(f.name == formula.name and place in f.places for f in stored_finds(formula.shape))


def with_finds(sheet: Sheet, key: str, variant: str) -> Sheet:
    """The sheet that the core knows by `key`, which is "Shape/system", with each of its finds."""
    shape, place = key.partition("/")[0], place_of(key, variant)
    finds = [find for find in stored_finds(shape) if place in find.places]
    if not finds:
        return sheet
    formulas, published = [], formulas_of(EQUATIONS[shape], sheet, key, variant)
    for native, origin in zip(sheet.formulas, published, strict=True):
        formulas.append(native)
        signature = native.role, native.base, native.operands, native.result
        formulas += [
            SheetFormula(find.name, *signature, code_for_core(find.parsed(origin)).program)
            for find in finds
            if find.origin == native.name
        ]
    return Sheet(sheet.parameters, sheet.layout, sheet.representations, formulas)


def found_pairs() -> Iterator[tuple[str, Formula, Formula]]:
    """Each find's first place, the formula that it was found from, and the find itself."""
    for shape in sorted(path.stem for path in FOLDER.glob("*.txt")):
        for find in stored_finds(shape):
            system, _, variant = find.places[0].partition(" ")
            key = f"{shape}/{system}"
            sheet = with_finds(recorded_sheet(key, variant), key, variant)
            formulas = Formulas(formulas_of(EQUATIONS[shape], sheet, key, variant))
            yield find.places[0], formulas[find.origin], formulas[find.name]

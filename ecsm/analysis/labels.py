"""Names of rows that are short enough for a paper, and still tell the rows apart.

They are made from the full names, since a stored sweep has nothing else.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import count

from ecsm.shapes.definition import shape_title

_ARGUMENTS = r"(?:[^()]|\((?:[^()]|\([^()]*\))*\))"  # a character, or a part in brackets
_UNNAMED_CURVE = re.compile(
    rf"\b(?P<shape>shape\({_ARGUMENTS}*\)|\w+)\((?P<field>Prime|Binary|Quadratic)Field"
    rf"\((?P<modulus>0x[\da-f]+)[^()]*\){_ARGUMENTS}*\)(?:, )?"
)
_LONG_COSTS = re.compile(  # where only keywords follow, so that what remains is a call
    rf"(?:, )?(?:costs=)?(?P<model>CostModel\({_ARGUMENTS}{{40,}}\))(?=\)|, \w+=)"
)
_OWN_FORMULAS = re.compile(r"(?<=\()(?P<first>.*?)(?P<more> and \d+ more)? #[\da-f]{6}(?=\)$|, )")


def curve_title(shape: str, field_bits: int) -> str:
    """For an unnamed curve, whose parameters would take several lines."""
    return f"{shape_title(shape)} over {field_bits} bits"


def short_curves(names: Iterable[str]) -> dict[str, str]:
    """By full name. Only a curve whose field is written in hexadecimal is shortened."""

    def short(name: str) -> str:
        if not (curve := _UNNAMED_CURVE.fullmatch(name)):
            return name
        modulus = int(curve["modulus"], 16)
        size = {"Prime": modulus, "Quadratic": modulus**2, "Binary": modulus // 2}[curve["field"]]
        return curve_title(curve["shape"], size.bit_length())

    return _numbered({name: short(name) for name in names})


def short_system(name: str) -> str:
    """A user's formulas lose their digest, and if there are several their names."""
    text = _OWN_FORMULAS.sub(lambda own: "own formulas" if own["more"] else own["first"], name)
    return "own formulas" if text == "custom(own formulas)" else text


def short_systems(names: Iterable[str]) -> dict[str, str]:
    """By full name. Two systems keep those if their short ones would be equal."""
    shown = {name: short_system(name) for name in names}
    sharing = Counter(shown.values())
    return {name: text if sharing[text] == 1 else name for name, text in shown.items()}


def short_methods(names: Iterable[str]) -> tuple[dict[str, str], str]:
    """By full name, without unnamed curves and long cost models. A note gives those models."""
    shown: dict[str, str] = {}
    users: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        shown[name] = _LONG_COSTS.sub("", _UNNAMED_CURVE.sub("", name)).replace("(, ", "(")
        for costs in _LONG_COSTS.finditer(name):
            users.setdefault(costs["model"], []).append(name)
    shown = _numbered(shown)
    sentences = (
        f"The costs of {' and '.join(shown[name] for name in own)}: {model}."
        for model, own in users.items()
    )
    return shown, " ".join(sentences)


def _numbered(shown: dict[str, str]) -> dict[str, str]:
    """Names that have become equal get numbers, in their order."""
    sharing = Counter(shown.values())
    for name, short in shown.items():
        if sharing[short] > 1:
            numbered = (f"{short} #{n}" for n in count(1))
            shown[name] = next(label for label in numbered if label not in shown.values())
    return shown

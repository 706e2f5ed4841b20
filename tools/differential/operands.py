"""Writes operands that suit their place in a syntax line."""

from random import Random

from ptxkit.isa.matching import FormMatch
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.types import REGISTER_TYPES, bits, constant_fits, register_fits
from tools.differential.cases import REGISTER_COUNT, VARIABLES

INTEGERS = ("0", "1", "2", "4", "8", "16", "32", "128")
FLOATS = ("1.0", "0f3F000000", "0d3FE0000000000000")
_SELECTORS = (
    *(f"{unit}{n}" for unit in "bh" for n in ("0", "1", "10", "32", "3210", "7654", "0123")),
    *("b2", "b3", "b31", "b20", "b310", "h01"),
)
_SPECIAL_REGISTERS = {32: ("%tid.x", "%laneid", "%clock"), 64: ("%clock64", "%gridid")}


def register(random: Random, type: str) -> str:
    return f"%{type}_{random.randrange(REGISTER_COUNT)}"


def selector(random: Random) -> str:
    return random.choice(_SELECTORS)


def _near_an_end(random: Random, values: range) -> int:
    near = [each for each in (*values[:8], *values[-2:]) if abs(each) < 1 << 32]
    return random.choice(near or [0])


class OperandWriter:
    def __init__(self, random: Random, match: FormMatch) -> None:
        self.random = random
        self.match = match

    def write(self, specs: tuple[OperandSpec, ...]) -> tuple[str, ...]:
        present = (spec for spec in specs if spec.leaves()[0].name in self.match.places)
        return tuple(map(self._operand, present))

    def _operand(self, spec: OperandSpec) -> str:
        match spec.kind:
            case "pair":
                return "|".join(self.write(spec.parts))
            case "bundle":
                return "{" + ", ".join(self._register(part) for part in spec.parts) + "}"
            case "compound":
                return f"[{', '.join(self.write(spec.parts))}]"
            case "address":
                return f"[{self._address(spec)}]"
            case "list":
                return self.random.choice(["()", "(%b32_1)"])
        if length := self.match.length(spec):
            type = self._register_type(spec)
            return "{" + ", ".join(register(self.random, type) for _ in range(length)) + "}"
        return self._scalar(spec)

    def _address(self, spec: OperandSpec) -> str:
        random = self.random
        if kinds := spec.options.get("names"):
            return random.choice([f"a_{random.choice(kinds)}", register(random, "b64")])
        space = random.choice(self.match.types(spec)).partition("::")[0]
        base = register(random, "b32" if space in ("shared", "tensor") else "b64")
        if random.random() < 0.25 and space != "tensor":
            base = VARIABLES.get(space, VARIABLES["global"])
        return base + random.choice(["", "", "+128", "+-32"])

    def _scalar(self, spec: OperandSpec) -> str:
        random, options = self.random, spec.options
        type = random.choice(self.match.types(spec))
        if "imm" in options or ("range" in options and random.random() < 0.5):
            allowed = self.match.allowed_values(spec)
            return (
                str(_near_an_end(random, random.choice(allowed)))
                if allowed
                else self._constant(type)
            )
        if type == "name" and "names" not in options:
            return "_"
        if type == "name" or ("names" in options and random.random() < 0.3):
            return f"a_{random.choice(options['names'])}"
        if "selected" in options or ("select" in options and random.random() < 0.5):
            fitting = [each for each in _SELECTORS if spec.takes_selector(each)]
            return f"{self._register(spec)}.{random.choice(fitting or _SELECTORS)}"
        choices = self._unusual(spec, type)
        return random.choice(choices) if choices and random.random() < 0.3 else self._register(spec)

    def _unusual(self, spec: OperandSpec, type: str) -> list[str]:
        """What the operand may be beside a plain register."""
        has = self.match.has_option
        choices = ["_"] if has(spec, "sink") else []
        if spec.direction == "in" and not has(spec, "reg") and "range" not in spec.options:
            choices += [self._constant(type)] if constant_fits("s64", type) else []
            choices += [self._constant(type)] if type in ("f32", "f64") else []
            choices += ["!" + self._register(spec)] if type == "pred" else []
        if "neg" in spec.options:
            choices.append("-" + self._register(spec))
        if has(spec, "special"):
            choices += _SPECIAL_REGISTERS.get(bits(type), ())
        if "symbol" in spec.options and (type == "any" or bits(type) == 64):
            spaces = self.match.symbol_spaces(spec) or ["global"]
            choices += [VARIABLES.get(space.partition("::")[0], "in_global") for space in spaces]
        return choices

    def _constant(self, type: str) -> str:
        return self.random.choice(FLOATS if type in ("f32", "f64") else INTEGERS)

    def _register(self, spec: OperandSpec) -> str:
        return register(self.random, self._register_type(spec))

    def _register_type(self, spec: OperandSpec) -> str:
        type = self.random.choice(self.match.types(spec))
        fitting = [each for each in REGISTER_TYPES if register_fits(each, type)]
        usual = [each for each in fitting if each != "f16x2" or type == each]
        return "b64" if type == "any" or not usual else self.random.choice(usual)

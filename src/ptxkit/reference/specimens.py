"""Examples: making a module of one, asking what it needs, and writing one for a form."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby

from ptxkit.isa.matching import FormMatch
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, IsaVersion
from ptxkit.isa.types import bits
from ptxkit.nodes import Module
from ptxkit.reference.entry import Support
from ptxkit.rules.checker import check
from ptxkit.rules.requirements import Requirements, requires
from ptxkit.syntax.parser import parse

REGISTERS = {
    "%p": "pred",
    "%rb": "b8",
    "%rs": "b16",
    "%r": "b32",
    "%rd": "b64",
    "%rq": "b128",
    "%f": "f32",
    "%fd": "f64",
}
"""An example uses these without declaring them, with the prefixes that nvcc gives where it can."""

_PREFIXES = {type: prefix for prefix, type in REGISTERS.items()} | {"any": "%rd"}
_NUMBERED = re.compile(r"(%[a-z]+)\d+\b")
_MODULE_LEVEL = re.compile(r"\.(entry|func|file|\w*section)\b|@@DWARF")
_HEADER = re.compile(r"\.version \S+\n\.target \w+")
_WIDTH = 96
_WHOLE_WARP = "0xffffffff"


def module_text(example: str, version: IsaVersion, arch: Arch, *, address_size: bool = True) -> str:
    """An example may leave out the header, and the kernel around its statements."""
    if example.startswith(".version"):
        return example + "\n"
    header = f".version {version}\n.target {arch}\n" + ".address_size 64\n" * address_size
    if _MODULE_LEVEL.search(example):
        return f"{header}{example}\n"
    return f"{header}.visible .entry example()\n{{\n{declarations(example)}{example}\n}}\n"


def declarations(example: str) -> str:
    used = sorted(REGISTERS.keys() & _NUMBERED.findall(example))
    return "".join(f".reg .{REGISTERS[each]} {each}<512>;\n" for each in used)


def support_of_example(example: str) -> Support | None:
    """As `requires` finds it. None if no header makes the example pass."""
    targets = tuple(filter(None, map(Arch.parse, _requirements(example, max(ARCHS)).targets)))
    if not targets:
        return None
    oldest = min(targets, key=ARCHS.__getitem__)
    version = _requirements(example, oldest).version
    if not version:
        return None
    having = (each for each in reversed(VERSIONS) if not _is_dropped(example, each, oldest))
    last = next(having)
    last_or_none = None if last == VERSIONS[-1] else last
    return Support(IsaVersion.parse(version), targets, last_or_none, is_of_example=True)


def is_available(example: str, version: IsaVersion, arch: Arch) -> bool:
    """Whether a version and a target have all that an example uses."""
    codes = {each.code for each in check(_module(example, version, arch))}
    return codes.isdisjoint(("needs-version", "needs-target", "removed-feature"))


def _requirements(example: str, arch: Arch) -> Requirements:
    return requires(_module(example, VERSIONS[-1], arch))


def _is_dropped(example: str, version: IsaVersion, arch: Arch) -> bool:
    return any(each.code == "removed-feature" for each in check(_module(example, version, arch)))


def _module(example: str, version: IsaVersion, arch: Arch) -> Module:
    """Under this header, even if it has its own. `.address_size` would add needs of its own."""
    text = module_text(example, version, arch, address_size=False)
    return parse(_HEADER.sub(f".version {version}\n.target {arch}", text), tolerant=True)


def example_of(matches: Sequence[FormMatch], written: str) -> str:
    """A statement with their mnemonic that passes: from the written example, or else made up.

    Where a statement cannot stand alone, as a branch cannot, it is the whole written example.
    """
    found = re.findall(rf"(?m)^{re.escape(matches[0].mnemonic)}(?=[\s;])[^;]*;", written)
    candidates = chain(found, map(made_up, matches))
    return next((each for each in candidates if _requirements(each, max(ARCHS)).targets), written)


def made_up(match: FormMatch) -> str:
    numbers: Counter[str] = Counter()
    operands = []
    for _, group in groupby(match.places.values(), key=lambda place: place.operand):
        leaves = [place.spec for place in group]
        whole = next(spec for spec in match.form.operands if leaves[0] in spec.leaves())
        operands.append(enclosed(whole, [_operand(match, leaf, numbers) for leaf in leaves]))
    statement = f"{match.mnemonic} {', '.join(operands)}".rstrip() + ";"
    return textwrap.fill(statement, _WIDTH, subsequent_indent="    ", break_long_words=False)


def enclosed(whole: OperandSpec, parts: list[str]) -> str:
    """The parts of an operand, with the punctuation that holds them together."""
    shape = {"compound": "[{}]", "bundle": "{{{}}}"}.get(whole.kind, "{}")
    return shape.format(("|" if whole.kind == "pair" else ", ").join(parts))


def is_generic(match: FormMatch) -> bool:
    """Whether its addresses are. An mbarrier's may be, though it lies in shared memory."""
    return bool(match.names["full_address"]) and not match.names["space"]


def _operand(match: FormMatch, spec: OperandSpec, numbers: Counter[str]) -> str:
    def register(type: str) -> str:
        prefix = _PREFIXES.get(type) or _PREFIXES.get(f"b{bits(type)}", "%r")
        numbers[prefix] += 1
        return f"{prefix}{numbers[prefix]}"

    if spec.kind == "list":
        return "()"
    type, length = match.types(spec)[0], match.length(spec)
    if spec.kind == "address":
        is_narrow = type in ("shared", "tensor") and not is_generic(match)
        return f"[{register('b32' if is_narrow else 'b64')}]"
    if spec.name == "membermask":
        return _WHOLE_WARP
    if "imm" in spec.options:
        return str(next((each.start for each in match.allowed_values(spec) if each.start >= 0), 0))
    if type == "name":
        return "_"
    if length:
        return f"{{{', '.join(register(type) for _ in range(length))}}}"
    return register(type)

"""Rewrites what is derived from the instruction table and the public names: `make generate`."""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ptxkit.highlighting.textmate import grammar
from ptxkit.isa import table
from ptxkit.isa.model import NotationError, Opcode, class_name
from ptxkit.isa.notation import read_values
from ptxkit.isa.types import bits
from tools import public_api
from tools.check_table import slips
from tools.schema import schema

PACKAGE = Path(__file__).parent.parent / "src" / "ptxkit"
DOCS = PACKAGE.parent.parent / "docs"
PUBLIC_NAMES = DOCS.parent / "tests" / "public_api.txt"
GRAMMAR = DOCS.parent / "editors" / "vscode" / "ptx.tmLanguage.json"
NOTICE = "# Generated from isa/spec by tools/generate.py: edit the table, not this file.\n"
FAMILIES_DOCSTRING = (
    '"""The classes of `ptxkit.instructions`. Parsing imports only those it meets."""'
)
CORE_ENUMS = ["Linkage", "Space", "Type", "Vec"]
TYPE_KINDS = {
    "predicate": "pred",
    "opaque": r"\w+ref",
    "bits": r"b\d+",
    "unsigned": r"u\d+(x\d)?",
    "signed": r"s\d+(x\d)?",
    "fixed": r"s\df\d(x\d)?",
    "float": r".*",
}
OPERAND_TYPES = {"address": "Address | Element", "list": "CallList", "value": "Operand"}


def enum_values() -> dict[str, list[str]]:
    index = table.index()
    values = defaultdict(set, {name: set(read_values(text)) for name, text in index.enums.items()})
    slots = (slot for opcode in table.opcodes() for form in opcode.forms for slot in form.slots)
    for field, choices, _ in slots:
        for value in choices.values() if field.enum else ():
            if field.qualifier and "::" in value:
                value, qualifier = value.split("::", 1)
                values[index.fields[field.qualifier].enum].add(qualifier)
            values[field.enum].add(value)
    return {name: sorted(values[name]) for name in sorted(values)}


def member_name(enum: str, value: str) -> str:
    name = re.sub(":+", "_", value).upper()
    return enum[0] + name if name[0].isdigit() else name


def type_properties(types: list[str]) -> str:
    """The enums stand below `isa/`, so that what it knows of each type is written out here."""
    kinds = {type: kind_for_users(type) for type in types}
    facts = {type: (0 if kind == "opaque" else bits(type), kind) for type, kind in kinds.items()}
    return f'''
    @property
    def bits(self) -> int:
        """The width of all its elements: 32 for `f16x2`, 1 for `pred`, 0 for an opaque type."""
        return _TYPES[self][0]
    @property
    def kind(self) -> str:
        """`bits`, `unsigned`, `signed`, `float`, `fixed`, `predicate` or `opaque`."""
        return _TYPES[self][1]
    @property
    def is_integer(self) -> bool:
        """Whether its elements are signed or unsigned integers."""
        return self.kind in ("signed", "unsigned")
_TYPES = {facts}'''


def kind_for_users(type: str) -> str:
    return next(kind for kind, pattern in TYPE_KINDS.items() if re.fullmatch(pattern, type))


def enum_classes(names: list[str]) -> list[str]:
    values, lines = enum_values(), ["from enum import StrEnum"]
    for enum in names:
        lines.append(f"class {enum}(StrEnum):")
        lines += [f"    {member_name(enum, value)} = {value!r}" for value in values[enum]]
        if enum == "Type":
            lines.append(type_properties(values[enum]))
    return lines


def enum_modules() -> dict[Path, str]:
    names = list(enum_values())
    early = ['"""The enums of declarations: all that parsing needs, and far quicker to make."""']
    rest = ['"""The values of modifier fields: each is its PTX spelling without the dot."""']
    rest += [f"from ptxkit.core_enums import {', '.join(CORE_ENUMS)}"]
    imports, *classes = enum_classes([name for name in names if name not in CORE_ENUMS])
    return {
        PACKAGE / "core_enums.py": "\n".join(early + enum_classes(CORE_ENUMS)),
        PACKAGE / "enums.py": "\n".join([*rest, imports, f"__all__ = {names}", *classes]),
    }


def attributes(opcode: Opcode) -> Iterator[tuple[str, str]]:
    """The name and annotation of each modifier field, then of each operand."""
    for name in opcode.attributes():
        enum = table.index().fields[name].enum
        absent = "" if opcode.always_has(name) else " | None"
        yield name, f"enums.{enum}{absent}" if enum else "bool"
    for name in opcode.operands:
        kinds = {leaf.kind for form in opcode.forms for leaf in form.leaves() if leaf.name == name}
        always = all(
            any(
                leaf.name == name and not (leaf.optional or spec.optional)
                for spec in form.operands
                for leaf in spec.leaves()
            )
            for form in opcode.forms
        )
        annotation = OPERAND_TYPES[kinds.pop() if len(kinds) == 1 else "value"]
        yield name, annotation if always else f"{annotation} | None"


def instruction_class(opcode: Opcode) -> str:
    fields = list(attributes(opcode))
    lines = [f"class {class_name(opcode.name)}(Instruction):"]
    lines += [f'    """`{opcode.name}`: {opcode.summary[0].lower()}{opcode.summary[1:]}."""']
    lines += ["    __slots__ = ()"]
    lines += [f"    {name}: {annotation}" for name, annotation in fields]
    given = "".join(
        f"{name}: {accepted(each)}{default(opcode, name, each)}, " for name, each in fields
    )
    lines += ["    if TYPE_CHECKING:"]
    lines += [f"        def __init__(self, *, {given}guard: Guard | None = ...) -> None: ..."]
    if fields:
        changes = "".join(f"{name}: {accepted(annotation)} = ..., " for name, annotation in fields)
        signature = f"self, *, {changes}**common: Unpack[InstructionChanges]"
        lines += [f"        def replace({signature}) -> Self: ..."]
    return "\n".join(lines)


def accepted(annotation: str) -> str:
    """What may be passed for an attribute: a modifier as a string, any operand, or a number."""
    annotation = annotation.replace("Operand", "Operand | float")
    return re.sub(
        r"Address \| Element|CallList", "Operand", annotation.replace("enums.", "str | enums.")
    )


def default(opcode: Opcode, name: str, annotation: str) -> str:
    is_optional = not opcode.always_has(name) if annotation == "bool" else "None" in annotation
    return " = ..." if is_optional else ""


def family_module(family: str, opcodes: list[Opcode]) -> str:
    heading = f'''"""The instructions of isa/spec/{family}.isa."""
from __future__ import annotations
from typing import TYPE_CHECKING, Self, Unpack
from ptxkit.nodes.instruction import Instruction
if TYPE_CHECKING:
    from ptxkit import enums
    from ptxkit.nodes.instruction import InstructionChanges
    from ptxkit.nodes import Address, CallList, Element, Guard, Operand
'''
    return heading + "\n".join(map(instruction_class, opcodes))


def package_module(families: dict[str, list[Opcode]]) -> str:
    lines = ['"""One class for each PTX instruction, named after its opcode."""']
    for family, opcodes in families.items():
        names = ", ".join(class_name(opcode.name) for opcode in opcodes)
        lines.append(f"from ptxkit.families.{family} import {names}")
    lines.append(f"__all__ = {[class_name(opcode.name) for opcode in table.opcodes()]}")
    return "\n".join(lines)


def tidied(path: Path, code: str) -> str:
    for step in (["check", "--fix-only", "--quiet"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(path), "-"]
        code = subprocess.run(
            command, input=code, text=True, capture_output=True, check=True
        ).stdout
    return NOTICE + code


def python_files() -> dict[Path, str]:
    families = defaultdict(list)
    for opcode in table.opcodes():
        families[opcode.family].append(opcode)
    files = enum_modules()
    for family, opcodes in families.items():
        files[PACKAGE / "families" / f"{family}.py"] = family_module(family, opcodes)
    files[PACKAGE / "families" / "__init__.py"] = FAMILIES_DOCSTRING
    files[PACKAGE / "instructions.py"] = package_module(families)
    return {path: tidied(path, code) for path, code in files.items()}


def documents() -> dict[Path, str]:
    return {
        DOCS / "tree.schema.json": schema(),
        DOCS / "linting.md": public_api.with_lint_table((DOCS / "linting.md").read_text()),
        DOCS / "api.md": public_api.reference(),
        DOCS / "instructions.md": public_api.instruction_reference(),
        GRAMMAR: grammar(),
    }


def write(files: dict[Path, str]) -> None:
    for path, text in files.items():
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


def extend_public_names() -> None:
    present = public_api.snapshot()
    if lost := sorted(public_api.pairs(PUBLIC_NAMES.read_text()) - public_api.pairs(present)):
        names = ", ".join(" ".join(pair).strip() for pair in lost)
        sys.exit(
            f"{PUBLIC_NAMES} promises what is gone: {names}\n"
            "If no release had it: python -m tools.public_api > tests/public_api.txt"
        )
    write({PUBLIC_NAMES: present})


def main() -> None:
    if sys.argv[1:] == ["--documents"]:
        write(documents())
        extend_public_names()
        return
    try:
        if found := slips(table.index()):
            sys.exit("\n".join(found))
    except NotationError as slip:
        sys.exit(str(slip))
    write(files := python_files())
    for stale in set(PACKAGE.glob("families/*.py")) - set(files):
        stale.unlink()
    # The documents describe the classes just written, which this process has already imported.
    sys.exit(subprocess.run([sys.executable, "-m", "tools.generate", "--documents"]).returncode)


if __name__ == "__main__":
    main()

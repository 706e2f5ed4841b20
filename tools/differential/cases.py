"""A statement under test, and the module that it is judged in."""

from collections.abc import Sequence
from typing import NamedTuple

from ptxkit.isa.targets import Arch, IsaVersion, Needs
from ptxkit.isa.types import REGISTER_TYPES

REGISTER_COUNT = 8
VECTOR_REGISTERS = ("%v2b32", "%v4b32", "%v4f32", "%v2b64")
VARIABLES = {
    "global": "in_global",
    "shared": "in_shared",
    "local": "in_local",
    "const": "in_const",
    "param": "in_param",
}
"""A variable of each state space. Anything else that an operand may name is `a_KIND`."""

_TYPE_NEEDS = {"f16x2": "ptx 4.2, sm_53", "b128": "ptx 8.3, sm_70"}
_PRELUDE = [
    ("ptx 2.3", ".address_size 64"),
    *(("ptx 1.0", f".{s} .align 128 .b8 in_{s}[1024];") for s in ("global", "shared", "const")),
    ("ptx 1.5", ".global .texref a_texref; .global .surfref a_surfref;"),
    ("ptx 9.5, sm_107f", ".metadata_section { .metadata_domain 1"),
    ("ptx 9.5, sm_107f", '.metadata 1 { "link", .b32 0, .metadata_label "a_metadata" } }'),
    ("ptx 1.0", ".func a_function { ret; }"),
    ("ptx 1.0", ".func (.reg .b32 y) a_unary (.reg .b32 x) { mov.b32 y, x; ret; }"),
    ("ptx 1.0", ".entry a_kernel"),
    ("ptx 1.4", "(.param .align 16 .b8 in_param[128])"),
    ("ptx 1.0", "{ .local .align 16 .b8 in_local[64];"),
    *(
        (_TYPE_NEEDS.get(type, "ptx 1.0"), f".reg .{type} %{type}_<{REGISTER_COUNT}>;")
        for type in REGISTER_TYPES
    ),
    *(("ptx 1.0", f".reg .{name[1:3]} .{name[3:]} {name};") for name in VECTOR_REGISTERS),
    ("ptx 1.0", "a_label:"),
    ("ptx 6.0, sm_30", "a_branchtargets: .branchtargets a_label;"),
    ("ptx 2.1, sm_20", "a_calltargets: .calltargets a_function;"),
    ("ptx 2.1, sm_20", "a_callprototype: .callprototype _ ();"),
]
_DECLARATIONS = [(Needs.parse(needs), text) for needs, text in _PRELUDE]
FIRST_LINE = 4  # of the statements


class Header(NamedTuple):
    version: IsaVersion
    arch: Arch

    def allows(self, needs: Needs) -> bool:
        return needs.allows_version(self.version) and needs.allows_arch(self.arch)

    def __str__(self) -> str:
        return f"{self.version} {self.arch}"


class Case(NamedTuple):
    header: Header
    opcode: str
    modifiers: tuple[str, ...]
    operands: tuple[str, ...]
    guard: str = ""
    mutation: str | None = None

    def __str__(self) -> str:
        mnemonic = self.opcode + "".join(self.modifiers)
        return f"{self.guard} {mnemonic} {', '.join(self.operands)}".strip() + ";"


def module_of(cases: Sequence[Case]) -> str:
    """A kernel with one line for each of some cases, which have one header."""
    header = cases[0].header
    prelude = " ".join(text for needs, text in _DECLARATIONS if header.allows(needs))
    lines = [f".version {header.version}", f".target {header.arch}", prelude]
    return "\n".join([*lines, *map(str, cases), "ret; }\n"])

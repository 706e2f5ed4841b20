"""Explains the syntax errors that come from writing C or CUDA in PTX.

Each function here knows one kind of habit. It looks at the text of a statement that the parser has
refused, and gives a better diagnostic, or None.
"""

from __future__ import annotations

import re
import struct
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, Fix, TextEdit, error, quoted
from ptxkit.isa import table
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.types import REGISTER_TYPES
from ptxkit.nodes.literals import NAME, single_precision_text
from ptxkit.source import Span, source_of

_REACH = 300  # characters looked at on each side of an error; a table's line may have megabytes

_C_TYPES = {
    "bool": "pred",
    "char": "s8",
    "short": "s16",
    "int": "s32",
    "unsigned": "u32",
    "long": "s64",
    "size_t": "u64",
    "half": "f16",
    "float": "f32",
    "double": "f64",
    **{f"{c}int{bits}_t": f"{c or 's'}{bits}" for c in ("", "u") for bits in (8, 16, 32, 64)},
    **{f"i{bits}": f"s{bits}" for bits in (8, 16, 32, 64)},
}
_WITHOUT_ARGUMENTS = {
    "__syncthreads": "bar.sync 0",
    "__syncwarp": "bar.warp.sync 0xffffffff",
    "__threadfence": "membar.gl",
    "__threadfence_block": "membar.cta",
    "__threadfence_system": "membar.sys",
    "__trap": "trap",
    "__brkpt": "brkpt",
}
_BY_PREFIX = {
    "__syncthreads_": "bar.red",
    "__syncwarp": "bar.warp.sync",
    "__shfl": "shfl.sync",
    "__ballot": "vote.sync.ballot",
    "__all": "vote.sync.all",
    "__any": "vote.sync.any",
    "__ldg": "ld.global.nc",
    "__nanosleep": "nanosleep",
    "atomic": "atom",
    "printf": "call vprintf",
}
_LOOP = "put a label before the loop's body, and end it with `setp` and `@%p1 bra LABEL;`"
_BRANCH = "set a predicate with `setp`, and put it before an instruction: `@%p1 bra LABEL;`"
_KEYWORDS = {"for": _LOOP, "while": _LOOP, "do": _LOOP, "if": _BRANCH, "else": _BRANCH}
_SPACES = {"__shared__": ".shared", "__constant__": ".const"}


class _Refused(NamedTuple):
    """A statement's text, up to the end of its error's line."""

    problem: Diagnostic
    span: Span  # of `text`
    text: str
    at: int  # where in `text` the parser stopped

    def first(self, pattern: str) -> re.Match[str] | None:
        """A match at the statement's start, after any guard. Its groups do not count the guard."""
        return re.match(rf"(?:@!?[\w$%]+\s+)?{pattern}", self.text, re.ASCII)

    def around(self, pattern: str) -> re.Match[str] | None:
        """The match that holds the place of the error."""
        matches = re.finditer(pattern, self.text, re.ASCII)
        return next((each for each in matches if each.start() <= self.at < each.end()), None)

    def say(self, message: str, *notes: str, at: tuple[int, int] | None = None) -> Diagnostic:
        return error(
            self.problem.code, message, self._span(at) if at else self.problem.span, *notes
        )

    def mended(
        self, problem: Diagnostic, old: tuple[int, int], new: str, *, is_safe: bool
    ) -> Diagnostic:
        fix = Fix(f"write {quoted(new)}", (TextEdit(self._span(old), new),), is_safe)
        return problem._replace(fixes=(fix,))

    def rewrite(
        self, message: str, old: tuple[int, int], new: str, *, is_safe: bool = True
    ) -> Diagnostic:
        problem = self.say(message, f"write {quoted(new)}", at=old)
        return self.mended(problem, old, new, is_safe=is_safe)

    def _span(self, part: tuple[int, int]) -> Span:
        return Span(source_of(self.span), self.span.start + part[0], self.span.start + part[1])


def explain_habit(problem: Diagnostic, start: int) -> Diagnostic | None:
    """`start` is where the statement with the problem starts."""
    if problem.span is None or problem.code not in _CODES or problem.span.start < start:
        return None
    source, at = source_of(problem.span), problem.span.start
    start = max(start, at - _REACH)
    text = source.text[start:at] + source.text[at : at + _REACH].partition("\n")[0]
    refused = _Refused(problem, Span(source, start, start + len(text)), text, at - start)
    return next(filter(None, (habit(refused) for habit in _HABITS)), None)


def _c_statement(refused: _Refused) -> Diagnostic | None:
    found = refused.first(r"([\w$%]++)(?![.:])\s*+(\S?\S?)")
    if not found or table.opcode_of(word := found[1]):
        return None
    if word in _KEYWORDS:
        return refused.say(f"PTX has no `{word}`", _KEYWORDS[word], at=found.span(1))
    if word == "goto":
        return refused.rewrite("PTX has no `goto`", found.span(1), "bra")
    if word in _SPACES:
        note = f"an array of floats is declared as `{_SPACES[word]} .f32 name[32];`"
        return refused.say(f"`{word}` is CUDA, not PTX", note, at=found.span(1))
    if word in _C_TYPES and "(" not in refused.text.partition("=")[0]:
        note = f"a register of that type is declared as `.reg .{_C_TYPES[word]} name;`"
        return refused.say(f"`{word}` is a type of C, not of PTX", note, at=found.span(1))
    if re.match(r"=|[-+*/|&^]=|\+\+|--", found[2]):
        note = "an instruction's first operand takes its result: `add.s32 d, a, b;` is d = a + b"
        return refused.say("PTX has no assignments", note, at=found.span(2))
    return None


def _c_call(refused: _Refused) -> Diagnostic | None:
    if found := refused.first(rf"call(?:\.uni)?\s+(?:\([^()]*\)\s*,\s*)?{NAME}(\s*)\("):
        problem = refused.say("a comma stands between a function and its arguments")
        return refused.mended(problem, found.span(1), ", ", is_safe=True)
    found = refused.first(r"((\w+)\s*(\(\s*\)|\(|(?=;)))")
    if not found or table.opcode_of(name := found[2]) or refused.at < found.start(1):
        return None
    message = f"{quoted(name)} is a function of CUDA, not an instruction"
    if name in _WITHOUT_ARGUMENTS and found[3] != "(":
        return refused.rewrite(message, found.span(1), _WITHOUT_ARGUMENTS[name])
    if not found[3]:
        return None
    if ptx := next((ptx for each, ptx in _BY_PREFIX.items() if name.startswith(each)), None):
        return refused.say(message, f"PTX does that with `{ptx}`", at=found.span(2))
    if name in ("__attribute__", "__launch_bounds__"):
        return None
    note = f"a function is called as {quoted(f'call (result), {name}, (a, b);')}"
    return refused.say(f"{quoted(name)} is not an instruction", note, at=found.span(2))


def _c_type(refused: _Refused) -> Diagnostic | None:
    found = refused.around(r"\.?(\w+)")
    if not found or not refused.problem.message.startswith("expected a type"):
        return None
    lacks_dot = found[0] in REGISTER_TYPES
    type = found[0] if lacks_dot else _C_TYPES.get(found[1])
    message = refused.problem.message
    return refused.rewrite(message, found.span(), f".{type}", is_safe=lacks_dot) if type else None


def _c_parameter(refused: _Refused) -> Diagnostic | None:
    if not refused.problem.message.startswith("expected a state space"):
        return None
    if found := refused.around(r"\(\s*void\s*\)"):
        return refused.rewrite("PTX has no `void`", found.span(), "()")
    found = refused.around(r"(?:const\s+)?(\w+)[\w\s]*(\*?)")
    if not found or not (found[1] in _C_TYPES or found[2]):
        return None
    note = f"write `.param .{'u64' if found[2] else _C_TYPES[found[1]]} name`"
    return refused.say(f"{quoted(found[1])} is a type of C, not of PTX", note)


def _c_number(refused: _Refused) -> Diagnostic | None:
    if character := refused.around(r"'([ -\[\]-~])'(?!\d)"):
        return refused.rewrite("PTX has no characters", character.span(), str(ord(character[1])))
    found = refused.around(r"(?<![\w$%.])(-?)(\.?\d(?:[eEpP][-+]|[\w.'])*+)")
    if not found:
        return None
    text, digits, shown = found[2], found.span(2), quoted(found[2])
    if re.fullmatch(r"0[fFdD][\dA-Fa-f]+", text):
        wanted = 8 if text[1] in "fF" else 16
        note = f"`{text[:2]}` is followed by all {wanted} hexadecimal digits of the float's bits"
        return refused.say(refused.problem.message, note) if len(text) != wanted + 2 else None
    if integer := re.fullmatch(r"(0[xX][\dA-Fa-f]+|\d+)(u|[uU]?[lL]{1,2}|[lL]{1,2}[uU])", text):
        message = f"{shown} has a suffix of C, and the only one in PTX is `U`"
        return refused.rewrite(message, digits, integer[1] + "U" * ("u" in integer[2].lower()))
    if decimal := re.fullmatch(r"((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)([fFlL])", text):
        return _float_with_suffix(refused, found, decimal[1], decimal[4])
    if hexadecimal := re.fullmatch(
        r"(0[xX][\dA-Fa-f]{1,16}\.?[\dA-Fa-f]{,16}[pP][-+]?\d\d?)[fF]?", text
    ):
        value = float.fromhex(hexadecimal[1])
        return refused.rewrite(f"{shown} is C's way to write a float", digits, repr(value))
    if re.fullmatch(r"\w+(?:['_][\dA-Fa-f]+)+", text):
        return refused.rewrite(
            "a number has no separators in PTX", digits, re.sub("['_]", "", text)
        )
    if re.fullmatch(r"0\d*[89]\d*", text):
        message = f"{shown} is not a number: one that starts with 0 is octal"
        return refused.rewrite(message, digits, text.lstrip("0"), is_safe=False)
    return None


def _float_with_suffix(
    refused: _Refused, found: re.Match[str], number: str, suffix: str
) -> Diagnostic:
    message = f"{quoted(found[2])} has C's suffix `{suffix}`, which PTX does not take"
    plain = found[1] + (number + ".0" if number.isdigit() else number)
    if suffix in "lL" or abs(float(plain)) > 3.4e38:
        return refused.rewrite(message, found.span(), plain, is_safe=suffix in "lL")
    (rounded,) = struct.unpack("f", struct.pack("f", float(plain)))
    bits = single_precision_text(rounded) or plain
    note = f"write {quoted(plain)}, or the float's 32 bits: `{bits}`"
    # Only the bits do for `.b32`; and in 64 bits, `0.1` is not `0.1f`.
    new = plain if ".f32" in refused.text[: refused.at] else bits
    return refused.mended(
        refused.say(message, note, at=found.span(2)), found.span(), new, is_safe=True
    )


def _unfinished_mnemonic(refused: _Refused) -> Diagnostic | None:
    found = refused.first(r"((?:[\w:]++\.)++)(?!\w)")
    if not found or not table.opcode_of(found[1]) or refused.at != found.end() - 1:
        return None
    return refused.say(f"{quoted(found[1])} is not finished", "a modifier must follow the `.`")


def _dotted_name(refused: _Refused) -> Diagnostic | None:
    found = refused.around(r"(?<![\w$%.])([\w$%]*+)(?:(?:\.++|::)[\w$]++)++:?")
    if not found or found[1][:1].isdigit() or found[1] in SPECIAL_REGISTERS:
        return None
    name, after = found[0].removesuffix(":"), refused.text[found.end() :].lstrip()
    is_label = found[0].endswith(":")
    before = refused.text[: found.start()]
    if not is_label and re.fullmatch(r"(?:@!?[\w$%]+\s+)?", before):
        return None  # a mnemonic or a directive
    wants_name = "name, found" in refused.problem.message
    if not found[1] and not (
        is_label or name.startswith(".L") or (wants_name and after[:1] in "[=;(,)")
    ):
        return None  # a type or a modifier
    if refused.problem.code.startswith("unknown-") and after[:1] != ";":
        return None
    if name.startswith(("%", "sm_")) and not before.startswith(".reg"):
        return None  # more likely a vector's component
    has_dot = "." in name
    message = f"a name cannot have {'a dot' if has_dot else '`::`'} in it, as {quoted(name)} does"
    new, place = re.sub(r"\.|::", "_", name), (found.start(), found.start() + len(name))
    note = f"a name has letters, digits, `_` and `$`: write {quoted(new)}, wherever it stands"
    return refused.mended(refused.say(message, note, at=place), place, new, is_safe=False)


def _address(refused: _Refused) -> Diagnostic | None:
    found = refused.around(r"(?<![\w$])\[\s*+([^\[\],;]*?)\s*+\]")
    if not found or refused.problem.code != "syntax":
        return None
    number = r"(0[xX][\dA-Fa-f]+|\d+)"
    if minus := re.fullmatch(rf"({NAME})\s*-\s*{number}", found[1]):
        return refused.mended(
            refused.problem, found.span(1), f"{minus[1]}+-{minus[2]}", is_safe=True
        )
    if swapped := re.fullmatch(rf"{number}\s*\+\s*({NAME})", found[1]):
        message = "an address has its register first, and then the offset"
        return refused.rewrite(message, found.span(1), f"{swapped[2]}+{swapped[1]}")
    if pair := re.fullmatch(rf"({NAME})\s*\+\s*({NAME})", found[1]):
        message = f"an address can add only a constant, and {quoted(pair[2])} is not one"
        first = pair[1] if pair[1].startswith("%") else "%base"
        note = f"add them first, as in `add.s64 %sum, {first}, {pair[2]};`, and then use `[%sum]`"
        before = [] if first == pair[1] else [f"`mov.u64 %base, {pair[1]};` gives its address"]
        return refused.say(message, *before, note)
    if re.search(rf"(?<!\w){NAME}\s*(?:[-*]|<<)|[-+*]\s*{NAME}", found[1]):
        note = "compute it first, with `add`, `shl` or `mad.wide`"
        return refused.say("an address is one register or variable, plus a constant", note)
    return None


def _c_operand(refused: _Refused) -> Diagnostic | None:
    if refused.problem.code != "syntax" or refused.text.startswith("."):
        return None
    if found := refused.around(rf"%(%{NAME})"):
        message = "`%%` stands for `%` only in an `asm` statement"
        return refused.rewrite(message, found.span(), found[1])
    if found := refused.around(rf"\(\s*(?:{'|'.join(_C_TYPES)})\b[\w\s*]*\)"):
        return refused.say("PTX has no casts", "`cvt` converts a value", at=found.span())
    if refused.problem.message.startswith("expected an operand"):
        if found := refused.around(rf"\*\s*({NAME})"):
            return refused.rewrite("PTX has brackets for C's `*`", found.span(), f"[{found[1]}]")
        if found := refused.around(rf"&\s*({NAME})"):
            return refused.rewrite("a variable's name is its address", found.span(), found[1])
    elif refused.around(
        rf"(?<!\w){NAME}[ \t]*(?:[*/&^]|<<|>>)[ \t]*[\w%]+|[\w%]+[ \t]*[-+*][ \t]*%\w+"
    ):
        note = "compute it first, with an instruction of its own"
        return refused.say("an operand cannot be an expression of registers", note)
    return None


_CODES = ("syntax", "bad-number", "bad-character", "unknown-instruction", "unknown-modifier")
_HABITS = (
    _c_statement,
    _c_call,
    _c_type,
    _c_parameter,
    _unfinished_mnemonic,
    _dotted_name,
    _c_number,
    _address,
    _c_operand,
)

"""The explanations of the codes that the parser reports. These rules have nothing to run."""

from __future__ import annotations

from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.nodes import Module
from ptxkit.rules.rule import RULES, Rule


def parse_problems(module: Module) -> list[Diagnostic]:
    """The parser's diagnostics, as `check` reports them.

    The parser refuses a file that looks cut short, even where ptxas takes it. Here that is a
    warning.
    """
    return [
        each._replace(severity=Severity.WARNING) if each.code == "open-prototype" else each
        for each in module.diagnostics
    ]


RULES.rules += [
    Rule(
        "syntax",
        """The text does not follow PTX's grammar. The message says what could stand there.

        Wrong:
            ld.global.u32 %r1, [%rd1-4];
        Right:
            ld.global.u32 %r1, [%rd1+-4];
        """,
    ),
    Rule(
        "missing-semicolon",
        """Instructions and declarations end with a semicolon.

        Wrong:
            add.s32 %r1, %r2, 1
        Right:
            add.s32 %r1, %r2, 1;
        """,
    ),
    Rule(
        "open-prototype",
        """The file ends after a function's heading. ptxas takes that for a prototype, so `check`
        only warns; `parse` refuses it, as the file may have been cut.

        Wrong:
            .extern .func f()
        Right:
            .extern .func f();
        """,
        severity=Severity.WARNING,
    ),
    Rule(
        "unclosed-block",
        """Every `{` needs its `}` before the next function or the end of the file.

        Wrong:
            .entry k() {
                ret;
        Right:
            .entry k() {
                ret;
            }
        """,
    ),
    Rule(
        "bad-character",
        """Outside comments, PTX is ASCII with no preprocessor. Comments and strings must be closed.

        Wrong:
            #define SIZE 4
            .global .b32 table[4];
        Right:
            .global .b32 table[4];
        """,
    ),
    Rule(
        "bad-number",
        """An integer fits in 64 bits, and is octal if it starts with 0. A `0f` constant has 8 hex
        digits and a `0d` constant 16.

        Wrong:
            mov.f32 %f1, 0f3F80;
        Right:
            mov.f32 %f1, 0f3F800000;
        """,
    ),
    Rule(
        "bad-offset",
        """What is added to an address must be a constant integer.

        Wrong:
            ld.global.u32 %r1, [%rd1+4.0];
        Right:
            ld.global.u32 %r1, [%rd1+4];
        """,
    ),
    Rule(
        "too-deep",
        """ptxkit reads blocks, initialisers and expressions up to 128 levels deep. This is its own
        limit: ptxas goes deeper.

        Wrong:
            .global .s32 x = ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
                             ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~ 1;
        Right:
            .global .s32 x = 1;
        """,
    ),
    Rule(
        "unknown-instruction",
        """No instruction has this name. It may be misspelt, or from a later PTX.

        Wrong:
            move.b32 %r1, %r2;
        Right:
            mov.b32 %r1, %r2;
        """,
    ),
    Rule(
        "unknown-modifier",
        """No form of the instruction has this modifier or type.

        Wrong:
            abs.u32 %r1, %r2;
        Right:
            abs.s32 %r1, %r2;
        """,
    ),
    Rule(
        "modifier-combination",
        """The instruction has each of these modifiers, but no form has them all, in this order.

        Wrong:
            add.ftz.s32 %r1, %r2, %r3;
        Right:
            add.s32 %r1, %r2, %r3;
        """,
    ),
    Rule(
        "missing-modifier",
        """The form needs one more modifier, such as a type, a rounding mode or a comparison.

        Wrong:
            setp.s32 %p1, %r1, %r2;
        Right:
            setp.lt.s32 %p1, %r1, %r2;
        """,
    ),
    Rule(
        "operand-count",
        """The instruction, with these modifiers, takes another number of operands.

        Wrong:
            add.s32 %r1, %r2;
        Right:
            add.s32 %r1, %r1, %r2;
        """,
    ),
    Rule(
        "operand-shape",
        """The operand is of the wrong kind: an address stands in brackets, a vector in braces, and
        a call's arguments in parentheses.

        Wrong:
            ld.global.u32 %r1, %rd1;
        Right:
            ld.global.u32 %r1, [%rd1];
        """,
    ),
]

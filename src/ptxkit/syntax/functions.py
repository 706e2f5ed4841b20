"""Reads the headings of functions, and the tables for indirect calls and branches."""

from __future__ import annotations

from ptxkit.diagnostics import did_you_mean
from ptxkit.nodes.declarations import Parameter
from ptxkit.nodes.functions import (
    EMPTY_RETURNS,
    NO_PARAMS,
    NO_SEMICOLON,
    BranchTargets,
    CallPrototype,
    CallTargets,
    Function,
    FunctionDirective,
    LabelRange,
)
from ptxkit.nodes.operands import Name
from ptxkit.nodes.statement import Statement
from ptxkit.syntax.cursor import Cursor
from ptxkit.syntax.declarations import DECLARATION_STARTS, LINKAGES, read_attributes, read_parameter
from ptxkit.syntax.operands import read_name
from ptxkit.syntax.recovery import MODULE_WORDS, find_closing_brace

TABLE_DIRECTIVES = (".branchtargets", ".calltargets", ".callprototype")

# How many integers each takes at most; `check` knows which functions may have it.
_MOST_VALUES = {
    ".maxntid": 3,
    ".reqntid": 3,
    ".reqnctapercluster": 3,
    ".maxnreg": 1,
    ".local_maxnreg": 1,
    ".minnctapersm": 1,
    ".maxnctapersm": 1,
    ".maxclusterrank": 1,
    ".minperctamemory": 1,
    ".abi_preserve": 1,
    ".abi_preserve_control": 1,
    ".noreturn": 0,
    ".explicitcluster": 0,
    ".blocksareclusters": 0,
}
_FUNCTION_DIRECTIVES = frozenset({*_MOST_VALUES, ".language"})


def read_heading(cursor: Cursor) -> tuple[Function, bool]:
    """A prototype, or a function up to the `{` of its body; and whether there is a body."""
    start = cursor.start
    linkage = LINKAGES[cursor.advance()] if cursor.token in LINKAGES else None
    is_kernel = cursor.advance() == ".entry"
    attributes = read_attributes(cursor) if cursor.token == ".attribute" and not is_kernel else ()
    returns = None if is_kernel else _parameters(cursor)
    name = cursor.name("the kernel's name" if is_kernel else "the function's name")
    params = _parameters(cursor)
    directives = _directives(cursor, with_pragmas=is_kernel)
    punctuation = _punctuation(returns, params)
    has_body = cursor.token == "{"
    if not is_kernel and _at_next_statement(cursor):
        punctuation += (NO_SEMICOLON,)  # as older compilers wrote their prototypes
    elif is_kernel and directives and cursor.token == ";":
        raise cursor.expected("`{`", "no `;` follows a tuning directive")
    elif not (has_body or cursor.take(";")):
        raise cursor.expected("`{` or `;`", *did_you_mean(cursor.token, _FUNCTION_DIRECTIVES))
    fields = (name, is_kernel, linkage, attributes, returns or (), params or (), directives)
    return cursor.made(Function, start, *fields, None, punctuation), has_body


def _at_next_statement(cursor: Cursor) -> bool:
    """Whether a heading is followed by a top-level directive, and not by a body without its `{`."""
    if cursor.token == ".param" or (cursor.token == ".reg" and not cursor.starts_line()):
        return False  # a parameter, after a forgotten `(`
    if cursor.kind == "end":
        return cursor.starts_line()  # a file that was cut seldom ends in a newline
    if cursor.token in DECLARATION_STARTS:
        return find_closing_brace(cursor.text, cursor.start) < 0
    return cursor.token in MODULE_WORDS


def read_table(cursor: Cursor, start: int, name: str) -> Statement:
    """What follows `name:` when that is one of `TABLE_DIRECTIVES`."""
    directive = cursor.advance()
    if directive == ".callprototype":
        returns = _parameters(cursor)
        cursor.expect("_", "`_`, which stands for the function's name")
        params = _parameters(cursor)
        directives = _directives(cursor, with_pragmas=False)
        cursor.semicolon()
        fields = (name, returns or (), params or (), directives, _punctuation(returns, params))
        return cursor.made(CallPrototype, start, *fields)
    is_branch = directive == ".branchtargets"
    targets = cursor.separated(_branch_target if is_branch else read_name)
    cursor.semicolon("`,` or `;`")
    return cursor.made(BranchTargets if is_branch else CallTargets, start, name, targets)


def _branch_target(cursor: Cursor) -> Name | LabelRange:
    label = read_name(cursor)
    if not cursor.take("<"):
        return label
    count = cursor.integer("the number of labels")
    cursor.expect(">")
    return cursor.made(LabelRange, label._start, label.name, count)


def _parameters(cursor: Cursor) -> tuple[Parameter, ...] | None:
    if not cursor.take("("):
        return None
    parameters = () if cursor.token == ")" else cursor.separated(read_parameter)
    cursor.expect(")", "`,` or `)`")
    return parameters


def _punctuation(
    returns: tuple[Parameter, ...] | None, params: tuple[Parameter, ...] | None
) -> tuple[str, ...]:
    return (EMPTY_RETURNS,) * (returns == ()) + (NO_PARAMS,) * (params is None)


def _directives(cursor: Cursor, *, with_pragmas: bool) -> tuple[FunctionDirective, ...]:
    directives = []
    while cursor.token in _FUNCTION_DIRECTIVES or (with_pragmas and cursor.token == ".pragma"):
        start, word = cursor.start, cursor.advance()
        values: tuple[int | str, ...] = ()
        if word == ".pragma":
            values = cursor.separated(Cursor.string)
            cursor.semicolon()
        elif word == ".language":
            values = cursor.separated(
                lambda at: at.string() if at.kind == "string" else at.integer()
            )
        else:
            while len(values) < _MOST_VALUES[word] and (not values or cursor.take(",")):
                values += (cursor.integer(),)
        directives.append(cursor.made(FunctionDirective, start, word[1:], values))
    return tuple(directives)

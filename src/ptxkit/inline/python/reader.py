"""Finds the strings of a Python file that hold PTX or CUDA, and the calls that take assembly."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator

from ptxkit.inline.cpp import reader as cpp
from ptxkit.inline.python.strings import Strings, name_of
from ptxkit.inline.recognition import has_blank_to_fill, module_string
from ptxkit.inline.statements import (
    HOLE,
    Asm,
    AsmSite,
    Binding,
    Dialect,
    Reach,
    SourcePlace,
    Unread,
    Variant,
)
from ptxkit.inline.traced import Traced

MAY_HAVE_PTX = re.compile(r"asm(?:__)?(?:\s|\\n)*(?:\(|(?:__)?volatile)|asm_elementwise|\.version")
_CONSTRAINT = re.compile(r"[^,\s]+")
_REWRITTEN = "the program may rewrite the string before it is compiled"
# The parameters of each function that takes assembly, as far as they matter here.
_CALLS = {
    "inline_asm_elementwise": ("asm", "constraints", "args", "dtype", "is_pure"),
    "inline_asm": ("res", "operands_", "asm_string", "constraints"),  # MLIR's, in the CuTe DSL
}


def sites_in(code: Traced) -> list[AsmSite]:
    """In the order of the file."""
    if not (mention := MAY_HAVE_PTX.search(code.text)):
        return []
    try:
        strings = Strings(code, tree_of(code.text))
        sites = [*_in_strings(strings), *_in_calls(strings)]
    except SyntaxError as problem:
        reason = f"this Python cannot read line {problem.lineno or 1} of the file: {problem.msg}"
        return [AsmSite((Unread(SourcePlace(mention.span()), reason),))]
    except (ValueError, RecursionError, MemoryError):
        return [AsmSite((Unread(SourcePlace(mention.span()), "this Python cannot read the file"),))]
    return sorted(sites, key=lambda site: (place := site.variants[0].place).use or place.range)


def tree_of(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # of odd escapes, which are not ours
        # A byte that is not UTF-8 counts as one in `ast`'s columns, and so does this `?`.
        return ast.parse(text.encode("utf-8", "replace").decode())


def _in_strings(strings: Strings) -> Iterator[AsmSite]:
    holders = dict.fromkeys(
        strings.whole_expression(parent if isinstance(parent, ast.JoinedStr) else node)
        for node, parent in strings.parents.items()
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str | bytes)
        and not isinstance(parent, ast.Expr)  # a docstring
        and not isinstance(strings.parents.get(parent), ast.FormattedValue)
        and MAY_HAVE_PTX.search(node.value if isinstance(node.value, str) else repr(node.value))
    )
    for node in holders:
        uses = [*map(strings.whole_expression, strings.uses(node))]
        # A template is read where it is filled in, since that undoes its `%%` or `{{`.
        filling = next(filter(_is_formatting, uses), None)
        text = strings.value(filling) if filling else strings.value(node, follow_names=False)
        is_rewritten = any(_is_rewritten(each, strings) for each in (node, *uses))
        is_extended = any(isinstance(each, ast.BinOp) for each in uses)
        if module := module_string(text):
            doubt = module.doubt or (_REWRITTEN if is_rewritten or is_extended else None)
            yield AsmSite((module._replace(doubt=doubt),))
            continue
        for site in cpp.sites_in(text):
            variants = tuple(_doubted(each, is_rewritten) for each in site.variants)
            yield site._replace(variants=variants)


def _doubted(variant: Variant, is_rewritten: bool) -> Variant:
    if isinstance(variant, Unread):
        return variant
    text = variant.text.text
    if is_rewritten or has_blank_to_fill(text) or re.search(r"\$[a-zA-Z_]", text):
        return variant._replace(doubt=variant.doubt or _REWRITTEN)
    return variant


def _is_formatting(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(ast.Name(), ast.Mod()) | ast.Call(ast.Attribute(ast.Name(), "format")):
            return True
    return False


def _is_rewritten(node: ast.expr, strings: Strings) -> bool:
    """By a method such as `replace`, a template engine or a regular expression."""
    match strings.parents[node]:
        case ast.Attribute():
            return True
        case ast.Call(function):
            return bool(re.search(r"(?i)template|^sub|render|from_string", name_of(function) or ""))
    return False


def _in_calls(strings: Strings) -> Iterator[AsmSite]:
    for call in strings.parents:
        if isinstance(call, ast.Call) and (names := _CALLS.get(name_of(call.func) or "")):
            arguments = dict(zip(names, call.args, strict=False))
            arguments.update((each.arg, each.value) for each in call.keywords if each.arg)
            text, constraints = arguments.get("asm") or arguments.get("asm_string"), None
            if text and (constraints := arguments.get("constraints")):
                yield AsmSite((_of_call(call, text, constraints, arguments, strings),))


def _of_call(
    call: ast.Call,
    text: ast.expr,
    constraints: ast.expr,
    arguments: dict[str, ast.expr],
    strings: Strings,
) -> Variant:
    around = list(strings.ancestors(call))
    function = next((each.name for each in around if isinstance(each, ast.FunctionDef)), None)
    place = SourcePlace(strings.range_of(call), None, function)
    template, listed = strings.value(text), strings.value(constraints)
    if HOLE in listed.text:
        return Unread(place, "its constraints are made as the program runs", template.text)
    items = [listed.cut(*each.span()) for each in _CONSTRAINT.finditer(listed.text)]
    bindings = (Binding(each, each.text[0] in "=+") for each in items if each.text[0] != "~")
    clobbers = (each.cut(2, len(each.text) - 1) for each in items if each.text.startswith("~{"))
    is_pure = _is(arguments.get("is_pure"), True) or _is(arguments.get("has_side_effects"), False)
    is_conditional = any(isinstance(each, ast.If | ast.IfExp) for each in around)
    reach = Reach().in_doubt() if is_conditional else Reach()
    return Asm(
        place, template, tuple(bindings), tuple(clobbers), not is_pure, reach, dialect=Dialect.LLVM
    )


def _is(node: ast.expr | None, value: bool) -> bool:
    return isinstance(node, ast.Constant) and node.value is value

"""Gives a kernel or a function another parameter, and each call its argument."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.calls import definition_of
from ptxkit.analysis.dependencies import find_function
from ptxkit.analysis.scopes import Declaring, Scope, Symbol, SymbolKind
from ptxkit.core_enums import Space
from ptxkit.diagnostics import quoted
from ptxkit.edit.conflicts import refuse_new_errors
from ptxkit.edit.declared import NameSet, declared_in, locals_of
from ptxkit.edit.fragments import Code
from ptxkit.edit.moved_types import is_garbled_in_call, type_to_move
from ptxkit.edit.rewriting import rewrite
from ptxkit.edit.site import Site
from ptxkit.edit.splicing import split_at_line_end
from ptxkit.families.control import Call
from ptxkit.isa.types import register_fits
from ptxkit.nodes import CallList, Function, Module, Name, Operand, Parameter, Statement, Variable
from ptxkit.nodes.access import text_as_parsed, with_text
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.nodes.functions import NO_PARAMS
from ptxkit.nodes.module import check_is_module
from ptxkit.nodes.printing import indentation, newline_of
from ptxkit.nodes.substituting import as_operand
from ptxkit.syntax import parse, tokenize

_REFUSAL = "the parameter cannot be added"


def add_parameter(
    module: Module,
    kernel: Function | str,
    parameter: Parameter | str,
    *,
    argument: Operand | str | float | Callable[[Call, Site], Operand | str | float] | None = None,
) -> Module:
    """Gives a kernel or a `.func`, and its prototypes, a last parameter: `".param .u64 log"`.

    Each call of a `.func` gets `argument`, or what `argument(call, site)` returns.
    """
    check_is_module(module, "add_parameter")
    function = find_function(module, kernel)
    if isinstance(parameter, str):
        parameter = _parse_parameter(parameter)
    if NameSet([*locals_of(function), *declared_in(module.directives)]).collides(parameter):
        raise ValueError(f"`{parameter.name}` is already declared where `{function.name}` sees it")
    if function.is_kernel:
        if argument is not None:
            raise ValueError(f"`{function.name}` is a kernel: its launch gives the argument")
        return _with_headings(module, {function.name}, parameter)

    names, calls = _names_and_calls(module, function)
    if calls and argument is None:
        raise ValueError(f"`{function.name}` is not a kernel: its calls need an `argument`")
    extended = _with_headings(module, names, parameter)
    symbols = ModuleAnalyses(extended).symbols

    def pass_argument(statement: Statement, site: Site) -> Code | None:
        if not (isinstance(statement, Call) and isinstance(statement.func, Name)):
            return None
        scope = symbols.scope_at(statement)
        callee = scope[statement.func.name]
        if not (callee and callee.kind is SymbolKind.FUNCTION and callee.name in names):
            return None
        value = as_operand(argument(statement, site) if callable(argument) else argument)
        return _with_argument(statement, value, parameter, scope, site)

    result = rewrite(extended, pass_argument)
    refuse_new_errors(module, result, _REFUSAL)
    return result


def _names_and_calls(module: Module, function: Function) -> tuple[set[str], bool]:
    """The names of a function and its aliases, and whether anything calls it."""
    graph = ModuleAnalyses(module).calls
    own = definition_of(graph, function)
    if own in graph.address_taken:
        raise ValueError(
            f"the address of `{function.name}` is taken, "
            "and a call through a pointer would lack the argument"
        )
    names = {each.name for each in module.functions if definition_of(graph, each) is own}
    return names, bool(graph.callers(own))


def _with_headings(module: Module, names: set[str], parameter: Parameter) -> Module:
    newline = newline_of(module)

    def extend(statement: Statement, _: Site) -> Code | None:
        if isinstance(statement, Function) and statement.name in names:
            return _with_parameter(statement, parameter.replace(), newline)
        return None

    return rewrite(module, extend)


def _with_argument(call: Call, value: Operand, formal: Parameter, scope: Scope, site: Site) -> Code:
    """A call takes a constant, a register or a `.param` variable. All else goes by a register."""
    symbol = scope[value.name] if isinstance(value, Name) else None
    before = []
    number = evaluate(value) if isinstance(value, CONSTANTS) else None
    type = type_to_move(formal.type, number)
    if symbol and symbol.kind is SymbolKind.PARAMETER and not formal.dims:
        _refuse_other_type(call, symbol.declaration, formal)
        source, value = value, site.register(formal.type)
        before.append(f"ld.param.{type} {value}, [{source}];")
    elif is_garbled_in_call(number, formal.type) or not _can_be_listed(value, symbol):
        source, value = value, site.register(formal.type)
        before.append(f"mov.{type} {value}, {source};")
    earlier = call.arguments.elements if call.arguments else ()
    return [*before, call.replace(arguments=CallList((*earlier, value)))]


def _refuse_other_type(call: Call, own: Declaring, formal: Parameter) -> None:
    """A load of any type would pass `check`, and take too few bytes or the next parameter's."""
    assert isinstance(own, Variable)
    if own.dims or not register_fits(own.type, formal.type):
        place = f"{call.span}: " if call.span else ""
        raise ValueError(f"{place}{_REFUSAL}: {quoted(own)} does not fit {quoted(formal)}")


def _can_be_listed(value: Operand, symbol: Symbol | None) -> bool:
    if symbol is None:  # a name that the module lacks is a register from the site
        return type(value) is Name or isinstance(value, CONSTANTS)
    variable = symbol.declaration
    return isinstance(variable, Variable) and variable.space in (Space.REG, Space.PARAM)


def _parse_parameter(text: str) -> Parameter:
    parameters = [p for each in parse(f".entry k({text}\n);").functions for p in each.params]
    if len(parameters) != 1:
        raise ValueError(f"{text!r} is not one parameter")
    return parameters[0]


def _with_parameter(old: Function, parameter: Parameter, newline: str) -> Function:
    punctuation = tuple(each for each in old.written_punctuation if each != NO_PARAMS)
    new = old.replace(params=(*old.params, parameter), written_punctuation=punctuation)
    text = text_as_parsed(old)
    return with_text(new, _heading_with(text, old.name, str(parameter), newline)) if text else new


def _heading_with(text: str, name: str, parameter: str, newline: str) -> str:
    tokens = [each for each in tokenize(text) if each.kind != "comment"]
    words = [each.text for each in tokens]
    named = _position_of_name(words, name)
    if words[named + 1 : named + 2] != ["("]:
        end = tokens[named].span.end
        return f"{text[:end]}({parameter}){text[end:]}"
    closing = len(words) - 1 - words[::-1].index(")")
    end, bracket = tokens[closing - 1].span.end, tokens[closing].span.start
    if words[closing - 1] == "(":
        return text[:bracket] + parameter + text[bracket:]
    last = max(at for at in range(closing) if words[at] in "(,")
    before = text[tokens[last].span.end : tokens[last + 1].span.start]
    if "\n" not in before:
        return f"{text[:end]}, {parameter}{text[end:]}"
    # The comment after the last parameter stays on its line.
    comment, rest = split_at_line_end(text[end:])
    return f"{text[:end]},{comment}{newline}{indentation(before)}{parameter}{rest}"


def _position_of_name(words: list[str], name: str) -> int:
    """A result, which stands before it in parentheses, may be called as the function is."""
    depths = accumulate((word == "(") - (word == ")") for word in words)
    return [*zip(words, depths, strict=True)].index((name, 0))

"""Gives a kernel another parameter."""

from __future__ import annotations

from ptxkit.edit.declared import NameSet, declared_in, find_function, locals_of
from ptxkit.edit.splicing import split_at_line_end
from ptxkit.nodes import Function, Module, Parameter
from ptxkit.nodes.access import text_as_parsed, with_text
from ptxkit.nodes.functions import NO_PARAMS
from ptxkit.nodes.printing import indentation, newline_of
from ptxkit.syntax import parse, tokenize


def add_parameter(module: Module, kernel: Function | str, parameter: Parameter | str) -> Module:
    """Gives a kernel, and its prototypes, a last parameter such as `".param .u64 log"`."""
    function = find_function(module, kernel)
    if not function.is_kernel:
        raise ValueError(f"`{function.name}` is not a kernel: its calls would lack an argument")
    if isinstance(parameter, str):
        parameter = _parse_parameter(parameter)
    if NameSet([*locals_of(function), *declared_in(module.directives)]).collides(parameter):
        raise ValueError(f"`{parameter.name}` is already declared where `{function.name}` sees it")
    newline = newline_of(module)
    return module.replace(
        directives=tuple(
            _with_parameter(each, parameter.replace(), newline)
            if isinstance(each, Function) and each.name == function.name
            else each
            for each in module.directives
        )
    )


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
    if "(" not in words:
        end = tokens[words.index(name)].span.end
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

"""Adds variables, functions and kernel parameters to a module."""

from __future__ import annotations

from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Declaring, is_forward
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.edit.declared import DIGITS, Names, declared_by, declared_in, find_function, locals_of
from ptxkit.edit.fragments import Code, FragmentReader, Piece
from ptxkit.edit.splicing import Splicer, split_at_line_end
from ptxkit.nodes import (
    AddressSize,
    Alias,
    Declaration,
    Function,
    Module,
    Parameter,
    Statement,
    Target,
    Variable,
    Version,
)
from ptxkit.nodes.access import text_as_parsed, with_text
from ptxkit.nodes.functions import NO_PARAMS
from ptxkit.nodes.printing import indentation, newline_of
from ptxkit.nodes.trivia import with_trivia
from ptxkit.syntax import parse, tokenize

_HEADER = (Version, Target, AddressSize)


def add(module: Module, code: Code | Variable) -> Module:
    """Adds top-level statements. ValueError if one defines a name that is defined already.

    Variables and functions go as early as what they name allows, so that all code can use them.
    Kernels go after the last function, and anything else at the end.
    """
    pieces = FragmentReader(module).read(
        Declaration((code,)) if isinstance(code, Variable) else code
    )
    placement = _Placement(module, [each for each in pieces if not isinstance(each, str)])
    places: dict[int, list[Piece]] = {}
    position = placement.header_end
    for piece in pieces:
        if not isinstance(piece, str):
            position = placement.place(piece)
            if prototype := placement.prototype_for(piece, position):
                places.setdefault(placement.header_end, []).append(prototype)
        places.setdefault(position, []).append(piece)
    splicer = Splicer(module, newline_of(module))
    for position in sorted(places):
        splicer.insert(position, places[position])
    return splicer.result()


class _Placement:
    def __init__(self, module: Module, new: list[Statement]) -> None:
        self.header_end = self.functions_end = 0
        self.first_body = self.end = len(module.directives)
        self.known_from: dict[str, int] = {}
        self.defined = Names(
            each for each in declared_in(module.directives) if not is_forward(each)
        )
        self.promised = {
            each.name: each for each in declared_in(module.directives) if is_forward(each)
        }
        self.added = SymbolTable(Module(tuple(new)))
        for at, directive in enumerate(module.directives):
            if isinstance(directive, _HEADER) and at <= self.first_body and not self.known_from:
                self.header_end = at + 1
            if isinstance(directive, Function) and directive.body:
                self.first_body, self.functions_end = min(self.first_body, at), at + 1
            for declaration in declared_by(directive):
                self.known_from.setdefault(declaration.name, at + 1)

    def place(self, statement: Statement) -> int:
        if isinstance(statement, _HEADER):
            return self.header_end
        if not isinstance(statement, Declaration | Function | Alias):
            return self.end
        declarations = declared_by(statement)
        names = [each.name for each in declarations]  # a definition follows its prototype
        for scope, user in self.added.within(statement):
            for name in names_used(user, scope):
                if not scope[name] or scope[name] == self.added.lookup(name):
                    names += (name, name.rstrip(DIGITS))
        position = max([self.header_end, *(self.known_from.get(name, 0) for name in names)])
        if isinstance(statement, Alias) or (type(statement) is Function and statement.is_kernel):
            position = max(position, self.functions_end or self.end)
        for declaration in declarations:
            self._define(declaration)
            self.known_from.setdefault(declaration.name, position)
        return position

    def prototype_for(self, statement: Statement, position: int) -> Function | None:
        """What lets the functions before `position` call the one that goes there."""
        if not isinstance(statement, Function) or statement.is_kernel or not statement.body:
            return None
        if position <= self.first_body or self.known_from[statement.name] < position:
            return None
        return with_trivia(with_text(statement.replace(body=None), None), (), "")

    def _define(self, declaration: Declaring) -> None:
        if is_forward(declaration):
            return
        if self.defined.collides(declaration):
            raise ValueError(f"the module already defines `{declaration.name}`")
        promised = self.promised.get(declaration.name)
        if promised and not _completes(declaration, promised):
            raise ValueError(f"the module already declares `{declaration.name}`: {promised!r}")
        self.defined.add([declaration])


def _completes(definition: Declaring, promised: Declaring) -> bool:
    if isinstance(definition, Variable):
        return isinstance(promised, Variable) and definition.linkage is not None
    return isinstance(promised, Function)


def add_parameter(module: Module, kernel: Function | str, parameter: Parameter | str) -> Module:
    """Gives a kernel, and its prototypes, a last parameter such as `".param .u64 log"`."""
    function = find_function(module, kernel)
    if not function.is_kernel:
        raise ValueError(f"`{function.name}` is not a kernel: its calls would lack an argument")
    if isinstance(parameter, str):
        parameter = _parse_parameter(parameter)
    if Names([*locals_of(function), *declared_in(module.directives)]).collides(parameter):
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

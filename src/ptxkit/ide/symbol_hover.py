"""What a hover says of a declared name."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.analysis import alignment_of, parameter_layout, size_of
from ptxkit.analysis.scopes import Symbol, SymbolKind
from ptxkit.diagnostics import counted
from ptxkit.edit.declared import is_whole_range
from ptxkit.explore.demangling import demangle
from ptxkit.explore.wording import cut, short_name
from ptxkit.ide.document import Document
from ptxkit.ide.kernel_runs import run_through
from ptxkit.ide.mentions import Occurrence, Role
from ptxkit.ide.navigation import occurrences_of
from ptxkit.ide.spelling import parameter_spelled, variable_spelled
from ptxkit.ide.thread_facts import result_in_words
from ptxkit.nodes import Function, Instruction, Label, Statement, Variable
from ptxkit.nodes.access import match_of, spell_out
from ptxkit.reference.markdown import aside, bullets, code, code_block, paragraphs

_MOST_PLACES = 4
_MOST_PARAMETERS = 12
_WIDTH = 100
_LONGEST_NAME = 400


def symbol_markdown(document: Document, found: Occurrence) -> str:
    declaration = found.symbol.declaration
    if isinstance(declaration, Function):
        return _function(declaration)
    if isinstance(declaration, Label):
        return _label(document, found.symbol)
    if not isinstance(declaration, Variable):
        return code_block([_brief(declaration)])
    name = cut(found.symbol.name, _WIDTH) + f"<{declaration.count}>" * is_whole_range(found.symbol)
    blocks = [code_block([variable_spelled(declaration, name)]), _demangled(declaration.name)]
    if is_whole_range(found.symbol):
        name, count = declaration.name, declaration.count or 0
        blocks.append(f"Declares {code(f'{name}0')} to {code(f'{name}{count - 1}')}." * bool(count))
    elif found.symbol.is_register:
        blocks += _register(document, found)
    else:
        blocks.append(_storage(document, found.symbol, declaration))
    return paragraphs(*blocks)


def _function(function: Function) -> str:
    returns = ", ".join(parameter_spelled(each, function) for each in function.returns)
    words = [
        f".{function.linkage}" if function.linkage else "",
        ".entry" if function.is_kernel else ".func",
        f"({returns})" if returns else "",
        cut(function.name, _WIDTH // 2),
    ]
    params = [f"    {parameter_spelled(e, function)}," for e in function.params[:_MOST_PARAMETERS]]
    if (rest := len(function.params) - _MOST_PARAMETERS) > 0:
        params.append(f"    // and {rest} more")
    opening = " ".join(filter(None, words))
    lines = (
        [f"{opening}(", *params[:-1], params[-1].rstrip(","), ")"] if params else [f"{opening}()"]
    )
    size = sum(1 for _ in function.instructions())
    return paragraphs(
        _demangled(function.name),
        code_block([*lines, *map(_brief, function.directives)]),
        f"{counted(size, 'instruction')}." if function.body else "Not defined in this module.",
    )


def _demangled(name: str) -> str:
    return code_block([short_name(name, _LONGEST_NAME)], "cpp") if demangle(name) != name else ""


def _brief(statement: object) -> str:
    text = spell_out(statement) if isinstance(statement, Statement) else str(statement)
    return cut(" ".join(text.split()), _WIDTH)


def _storage(document: Document, symbol: Symbol, variable: Variable) -> str:
    size, function = size_of(variable), _function_around(document, variable)
    if size is None:
        is_dynamic = variable.space == "shared" and variable.linkage == "extern"
        return "Dynamic shared memory: the launch gives its size." if is_dynamic else ""
    measures = f"{counted(size, 'byte')}, aligned to {alignment_of(variable)}"
    if symbol.kind is not SymbolKind.PARAMETER or not function or variable not in function.params:
        return f"{measures}."
    index = function.params.index(variable)
    if function.is_kernel:
        layout = parameter_layout(function, str(document.arch) if document.arch else None)[index]
        measures += f", at offset {layout.offset}"
    return f"Parameter {index + 1} of {len(function.params)}: {measures}."


def _function_around(document: Document, node: Variable | Statement) -> Function | None:
    part = document.part_of(node)
    return part.function if part else None


def _label(document: Document, symbol: Symbol) -> str:
    users = [e.statement for e in occurrences_of(document, symbol) if e.role is Role.READ]
    used = f"Named on {_lines(document, users)}." if users else "Nothing names it."
    place, loop = f"On line {document.line_of(symbol.declaration)}.", ""
    if function := _function_around(document, symbol.declaration):
        for each in document.analyses_of(function).flow.loops:
            if symbol.declaration in each.header.labels:
                size = counted(sum(len(block.instructions) for block in each.blocks), "instruction")
                loop = (
                    f"It starts a loop of {size}" + f", {each.depth} deep" * (each.depth > 1) + "."
                )
    return paragraphs(code_block([f"{symbol.name}:"]), " ".join(filter(None, [place, loop, used])))


def _lines(document: Document, statements: Sequence[Statement]) -> str:
    lines = [str(document.line_of(each)) for each in statements[: 2 * _MOST_PLACES]]
    rest = len(statements) - len(lines)
    return f"line{'s' * (len(lines) > 1)} {', '.join(lines)}" + f" and {rest:,} more" * (rest > 0)


def _register(document: Document, found: Occurrence) -> list[str]:
    inst, register = found.statement, found.symbol
    function = _function_around(document, inst)
    if found.role is Role.DECLARATION:
        writes = [e.statement for e in occurrences_of(document, register) if e.role is Role.WRITE]
        return [f"Set on {_lines(document, writes)}."] if writes else []
    if not (isinstance(inst, Instruction) and match_of(inst) and function):
        return []
    analyses = document.analyses_of(function)
    if found.role is Role.WRITE:
        writers: Sequence[Instruction] = (inst,)
        readers = analyses.definitions.uses(inst, register)
        origins = [f"Read on {_lines(document, readers)}."] if readers else []
    else:
        try:
            writers, may_be_unset = analyses.definitions.reaching(register, inst)
        except ValueError:  # it stands where a label should
            return []
        origins = [_unset(register, function, is_ever_set=bool(writers))] * may_be_unset
    run, shown = run_through(document, function), writers[:_MOST_PLACES]
    values = [
        "" if isinstance(run, str) else result_in_words(run, analyses, e, register) for e in shown
    ]
    places = [f"line {document.line_of(each)}: {code(_brief(each))}" for each in shown]
    if len(writers) == 1:
        # Threads may leave a loop in different rounds, and so with different values.
        loop = analyses.flow.loop_of(writers[0])
        is_past_loop = loop is not None and analyses.flow.block_of(inst) not in loop
        blocks = [values[0] and f"Value{' in its loop' * is_past_loop}: {values[0]}."]
        blocks += [f"Set on {places[0]}"] * (found.role is Role.READ)
    else:
        lines = [f"{a} Value: {b}." if b else a for a, b in zip(places, values, strict=True)]
        lines += [f"{len(writers) - len(shown)} more"] * (len(writers) > len(shown))
        blocks = ["Set on one of:", bullets(lines)] * bool(writers)
    note = run if isinstance(run, str) else run.premise(run.of_values, function) * any(values)
    return [*blocks, *origins, aside(note)]


def _unset(register: Symbol, function: Function, *, is_ever_set: bool) -> str:
    if register.declaration in function.params:
        return "It may hold the caller's argument." if is_ever_set else "The caller sets it."
    if is_ever_set:
        return "Some path, which may never be taken, comes here without setting all of it."
    return "The function does not set it before this."

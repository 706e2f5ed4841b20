"""Makes one table of source files, and one of strings, from those of the modules."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count

from ptxkit.analysis.dependencies import without_debug_option
from ptxkit.edit.fragments import Code
from ptxkit.edit.linking.private_names import PrivateNames
from ptxkit.edit.linking.units import Unit
from ptxkit.edit.rewriting import rewrite
from ptxkit.edit.site import Site
from ptxkit.edit.splicing import Splicer
from ptxkit.nodes import (
    CodeBlock,
    Dwarf,
    File,
    IntermediateLoc,
    Label,
    Loc,
    Module,
    Section,
    Statement,
    Target,
)
from ptxkit.nodes.access import spell_out, with_text
from ptxkit.nodes.blocks import statements_under
from ptxkit.nodes.printing import newline_of

STRINGS = ".debug_str"
_FILE_NUMBER = re.compile(r"(^\.\w+\s+|\binlined_at\s+)([1-9]\d*)(?=\s)")
_DEBUG_DATA = (Section, Dwarf, File)


def drop_dwarf(units: Sequence[Unit]) -> None:
    """DWARF describes a whole module, so it stays only if the others have no code."""
    if sum(map(_has_code_or_debug_data, units)) < 2:
        return
    for unit in units:
        module = unit.module
        splicer = Splicer(module, newline_of(module))
        has_strings = any(
            type(s) is Loc and s.function_name for s in statements_under(*module.functions)
        )
        for at, statement in enumerate(module.directives):
            if isinstance(statement, Target):
                splicer.replace(at, without_debug_option(statement))
            elif isinstance(statement, Section | Dwarf) and not (
                has_strings and _is_strings(statement)
            ):
                splicer.replace(at, [])
        unit.module = splicer.result()


def _has_code_or_debug_data(unit: Unit) -> bool:
    module = unit.module
    has_code = any(each.body for each in module.functions)
    return has_code or any(isinstance(each, _DEBUG_DATA) for each in module.directives)


def _is_strings(statement: Statement) -> bool:
    return isinstance(statement, Section) and statement.name == STRINGS


class SourceTables:
    """Renumbers each module's files, and gathers its strings. The first keeps its numbers."""

    def __init__(self, names: PrivateNames) -> None:
        self._names = names
        self._files: dict[tuple[object, ...], int] = {}
        self._used: set[int] = set()
        self._free = (number for number in count(1) if number not in self._used)
        self._has_strings = False

    def merge(self, unit: Unit) -> None:
        """Call it for each unit, in order."""
        module = unit.module
        files = [each for each in module.directives if isinstance(each, File)]
        numbers = {e.index: self._files[_identity(e)] for e in files if _identity(e) in self._files}
        repeated = {*numbers}
        lines = [
            s for s in statements_under(*module.functions) if isinstance(s, Loc | IntermediateLoc)
        ]
        for number in [*(each.index for each in files), *(each.file for each in lines)]:
            if number not in numbers:
                numbers[number] = next(self._free) if number in self._used else number
                self._used.add(numbers[number])
        for each in files:
            self._files.setdefault(_identity(each), numbers[each.index])

        # An offset from the start of the section needs a label, once others' strings come first.
        strings = next(filter(_is_strings, module.directives), None)
        counts_bytes = any(type(each) is Loc and each.function_name == STRINGS for each in lines)
        start = (
            self._names.fresh("$L__strings", unit) if counts_bytes and self._has_strings else None
        )
        self._has_strings |= strings is not None

        def change(statement: Statement, _: Site) -> Code | None:
            if (
                start
                and isinstance(strings, Section)
                and statement is next(iter(strings.body), None)
            ):
                return [Label(start), statement]
            if isinstance(statement, File) and statement.index in repeated:
                return []
            if start and isinstance(statement, Loc) and statement.function_name == STRINGS:
                statement = statement.replace(function_name=start)
            return _renumbered(statement, numbers)

        if start or repeated or any(old != new for old, new in numbers.items()):
            unit.module = rewrite(module, change)


def _identity(file: File) -> tuple[object, ...]:
    return file.path, file.timestamp or 0, file.size or 0


def _renumbered(statement: Statement, numbers: dict[int, int]) -> Statement:
    new: Statement
    match statement:
        case File():
            new = statement.replace(index=numbers[statement.index])
        case Loc(inlined_at=(file, *rest)):
            call = numbers.get(file, file), *rest
            new = statement.replace(file=numbers[statement.file], inlined_at=call)
        case Loc() | IntermediateLoc() | CodeBlock():
            new = statement.replace(file=numbers.get(statement.file, statement.file))
        case _:
            return statement
    if new.same_as(statement):
        return statement
    # The numbers change in the old text, so that its tabs stay, if that comes to the same.
    text = _FILE_NUMBER.sub(
        lambda found: f"{found[1]}{numbers.get(int(found[2]), found[2])}", str(statement)
    )
    return with_text(new, text) if text.split() == spell_out(new).split() else new


def with_one_string_section(module: Module) -> Module:
    """The first `.debug_str` takes the strings of the others."""
    sections = {at: e for at, e in enumerate(module.directives) if isinstance(e, Section)}
    sections = {at: each for at, each in sections.items() if _is_strings(each)}
    if len(sections) < 2:
        return module
    (first, kept), *others = sections.items()
    body, top = Splicer(kept.body, newline_of(module)), Splicer(module, newline_of(module))
    body.insert(len(kept.body), [statement for _, each in others for statement in each.body])
    top.replace(first, [kept.replace(body=body.result())])
    for at, _ in others:
        top.replace(at, [])
    return top.result()

"""Cuts a function into basic blocks, and joins them."""

from __future__ import annotations

from typing import NamedTuple

from ptxkit.analysis.scopes import Scope
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.isa.model import Control
from ptxkit.nodes import (
    BadStatement,
    BranchTargets,
    CallPrototype,
    Function,
    Instruction,
    Label,
    Name,
    Statement,
)
from ptxkit.nodes.access import bare_guard, bare_operands, match_of


class BasicBlock:
    """Instructions that run in a row. A label starts a block only if something jumps to it."""

    __slots__ = (
        "_returns",
        "_statements",
        "index",
        "is_exit",
        "labels",
        "predecessors",
        "successors",
    )

    def __init__(self, index: int, labels: tuple[Label, ...]) -> None:
        self.index = index
        self.labels = labels
        self.successors: tuple[BasicBlock, ...] = ()  # where it jumps, then where it falls through
        self.predecessors: tuple[BasicBlock, ...] = ()
        self.is_exit = False  # control can leave the function at its end
        self._returns = False  # and go back to the caller
        self._statements: list[tuple[Instruction | BadStatement, Scope]] = []

    @property
    def instructions(self) -> tuple[Instruction, ...]:
        return tuple(each for each, _ in self._statements if isinstance(each, Instruction))

    def __repr__(self) -> str:
        return f"<BasicBlock {self.index}{''.join(f' {label.name}' for label in self.labels)}>"


class _Ending(NamedTuple):
    """Where control can go from a block's last statement."""

    targets: tuple[Label, ...] = ()
    goes_on: bool = True
    leaves: bool = False
    returns: bool = False


def scoped_statements(block: BasicBlock) -> list[tuple[Instruction | BadStatement, Scope]]:
    """A block's statements, those that could not be read too, each with the names in its reach."""
    return block._statements


def returns_to_caller(block: BasicBlock) -> bool:
    """Whether control can go back to the caller at its end, and not only stop the thread."""
    return block._returns


def basic_blocks(function: Function, symbols: SymbolTable) -> tuple[BasicBlock, ...]:
    steps: list[tuple[Scope, Instruction | BadStatement | Label, _Ending | None]] = []
    for scope, statements in symbols.scoped(function).runs:
        for each in statements:
            if isinstance(each, Instruction | BadStatement):
                steps.append((scope, each, _ending(each, scope, symbols)))
            elif isinstance(each, Label):
                steps.append((scope, each, None))
    targets = {label for _, _, ending in steps if ending for label in ending.targets}

    blocks: list[BasicBlock] = []
    endings: list[_Ending | None] = []
    labels: list[Label] = []
    for scope, statement, ending in steps:
        if isinstance(statement, Label):
            labels += [statement] if statement in targets else []
            continue
        if labels or not blocks or endings[-1]:
            blocks.append(BasicBlock(len(blocks), tuple(labels)))
            endings.append(None)
            labels.clear()
        blocks[-1]._statements.append((statement, scope))
        endings[-1] = ending
    if labels or not blocks:
        blocks.append(BasicBlock(len(blocks), tuple(labels)))
        endings.append(None)
    _join(blocks, [ending or _Ending() for ending in endings])
    return tuple(blocks)


def operand_naming(instruction: Instruction, kind: str) -> str | None:
    """The name in the operand that the table says is a `function`, or a `callprototype`."""
    match = match_of(instruction)
    for spec, index, _, _ in match.places.values() if match else ():
        operand = bare_operands(instruction)[index]
        if kind in spec.options.get("names", ()) and isinstance(operand, Name):
            return operand.name
    return None


def _ending(statement: Statement, scope: Scope, symbols: SymbolTable) -> _Ending | None:
    if not isinstance(statement, Instruction) or (match := match_of(statement)) is None:
        # What was not understood may go to any label that it names.
        targets = _targets(statement, scope, symbols)
        return _Ending(targets) if targets else None
    control = match.opcode.control
    if not control or (control is Control.CALLS and not _never_returns(statement, scope)):
        return None
    is_guarded = bare_guard(statement) is not None
    if control is Control.JUMPS:
        return _Ending(_targets(statement, scope, symbols), goes_on=is_guarded)
    return _Ending(goes_on=is_guarded, leaves=True, returns=control is Control.RETURNS)


def _targets(statement: Statement, scope: Scope, symbols: SymbolTable) -> tuple[Label, ...]:
    named = [symbol.declaration for symbol in symbols.named(statement, scope)]
    for table in [each for each in named if isinstance(each, BranchTargets)]:
        named += [symbol.declaration for symbol in symbols.used_by(table)]
    return tuple(each for each in named if isinstance(each, Label))


def _never_returns(call: Instruction, scope: Scope) -> bool:
    name = operand_naming(call, "function") or operand_naming(call, "callprototype")
    callee = symbol.declaration if name and (symbol := scope[name]) else None
    directives = callee.directives if isinstance(callee, Function | CallPrototype) else ()
    return any(directive.name == "noreturn" for directive in directives)


def _join(blocks: list[BasicBlock], endings: list[_Ending]) -> None:
    starting_at = {label: block for block in blocks for label in block.labels}
    predecessors: list[list[BasicBlock]] = [[] for _ in blocks]
    for block, following, ending in zip(blocks, [*blocks[1:], None], endings, strict=True):
        successors = [starting_at[label] for label in ending.targets if label in starting_at]
        if ending.goes_on and following:
            successors.append(following)
        falls_off = ending.goes_on and not following
        block.is_exit, block._returns = ending.leaves or falls_off, ending.returns or falls_off
        block.successors = tuple(dict.fromkeys(successors))
        for successor in block.successors:
            predecessors[successor.index].append(block)
    for block, before in zip(blocks, predecessors, strict=True):
        block.predecessors = tuple(before)

"""What every copy of a function needs to know about it."""

from __future__ import annotations

from collections import defaultdict

from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Declaring, Scope
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Space
from ptxkit.diagnostics import quoted
from ptxkit.edit.declared import locals_of
from ptxkit.edit.inlining.accesses import ParameterAccess, is_in_param, parameter_access
from ptxkit.edit.inlining.refusal import InliningObstacle
from ptxkit.families.memory import Alloca, St
from ptxkit.families.movement import Mov
from ptxkit.nodes import BadStatement, Declaration, Function, Loc, Parameter, Statement
from ptxkit.nodes.statement import one_line


class Callee:
    def __init__(self, function: Function, symbols: SymbolTable) -> None:
        self.function = function
        self.symbols = symbols
        self.own = set(locals_of(function))
        runs = symbols.scoped(function).runs
        self.statements = [(scope, each) for scope, statements in runs for each in statements]
        self.depth = max(depth_of(scope) for scope, _ in runs)
        self.allocation = next((e for _, e in self.statements if isinstance(e, Alloca)), None)
        self.sets_carry = any(each.effects.sets_carry for each in function.instructions())
        self.frame = [
            each
            for each in function.body or ()
            if isinstance(each, Declaration) and each.variables[0].space is Space.LOCAL
        ]
        """Its `.local` variables. No two copies run at once, so those in one caller share them."""
        self.outer_names: dict[str, None] = {}
        self.accesses: dict[Statement, ParameterAccess] = {}  # of its own parameters and results
        self.accesses_of: dict[Declaring, list[ParameterAccess]] = defaultdict(list)
        self.addressed: set[Declaring] = set()  # those that need a place in local memory
        for scope, statement in self.statements:
            self._note(statement, scope)

    def _note(self, statement: Statement, scope: Scope) -> None:
        refuse_unread(statement)
        for name in names_used(statement, scope) if not isinstance(statement, Loc) else ():
            symbol = scope[name]
            if symbol is None or symbol.declaration not in self.own:
                self.outer_names[name] = None
            elif isinstance(symbol.declaration, Parameter) and is_in_param(symbol):
                access = parameter_access(statement, scope)
                if access and access.symbol == symbol:
                    if isinstance(statement, St) and symbol.declaration in self.function.params:
                        raise access.obstacle("writes a parameter, which PTX does not allow")
                    self.accesses[statement] = access
                    self.accesses_of[symbol.declaration].append(access)
                elif isinstance(statement, Mov):
                    self.addressed.add(symbol.declaration)
                else:
                    raise other_use(statement, name)


def depth_of(scope: Scope) -> int:
    """The number of blocks around it."""
    depth = 0
    while scope.level.outer:
        depth, scope = depth + 1, scope.level.outer
    return depth


def refuse_unread(statement: Statement) -> None:
    if isinstance(statement, BadStatement):
        raise InliningObstacle(statement, "this is not PTX")


def other_use(statement: Statement, name: str) -> InliningObstacle:
    cause = f"{quoted(one_line(statement))} needs {quoted(name)} to stay in `.param` memory"
    return InliningObstacle(statement, cause)

"""Works out the changes to one function that calls the callee."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from ptxkit.analysis import Liveness
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.diagnostics import quoted
from ptxkit.edit.declared import is_range
from ptxkit.edit.fragments import Code
from ptxkit.edit.inlining.accesses import ParameterAccess, parameter_access
from ptxkit.edit.inlining.callee import Callee, depth_of, other_use, refuse_unread
from ptxkit.edit.inlining.copying import BodyCopy, skipping
from ptxkit.edit.inlining.fresh_names import InlinedNames
from ptxkit.edit.inlining.moves import Moves
from ptxkit.edit.inlining.parcels import Parcel, whole_of
from ptxkit.edit.inlining.passing import Passing, operands_of, variable_in
from ptxkit.edit.inlining.positions import InlinedPositions, PositionTrail
from ptxkit.edit.inlining.refusal import InliningObstacle
from ptxkit.families.control import Call
from ptxkit.limits import MAX_DEPTH
from ptxkit.nodes import Declaration, Function, Loc, Operand, Parameter, Statement, Variable
from ptxkit.nodes.access import spell_out


class Caller:
    """Each `.param` variable that an inlined call names becomes a parcel, wherever it is used."""

    def __init__(
        self,
        function: Function,
        callee: Callee,
        is_inlined: Callable[[Statement], bool],
        names: InlinedNames,
    ) -> None:
        self._callee = callee
        self._liveness = Liveness(function, callee.symbols) if callee.sets_carry else None
        runs = callee.symbols.scoped(function).runs
        self._statements = [(scope, each) for scope, statements in runs for each in statements]
        self._parcels: dict[Symbol, Parcel] = {}
        self._declared_by: dict[object, list[Parcel]] = {}
        self._accesses: dict[Statement, ParameterAccess] = {}
        self._other_calls: set[Statement] = set()
        calls = [
            (s, each) for s, each in self._statements if type(each) is Call and is_inlined(each)
        ]
        tags = [names.take() for _ in calls]
        self._tag = tags[0]
        self._spare = (f"%{self._tag}v{number}" for number in count())
        self._passings: dict[Statement, Passing] = {
            call: Passing(call, scope, callee, tag, self._parcel_of, self._spare.__next__)
            for (scope, call), tag in zip(calls, tags, strict=True)
        }
        for scope, statement in self._statements:
            if statement not in self._passings:
                self._note(statement, scope)
        self.frame: list[Statement] = []
        """What goes at its entry. `changes` fills it in."""

    def _parcel_of(self, symbol: Symbol) -> Parcel:
        if isinstance(symbol.declaration, Parameter):
            cause = f"a call cannot pass its caller's own parameter {quoted(symbol)}"
            raise InliningObstacle(symbol.declaration, cause)
        if symbol not in self._parcels:
            self._parcels[symbol] = parcel = Parcel(next(self._spare))
            self._declared_by.setdefault(symbol.declaration, []).append(parcel)
        return self._parcels[symbol]

    def _note(self, statement: Statement, scope: Scope) -> None:
        refuse_unread(statement)
        for name in names_used(statement, scope) if self._parcels else ():
            if not (symbol := scope[name]) or symbol not in self._parcels:
                continue
            if (access := parameter_access(statement, scope)) and access.symbol == symbol:
                self._accesses[statement] = access
                self._parcels[symbol].stores.update(access.stores)
            elif isinstance(statement, Call):
                self._other_calls.add(statement)
                for _, variable, parcel in self._among(statement.returns, scope):
                    parcel.stores.update(whole_of(variable))
            else:
                raise other_use(statement, name)

    def _among(self, listed: Operand | None, scope: Scope) -> list[tuple[str, Variable, Parcel]]:
        symbols = dict.fromkeys(variable_in(each, scope) for each in operands_of(listed))
        return [
            (each.name, each.declaration, self._parcels[each])
            for each in symbols
            if each and each in self._parcels and isinstance(each.declaration, Variable)
        ]

    def changes(self, positions: InlinedPositions) -> dict[Statement, Code]:
        changes: dict[Statement, Code] = {}
        trail = PositionTrail()
        for scope, statement in self._statements:
            if isinstance(statement, Loc):
                trail.follow(statement)
            elif passing := self._passings.get(statement):
                changes[statement] = self._in_place_of(passing, positions, trail.chain)
            elif access := self._accesses.get(statement):
                moves = Moves(self._spare, access.instruction.guard)
                access.redirect(self._parcels[access.symbol], moves, lambda _: None)
                changes[statement] = moves.code
            elif isinstance(statement, Call) and statement in self._other_calls:
                changes[statement] = self._with_own_variables(statement, scope)
            elif isinstance(statement, Declaration):
                changes[statement] = self._redeclared(statement)
        return changes

    def _in_place_of(self, passing: Passing, positions: InlinedPositions, chain: list[Loc]) -> Code:
        if depth_of(passing.scope) + self._callee.depth > MAX_DEPTH:
            raise InliningObstacle(passing.call, f"blocks would nest more than {MAX_DEPTH} deep")
        keeps_carry = bool(self._liveness and self._liveness[passing.call].carry)
        copy = BodyCopy(passing, self._tag, self._spare, keeps_carry=keeps_carry)
        self.frame = self.frame or copy.frame()
        return [copy.block(positions, chain[-1] if chain else None), *positions.after(chain)]

    def _redeclared(self, declaration: Declaration) -> Code:
        variables = declaration.variables
        parcels = [parcel for each in variables for parcel in self._declared_by.get(each, ())]
        left = [each for each in variables if is_range(each) or each not in self._declared_by]
        if left and len(left) < len(variables):
            declaration = declaration.replace(variables=left)
        registers = [line for each in parcels for line in each.declarations]
        return [declaration, *registers] if left else registers

    def _with_own_variables(self, call: Call, scope: Scope) -> Code:
        """A call that stays cannot take a parcel. It gets `.param` variables in a block of its own,
        which hide the old ones or stand for them.
        """
        arguments, results = self._among(call.arguments, scope), self._among(call.returns, scope)
        variables = {name: variable for name, variable, _ in (*arguments, *results)}
        moves, past = Moves(self._spare), next(self._spare).replace("%", "$")
        moves.lines += [
            f"{each.replace(name=name, count=None)};" for name, each in variables.items()
        ]
        if call.guard:  # a `.param` variable is loaded and stored without one
            moves.lines.append(skipping(call, past))
        for name, _, parcel in arguments:
            parcel.write_to(moves, "param", name)
        moves.lines.append(spell_out(call.replace(guard=None)))
        for name, _, parcel in results:
            parcel.read_from(moves, "param", name)
        if call.guard:
            moves.lines.append(f"{past}:")
        return "\n\t".join(["{", *moves.lines]) + "\n}"

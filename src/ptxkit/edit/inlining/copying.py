"""Makes the block that stands in place of one call."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.analysis.scopes import Scope, Symbol
from ptxkit.core_enums import Space
from ptxkit.edit.fragments import Code, FragmentReader
from ptxkit.edit.inlining.accesses import parameter_access
from ptxkit.edit.inlining.fresh_names import tagged
from ptxkit.edit.inlining.moves import Moves
from ptxkit.edit.inlining.passing import Handover, Passing
from ptxkit.edit.inlining.positions import InlinedPositions
from ptxkit.edit.rewriting import apply
from ptxkit.edit.splicing import Splicer
from ptxkit.edit.substitution import Substitution
from ptxkit.families.control import Call, Ret
from ptxkit.families.memory import Ld, St
from ptxkit.isa.types import bits
from ptxkit.nodes import Block, Instruction, Loc, Statement
from ptxkit.nodes.printing import newline_of
from ptxkit.nodes.trivia import trivia_at_end, with_statements


def skipping(call: Call, label: str) -> str:
    """The branch past a call's code, for threads that its guard holds back."""
    assert call.guard
    return f"{call.guard.replace(negated=not call.guard.negated)} bra{'.uni' * call.uni} {label};"


class BodyCopy:
    """All that the body declares gets the call's tag, and so can hide nothing of the caller's."""

    def __init__(
        self, passing: Passing, frame_tag: str, spare: Iterator[str], *, keeps_carry: bool
    ) -> None:
        self._passing, self._callee, self._spare = passing, passing.callee, spare
        self._frame_tag, self._keeps_carry = frame_tag, keeps_carry
        self._frame = {each for statement in self._callee.frame for each in statement.variables}
        self._handovers: dict[object, Handover] = {
            each.formal: each for each in (*passing.inward, *passing.outward)
        }
        self._substitution = Substitution(self._callee.symbols, self._new_name)
        self._end, self._past = (f"${passing.tag}{each}" for each in ("return", "skip"))
        self._needs_end = False

    def frame(self) -> list[Statement]:
        """The declarations that go at the caller's entry."""
        scope = self._callee.statements[0][0] if self._callee.frame else None
        return [self._substitution.renamed(each, scope) for each in self._callee.frame if scope]

    def block(self, positions: InlinedPositions, position: Loc | None) -> Block:
        function, module = self._callee.function, self._callee.symbols.module
        last = self._last_return()
        changes: dict[Statement, Code] = {
            statement: (
                positions.inlined(statement, position)
                if isinstance(statement, Loc)
                else self._copy(statement, scope)
            )
            for scope, statement in self._callee.statements
            if statement is not last
        }
        changes |= dict.fromkeys([*self._callee.frame, *filter(None, [last])], ())
        body = apply(with_statements(module, [function], ""), changes, None).functions[0].body
        assert body

        reader, splicer = FragmentReader(function), Splicer(body, newline_of(module))
        before, after = self._around()
        splicer.insert(0, reader.read(before.code))
        splicer.insert(len(body), reader.read(after.code))
        body = splicer.result()
        (braces,) = reader.read(f"{{ // {function.name}, inlined\n}}")
        assert isinstance(braces, Block)
        return with_statements(braces, body.statements, trivia_at_end(body))

    def _new_name(self, symbol: Symbol) -> str | None:
        if symbol.declaration not in self._callee.own:
            return None
        is_shared = symbol.declaration in self._frame
        return tagged(self._frame_tag if is_shared else self._passing.tag, symbol.name)

    def _last_return(self) -> Statement | None:
        """A `ret` that no code follows needs no branch."""
        code = (each for _, each in reversed(self._callee.statements))
        last = next((each for each in code if isinstance(each, Instruction)), None)
        return last if isinstance(last, Ret) else None

    def _copy(self, statement: Statement, scope: Scope) -> Code:
        new = self._substitution.renamed(statement, scope)
        if isinstance(new, Ret):
            self._needs_end = True
            return f"{new.guard or ''} bra{'.uni' * new.uni} {self._end};"
        if not (isinstance(new, Ld | St) and new.space == Space.PARAM):
            return new
        if access := self._callee.accesses.get(statement):
            handover = self._handovers[access.symbol.declaration]
            if not handover.is_in_memory:
                moves = Moves(self._spare, new.guard)
                access.redirect(handover.parcel, moves, self._new_name)
                return moves.code
        elif parameter_access(statement, scope) or new.subspace == "entry":
            return new  # for a call that the body makes, or through a kernel parameter's address
        # The address of a function's parameter is one in local memory.
        return new.replace(space=Space.LOCAL, subspace=None)

    def _around(self) -> tuple[Moves, Moves]:
        passing, before, after = self._passing, Moves(self._spare), Moves(self._spare)
        for each in self._handovers.values():
            before.lines += each.declarations()
        if passing.call.guard:
            before.lines.append(skipping(passing.call, self._past))
        for each in passing.inward:
            each.carry(before)
        if self._needs_end:
            after.lines.append(f"{self._end}:")
        for each in passing.outward:
            each.carry(after)
        if allocation := self._callee.allocation:  # a return frees what `alloca` gave
            stack = before.register(bits(allocation.type))
            before.emit(f"stacksave.{allocation.type} {stack}")
            after.emit(f"stackrestore.{allocation.type} {stack}")
        if self._keeps_carry:  # the manual promises nothing, but ptxas keeps it across a call
            carry = before.register(32)
            before.emit(f"addc.u32 {carry}, 0, 0")
            after.emit(f"add.cc.u32 {carry}, {carry}, 0xFFFFFFFF")
        if passing.call.guard:
            after.lines.append(f"{self._past}:")
        return before, after

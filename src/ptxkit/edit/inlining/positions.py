"""Keeps source lines right: inlined code has its own, and says where it was called from."""

from __future__ import annotations

from ptxkit.edit.inlining.fresh_names import InlinedNames
from ptxkit.edit.splicing import Splicer
from ptxkit.isa.targets import IsaVersion
from ptxkit.nodes import Data, Function, Immediate, Label, Loc, Module, Section, Statement
from ptxkit.nodes.blocks import statements_under
from ptxkit.nodes.printing import newline_of
from ptxkit.nodes.trivia import with_trivia

_STRINGS = ".debug_str"
_FIRST_WITH_INLINED_AT = IsaVersion(7, 2)
Position = tuple[int, ...]


class InlinedPositions:
    def __init__(self, module: Module, callee: Function, names: InlinedNames) -> None:
        self._name = callee.name
        own = [each for each in statements_under(callee) if isinstance(each, Loc)]
        self._first = own[0] if own else None
        self._strays = _strays(own)
        version = module.version
        self._can_say = bool(version and IsaVersion.parse(version) >= _FIRST_WITH_INLINED_AT)
        self._label = f"${names.upcoming()}name"
        self._is_named = False

    def inlined(self, loc: Loc, call: Loc | None) -> list[Statement]:
        """What stands in a copy for one of the body's `.loc` lines."""
        if loc.inlined_at:  # in code that the compiler had inlined into the body
            stray = self._strays.get(loc)
            return [*(self.inlined(stray, call) if stray else ()), loc]
        if not (call and self._can_say):
            return [loc]
        self._is_named = True
        return [loc.replace(function_name=self._label, inlined_at=_position(call))]

    def after(self, chain: list[Loc]) -> list[Statement]:
        """The lines that give the code after a copy its position back; line 0 stands for none."""
        if self._first is None:
            return []
        return [with_trivia(each, (), "") for each in chain] or [Loc(self._first.file, 0, 0)]

    def with_name(self, module: Module) -> Module:
        """With the function's name among the debug strings, if a `.loc` now needs it."""
        if not self._is_named:
            return module
        string = [Label(self._label), Data("b8", map(Immediate, (*self._name.encode(), 0)))]
        top = Splicer(module, newline_of(module))
        for at, section in reversed([*enumerate(module.directives)]):
            if isinstance(section, Section) and section.name == _STRINGS:
                body = Splicer(section.body, newline_of(module))
                body.insert(len(section.body), string)
                top.replace(at, [section.replace(body=body.result())])
                break
        else:
            top.insert(len(module.directives), [Section(_STRINGS, string)])
        return top.result()


class PositionTrail:
    """Follows a function's `.loc` lines. `chain` is those in force, from the outermost call in."""

    def __init__(self) -> None:
        self.chain: list[Loc] = []
        self._latest: dict[Position, list[Loc]] = {}

    def follow(self, loc: Loc) -> None:
        self.chain = [*self._latest.get(loc.inlined_at or (), ()), loc]
        self._latest[_position(loc)] = self.chain


def _position(loc: Loc) -> Position:
    return loc.file, loc.line, loc.column


def _strays(own: list[Loc]) -> dict[Loc, Loc]:
    """`inlined_at` repeats an earlier position. If another function has that, the copy needs it."""
    seen: set[Position] = set()
    strays = {}
    for loc in own:
        if (call := loc.inlined_at) and call not in seen:
            strays[loc] = Loc(call[0], call[1], call[2])
            seen.add(call)
        seen.add(_position(loc))
    return strays

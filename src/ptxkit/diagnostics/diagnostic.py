"""A diagnostic, and the ways to make one."""

# No `annotations` from `__future__`: NamedTuple would compile each one, which slows every start.
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, Self

from ptxkit.diagnostics.wording import Suggestion, quoted
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.source import Span

if TYPE_CHECKING:
    from ptxkit.analysis.source_lines import SourceLine
    from ptxkit.diagnostics.attachments import Fix, Related
    from ptxkit.nodes import Node


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class _Five(NamedTuple):
    code: str
    severity: Severity
    message: str
    span: Span | None
    notes: tuple[str, ...] = ()


class Diagnostic(_Five):
    """One problem. It is a tuple of its first five fields, and compares by those alone.

    `node` is the statement at fault, and `function` the mangled name of the function around it.
    `span` is the very place; None where the statement was built, not parsed. `source_line` is
    the line of the user's own source that an instruction came from. `details` has a finding's
    figures by name. Each of `fixes` is one way to mend the fault.
    """

    function: str | None = None
    node: "Node | None" = None
    source_line: "SourceLine | None" = None
    related: "tuple[Related, ...]" = ()
    details: Mapping[str, object] = MappingProxyType({})
    fixes: "tuple[Fix, ...]" = ()

    def _replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, whether they are of the tuple or not."""
        beside = {name: changes.pop(name) for name in changes.keys() & Diagnostic.__annotations__}
        copy = super()._replace(**changes)
        vars(copy).update(vars(self), **beside)
        return copy

    __replace__ = _replace  # for `copy.replace`

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a Diagnostic cannot be changed: use _replace({name}=...)")

    def __str__(self) -> str:
        from ptxkit.diagnostics.rendering import concise

        return concise(self)

    def render(self, *, color: bool = False) -> str:
        """The message with its line of PTX, a caret, its related places and its notes."""
        from ptxkit.diagnostics.rendering import full

        return full(self, color=color)


class Mention(str):
    """A note that gives a line's number. In a diagnostic, that line becomes a related place."""

    span: Span

    @staticmethod
    def of(span: Span, note: str) -> "Mention":
        mention = Mention(note)
        mention.span = span
        return mention


class ParseError(ValueError):
    """The text is not PTX. `diagnostics` has every problem found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return render_all(self.diagnostics)


def error(code: str, message: str, span: Span | None, *notes: str) -> Diagnostic:
    """A `Suggestion` among the notes gives its fixes too, and a `Mention` its related place."""
    from ptxkit.diagnostics.attachments import Related, fixes_of

    made = Diagnostic(code, Severity.ERROR, message, span, tuple(map(str, notes)))
    if related := tuple(Related(n.span, str(n)) for n in notes if isinstance(n, Mention)):
        made = made._replace(related=related)
    if span and (suggestions := [each for each in notes if isinstance(each, Suggestion)]):
        made = made._replace(
            fixes=tuple(fix for each in suggestions for fix in fixes_of(each, span))
        )
    return made


def warning(code: str, message: str, span: Span | None, *notes: str) -> Diagnostic:
    return error(code, message, span, *notes)._replace(severity=Severity.WARNING)


def in_function(name: str) -> str:
    """The note for a fault in code that an edit added, whose span does not say where it went."""
    return f"this is in {quoted(name)}"


def render_all(diagnostics: Sequence[Diagnostic], *, color: bool = False) -> str:
    parts = [each.render(color=color) for each in diagnostics[:MAX_PRINTED_DIAGNOSTICS]]
    return "\n\n".join([*parts, *rest_note(len(diagnostics))])


def rest_note(total: int) -> list[str]:
    """The line that counts the diagnostics past the limit, if there are any."""
    rest = total - MAX_PRINTED_DIAGNOSTICS
    return [f"... and {rest} more (the limit is {MAX_PRINTED_DIAGNOSTICS} a file)"] * (rest > 0)

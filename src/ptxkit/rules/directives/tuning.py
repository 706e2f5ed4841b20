"""The directives between a function's parameters and its body."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import did_you_mean, one_of, quoted
from ptxkit.nodes import CallPrototype, Function, FunctionDirective
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.directives.signatures import Signed
from ptxkit.rules.rule import PARTS, WORD_32, Finding, explains, rule, too_large

_NEEDS = {
    **dict.fromkeys(("maxnreg", "maxntid", "maxnctapersm"), "ptx 1.3"),
    **dict.fromkeys(("minnctapersm", "pragma"), "ptx 2.0"),
    "reqntid": "ptx 2.1",
    "noreturn": "ptx 6.4, sm_30",
    **dict.fromkeys(("reqnctapercluster", "explicitcluster", "maxclusterrank"), "ptx 7.8, sm_90"),
    "local_maxnreg": "ptx 8.8",
    **dict.fromkeys(("abi_preserve", "abi_preserve_control"), "ptx 9.0, sm_80"),
    "blocksareclusters": "ptx 9.0, sm_90",
    "language": "ptx 9.2",
    "minperctamemory": "ptx 9.4, sm_80",
}
_DROPPED = {"maxnctapersm": "2.1"}
# A `.func` has each at most once, in this order. The last two are for definitions, kernels' too.
_RANKS = {
    "noreturn": 0,
    "abi_preserve": 1,
    "abi_preserve_control": 1,
    "local_maxnreg": 2,
    "language": 3,
}
OF_DEFINITIONS = ("local_maxnreg", "language")
_POSITIVE = ("maxnreg", "local_maxnreg", "maxntid", "reqntid", "minnctapersm", "maxnctapersm")
_CONFLICTS = (("maxntid", "reqntid"), ("reqnctapercluster", "maxclusterrank"))
_LANGUAGES = (
    *("unknown", "ptx", "nvvm", "cuda c++", "cuda c++ tile", "tile ir", "python-cutile"),
    *("fortran", "optix"),
)
_LAST_LANGUAGE_CODE = 10


@rule("misplaced-directive", runs_on=PARTS)
def function_directives(context: Context) -> Findings:
    """Launch bounds are for kernels; `.noreturn` and `.abi_preserve` are for functions.

    Wrong:
        .func f() .maxntid 128 { ret; }
    Right:
        .entry k() .maxntid 128 { ret; }
    """
    owners: list[Signed] = [*context.every(Function), *context.every(CallPrototype)]
    for owner in owners:
        placed: dict[str, FunctionDirective] = {}
        for directive in owner.directives:
            name = directive.name
            if message := _misplacement(name, owner, placed):
                yield Finding(directive, message)
                continue
            placed[name] = directive
            yield uses(directive, f"`.{name}`", _NEEDS[name], dropped=_DROPPED.get(name))
            yield from _check_values(directive)
        yield from _check_together(placed)


def directives_for(*, is_kernel: bool) -> list[str]:
    """Those that a kernel's or a function's definition may have, without their dots."""
    return [name for name in _NEEDS if name in OF_DEFINITIONS or (name in _RANKS) != is_kernel]


def _misplacement(name: str, owner: Signed, earlier: dict[str, FunctionDirective]) -> str | None:
    if name not in _NEEDS:
        return f"{quoted('.' + name)} is not a directive of a function"
    is_kernel = isinstance(owner, Function) and owner.is_kernel
    if is_kernel and name in _RANKS and name not in OF_DEFINITIONS:
        return f"`.{name}` is for a `.func`, not a kernel"
    if not is_kernel and name not in _RANKS:
        return f"`.{name}` is only for a kernel"
    if (is_kernel or name in OF_DEFINITIONS) and not (isinstance(owner, Function) and owner.body):
        return f"`.{name}` is for a definition, not a prototype"
    if is_kernel:
        return None
    if name == "noreturn" and owner.returns:
        return "a function with a result cannot be `.noreturn`"
    if name in earlier:
        return f"`.{name}` is repeated"
    later = next((each for each in earlier if _RANKS[each] > _RANKS[name]), None)
    return later and f"`.{name}` must stand before `.{later}`"


@explains("directive-value")
def _check_values(directive: FunctionDirective) -> Iterator[Finding]:
    """A directive's numbers fit in 32 bits. Counts of threads and registers start at 1.

    Wrong:
        .entry k() .maxntid 256, 0, 0 { ret; }
    Right:
        .entry k() .maxntid 256, 1, 1 { ret; }
    """
    name = directive.name
    numbers = [each for each in directive.values if isinstance(each, int)]
    if any(each >= WORD_32 for each in numbers):
        yield too_large(directive, f"a value of `.{name}`")
    elif name in _POSITIVE and not all(numbers):
        yield Finding(directive, f"a value of `.{name}` must be at least 1", code="directive-value")
    elif name == "language":
        for value in directive.values:
            if isinstance(value, int) and value > _LAST_LANGUAGE_CODE:
                message = f"the codes of languages are 0 to {_LAST_LANGUAGE_CODE}, not {value}"
                yield Finding(directive, message, code="directive-value")
            elif isinstance(value, str) and value.lower() not in _LANGUAGES:
                notes = did_you_mean(value, _LANGUAGES) or (f"expected {one_of(_LANGUAGES)}",)
                yield Finding(
                    directive, f"unknown language {quoted(value)}", notes, code="directive-value"
                )


@explains("conflicting-directives")
def _check_together(directives: dict[str, FunctionDirective]) -> Iterator[Finding]:
    """A kernel gives the exact size of a block or a cluster, or its limit, but not both.
    `.blocksareclusters` needs both exact sizes.

    Wrong:
        .entry k() .maxntid 256 .reqntid 128 { ret; }
    Right:
        .entry k() .reqntid 128 { ret; }
    """
    for pair in _CONFLICTS:
        if len(present := [name for name in directives if name in pair]) == len(pair):
            message = f"`.{present[1]}` cannot go with `.{present[0]}`: keep one of them"
            yield Finding(directives[present[1]], message, code="conflicting-directives")
    if clusters := directives.get("blocksareclusters"):
        shapes = (directives.get(name) for name in ("reqntid", "reqnctapercluster"))
        if not all(each and any(each.values) for each in shapes):
            message = "`.blocksareclusters` needs both `.reqntid` and `.reqnctapercluster`"
            yield Finding(clusters, message, code="conflicting-directives")

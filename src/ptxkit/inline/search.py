"""`find`, in a source file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import partial

from ptxkit.explore.search import HitSummary, find
from ptxkit.inline import operands
from ptxkit.inline.examination import AsmVerdict, SourceFile
from ptxkit.inline.fragments import WRAPPER, Embedded, Fragment
from ptxkit.inline.statements import Asm, Binding, CannotKnow, ModuleString, Unread, Variant
from ptxkit.nodes.access import spell_out


def find_in_source(
    file: SourceFile,
    pattern: str,
    *,
    exclude: Sequence[str],
    function: str | None,
    register: str | None,
    in_loop: bool,
) -> tuple[list[HitSummary], list[AsmVerdict]]:
    """The hits, and which statements could be searched. A loop is one within a statement."""
    hits: dict[object, HitSummary] = {}
    verdicts = []
    search = partial(find, exclude=exclude, register=register, in_loop=in_loop)
    for site in file.sites:
        reasons = []
        for variant in site.variants:
            try:
                embedded = _embedded(variant, file)
            except CannotKnow as problem:
                reasons.append(str(problem))
                continue
            for hit in search(embedded.analyses, pattern):
                own, place = hit.function.name, variant.place
                name = (place.function or "") if own == WRAPPER else own
                if function is None or fnmatchcase(name, function):
                    span = embedded.in_source(hit.instruction.span)
                    line = file.source.position(place.use[0])[0] if place.use else span.line
                    text = spell_out(hit.instruction)
                    hits[place.use, span, text] = HitSummary(line, name, text, None, None)
        is_skipped = len(reasons) == len(site.variants)
        verdicts.append(AsmVerdict(site.variants[0].place, (), reasons[0] if is_skipped else None))
    return list(hits.values()), verdicts


def _embedded(variant: Variant, file: SourceFile) -> Embedded:
    if isinstance(variant, Unread):
        raise CannotKnow(variant.reason)
    if isinstance(variant, ModuleString):
        return Embedded(variant.text, file.source)
    if isinstance(file.trial(variant), list):
        raise CannotKnow("the compiler refuses its operands")
    return Fragment(variant._replace(bindings=tuple(_unguessed(variant))), file.source)


def _unguessed(asm: Asm) -> Iterator[Binding]:
    """A constant of unknown value is shown as its operand's number, as a register is."""
    for each in asm.bindings:
        is_unknown = operands.is_constant(each) and each.value is None
        yield each._replace(constraint=each.constraint.replaced(0, 1, "r")) if is_unknown else each

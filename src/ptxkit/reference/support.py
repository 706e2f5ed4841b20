"""Works out which versions and targets have a form, from the table's clauses."""

from collections.abc import Iterable, Iterator
from itertools import product

from ptxkit.isa.matching import FormMatch, Names, Place
from ptxkit.isa.model import Clause, Form, Opcode, OperandSpec
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, IsaVersion, Needs
from ptxkit.reference.entry import Support

_HEADER = frozenset({"ptx", "sm", "target"})  # as a clause's condition names it
_RELEASED = tuple(each for each in VERSIONS if each != IsaVersion(5, 1))

Headers = dict[Arch, list[IsaVersion]]  # for each target, the versions that pass


def plain_match(
    opcode: Opcode, form: Form, written: dict[str, str], *, full: bool = False
) -> FormMatch:
    """A form with these modifiers and the operands that they call for; if `full`, all it allows."""
    modifiers = tuple(written.values())
    names = FormMatch(opcode, form, modifiers, written, ()).names

    def stands(spec: OperandSpec) -> bool:
        return bool(spec.condition(names)) if spec.condition else full or not spec.optional

    places = (
        Place(leaf, at, part if spec.parts else None, "v")
        for at, spec in enumerate(filter(stands, form.operands))
        for part, leaf in enumerate(filter(stands, spec.leaves()))
    )
    return FormMatch(opcode, form, modifiers, written, tuple(places))


def slots_filled(form: Form, modifiers: tuple[str, ...]) -> dict[str, str]:
    """The field that each modifier fills, if one is free for it."""
    filled: dict[str, str] = {}
    for modifier in modifiers:
        fields = (slot.field.name for slot in form.slots if modifier in slot.choices)
        if field := next((each for each in fields if each not in filled), None):
            filled[field] = modifier
    return filled


def refusal(match: FormMatch) -> str | None:
    """Why no version and no target takes these modifiers, if that is so."""
    if not match.is_listed:
        table = match.rows[-1][0]
        written = [match.written[name] for name in table.inputs if name in match.written]
        return f"there is no form with `{' '.join(written)}`"
    for fields in match.form.together:
        if 0 < len(match.written.keys() & fields) < len(fields):
            slots = (f"`{slot}`" for slot in match.form.slots if slot.field.name in fields)
            return f"{' and '.join(slots)} go together"
    clauses = (clause for clause, _ in match.applicable_clauses(None, None))
    return next((each.argument for each in clauses if each.action == "refuse"), None)


def support_of_matches(matches: Iterable[FormMatch]) -> Support | None:
    """Where at least one of them passes, as it is or with its optional operands added."""
    tried = (each for match in matches for each in (match, *_with_operands(match)))
    distinct = {_deciding(match): match for match in tried if not refusal(match)}
    headers: Headers = {}
    for match in distinct.values():
        for arch, versions in _headers_of(match).items():
            headers.setdefault(arch, []).extend(versions)
    return _summed_up(headers)


def support_of_opcode(
    opcode: Opcode, forms: Iterable[Form] = (), modifiers: tuple[str, ...] = ()
) -> Support | None:
    """Where any of its forms passes; or any of these forms, with these modifiers."""
    forms = forms or opcode.forms
    return support_of_matches(each for form in forms for each in _barest(opcode, form, modifiers))


def support_of_needs(*needs: Needs) -> Support | None:
    return _summed_up(_headers_with(needs))


def _barest(opcode: Opcode, form: Form, modifiers: tuple[str, ...]) -> Iterator[FormMatch]:
    """Each way to fill the slots that must be filled, with the modifiers in theirs.

    An optional slot is tried too where a limit asks about it.
    """
    given = slots_filled(form, modifiers)
    slots = [slot for slot in form.slots if not slot.optional and slot.field.name not in given]
    seen = set()
    for chosen in product(*(slot.choices for slot in slots)):
        written = {slot.field.name: each for slot, each in zip(slots, chosen, strict=True)}
        match = plain_match(opcode, form, given | written)
        yield match
        if not match.is_listed or (limits := (refusal(match), _deciding(match))) in seen:
            continue
        seen.add(limits)
        missed = _asked_about(match) - match.written.keys()  # `ld` needs less with a state space
        for slot in (slot for slot in form.slots if slot.field.name in missed):
            for each in slot.choices:
                yield plain_match(opcode, form, {**match.written, slot.field.name: each})


def _with_operands(match: FormMatch) -> Iterator[FormMatch]:
    if not _asked_about(match).isdisjoint(match.opcode.operands):
        yield plain_match(match.opcode, match.form, dict(match.written), full=True)


def _asked_about(match: FormMatch) -> set[str]:
    """The names in the conditions of the limits that may apply."""
    if not match.is_listed:
        return set()
    clauses = [
        *(each for each, _ in match.applicable_clauses(None, None)),
        *_varying_clauses(match),
    ]
    return {name for each in clauses if each.condition for name in each.condition.names}


def _fixed_needs(match: FormMatch) -> frozenset[Needs]:
    return frozenset(each.needs for each, _ in match.applicable_clauses(None, None) if each.needs)


def _varying_clauses(match: FormMatch) -> list[Clause]:
    """The limits whose condition asks about the version or the target."""
    return [
        each
        for each in match.form.clauses
        if (each.needs or each.action == "refuse")
        and each.condition
        and not _HEADER.isdisjoint(each.condition.names)
    ]


def _deciding(match: FormMatch) -> object:
    """Equal for matches that pass under the same headers."""
    conditions = (each.condition for each in _varying_clauses(match) if each.condition)
    asked = ((each.text, *(match.names.get(name) for name in each.names)) for each in conditions)
    return _fixed_needs(match), tuple(asked)


def _headers_with(needs: Iterable[Needs]) -> Headers:
    least = max((each.version for each in needs if each.version), default=VERSIONS[0])
    return {
        arch: [each for each in _RELEASED if each >= max(least, introduced)]
        for arch, introduced in ARCHS.items()
        if all(each.allows_arch(arch) for each in needs)
    }


def _headers_of(match: FormMatch) -> Headers:
    headers, clauses = _headers_with(_fixed_needs(match)), _varying_clauses(match)
    if not clauses:
        return headers

    def passes(version: IsaVersion, arch: Arch) -> bool:
        names = Names(match.names, ptx=version, sm=arch.chip, target=str(arch))
        applying = (each for each in clauses if match.brings_into_play(each, names))
        return all(each.needs and each.needs.allows(version, arch) for each in applying)

    return {arch: [each for each in headers[arch] if passes(each, arch)] for arch in headers}


def _summed_up(headers: Headers) -> Support | None:
    """The targets are those of the newest version that has it."""
    versions = {each for passing in headers.values() for each in passing}
    if not versions:
        return None
    first, last = min(versions), max(versions)
    targets = tuple(arch for arch in ARCHS if last in headers.get(arch, ()))
    expected = _headers_with([Needs(first)])
    starts = ((arch, min(headers[arch])) for arch in targets)
    delayed = tuple((arch, start) for arch, start in starts if start > expected[arch][0])
    return Support(first, targets, None if last == VERSIONS[-1] else last, delayed=delayed)

"""The entries for all but instructions. Their properties come from the tables in `isa/`."""

from collections.abc import Iterator

from ptxkit.core_enums import Type
from ptxkit.isa import table
from ptxkit.isa.gpus import GPUS, KB, WARP_SIZE
from ptxkit.isa.model import Field, Opcode
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.targets import ARCHS, Arch, Needs
from ptxkit.isa.types import REGISTER_TYPES
from ptxkit.reference.entry import Entry, Item, Support, Topic
from ptxkit.reference.modifier_words import is_documented, modifier_words
from ptxkit.reference.prose import prose_of, undocumented
from ptxkit.reference.specimens import support_of_example
from ptxkit.reference.support import support_of_needs

_MOST_USERS = 12


def written_entry(kind: Topic, name: str) -> Entry:
    """For a directive or a state space, and the start of the others."""
    prose = prose_of(kind)[name]
    is_judged = kind in (Topic.DIRECTIVE, Topic.SPACE, Topic.TYPE)
    return Entry(
        kind,
        name,
        prose.summary,
        prose.text,
        syntax=tuple(prose.syntax.splitlines()),
        operands=tuple(Item(*each) for each in prose.operands.items()),
        example=prose.example,
        support=support_of_example(prose.example) if is_judged else None,
        manual=prose.link(),
        notes=prose.notes,
    )


def register_entry(name: str) -> Entry:
    info = SPECIAL_REGISTERS[name]
    type = f"`.{info.type}`" + (", in each of `.x`, `.y` and `.z`" if info.length > 1 else "")
    value = f"one for the whole {info.shared_by}"
    value = "each thread has its own" if info.shared_by == "thread" else value
    properties = [Item("Type", type), Item("Value", value + "; it may change" * info.volatile)]
    if info.directive:
        properties.append(Item("Only with", f"`.{info.directive}` on the kernel"))
    support = support_of_needs(info.needs, Needs(info.since))
    entry = written_entry(Topic.REGISTER, name)
    return entry._replace(properties=tuple(properties), support=support)


def type_entry(name: str) -> Entry:
    type, properties = Type(name[1:]), []
    if type.bits:
        properties.append(Item("Size", "1 bit" if type.bits == 1 else f"{type.bits} bits"))
        is_declared = type in REGISTER_TYPES
        held = f"`.reg {name}`" if is_declared else "no register has this type: use `.b` ones"
        properties.append(Item("Registers", held))
    if users := _listed([opcode.name for opcode, _ in _users(name)]):
        properties.append(Item("Modifier of", users))
    return written_entry(Topic.TYPE, name)._replace(properties=tuple(properties))


def target_entry(arch: Arch) -> Entry:
    """The text is that of the chip, followed by that of the suffix."""
    chip = written_entry(Topic.TARGET, f"sm_{arch.number}")
    suffix = prose_of(Topic.TARGET)[f"sm_*{arch.suffix}"]
    runs_on = Support(ARCHS[arch], tuple(each for each in ARCHS if each.offers(arch)))
    properties = [Item("Builds for", runs_on.targets_in_words())]
    if gpu := GPUS.get(arch.chip):
        held = f"{gpu.warps * WARP_SIZE} threads, {gpu.blocks} blocks, {gpu.shared // KB} KB shared"
        properties.append(Item("An SM holds", held))
    return chip._replace(
        name=str(arch),
        summary=", ".join(filter(None, [chip.summary, suffix.summary])),
        text=f"{chip.text} {suffix.text}",
        properties=tuple(properties),
        example=f".version {ARCHS[arch]}\n.target {arch}",
        support=Support(ARCHS[arch], (arch,)),
        manual=suffix.link(),
    )


def modifier_entry(name: str) -> Entry | None:
    """Each meaning that a modifier has, with the instructions on which it has it."""
    meanings: dict[str, list[str]] = {}
    notes: tuple[str, ...] = ()
    for opcode, field in _users(name):
        meanings.setdefault(modifier_words(opcode, field, name), []).append(opcode.name)
        notes = notes if is_documented(field, name) else (undocumented("it"),)
    items = tuple(Item(name, words, f"on {_listed(users)}") for words, users in meanings.items())
    summary = "a modifier of instructions"
    return Entry(Topic.MODIFIER, name, summary, "", modifiers=items, notes=notes) if items else None


def _users(modifier: str) -> Iterator[tuple[Opcode, Field]]:
    for opcode in table.opcodes():
        slots = (slot for form in opcode.forms for slot in form.slots if modifier in slot.choices)
        yield from ((opcode, field) for field in dict.fromkeys(slot.field for slot in slots))


def _listed(names: list[str]) -> str:
    names = sorted(set(names), key=lambda name: (name.count("."), name))
    rest = len(names) - _MOST_USERS
    return ", ".join(names[:_MOST_USERS]) + f" and {rest} more" if rest > 1 else ", ".join(names)

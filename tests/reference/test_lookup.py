import pytest

import ptxkit
from ptxkit.isa.targets import VERSIONS, Arch
from ptxkit.reference import Topic, entries_named, instruction_entry, names_of
from ptxkit.reference.specimens import module_text, support_of_example


def entry(name):
    (found,) = entries_named(name)
    return found


def names(items):
    return [each.name for each in items]


def test_a_mnemonic_is_explained_modifier_by_modifier_and_no_other():
    found = entry("ld.global.nc.v4.f32")
    assert names(found.modifiers) == [".global", ".nc", ".v4", ".f32"]
    assert found.syntax == ("ld.global.nc.v4.f32 d, [a];",)
    details = [each.detail for each in found.operands]
    assert details == ["4 x .f32", "global address, 16 bytes, aligned to 16"]
    assert found.example == "ld.global.nc.v4.f32 {%f1, %f2, %f3, %f4}, [%rd1];"
    assert found.manual.endswith("-ld-global-nc") and not found.notes


def test_a_modifier_means_what_it_does_on_that_instruction():
    assert "high half" in entry("mul.hi.u32").modifiers[0].text
    assert "greater" in entry("setp.hi.u32").modifiers[0].text
    shape = entry("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32").modifiers[2]
    assert shape.text == "A is 16 by 16, B is 16 by 8, and the result is 16 by 8"


@pytest.mark.parametrize(
    ("mnemonic", "section"),
    [
        ("add.s32", "integer"),
        ("add.f32", "floating"),
        ("add.f16", "half"),
        ("add.f32.f16", "mixed"),
    ],
)
def test_the_link_is_to_the_section_of_the_form(mnemonic, section):
    assert f"#{section}-" in entry(mnemonic).manual


def test_a_parsed_instruction_has_only_its_own_operands():
    short, long = (
        instruction_entry(ptxkit.parse_instruction(text))
        for text in ("bar.sync 0", "bar.sync 0, 64")
    )
    assert (names(short.operands), names(long.operands)) == (["a"], ["a", "b"])
    assert entry("bar.sync").syntax == ("bar.sync a{, b};",)


def test_a_statement_that_cannot_stand_alone_gets_the_written_example():
    call = instruction_entry(ptxkit.parse_instruction("call.uni (r), f, (x)"))
    assert call.syntax == ("call.uni (returns), func, (arguments);",)
    assert call.example == entry("call.uni").example == entry("call").example


def test_an_instruction_that_fits_no_form_gets_what_is_known():
    module = ptxkit.parse(
        ".version 8.0\n.target sm_80\n.entry k() { ld.global.f32 x; }", tolerant=True
    )
    (load,) = module.kernels[0].instructions()
    assert names(instruction_entry(load).operands) == ["d", "[a]"]


@pytest.mark.parametrize(
    ("name", "needs"),
    [
        ("add", "any PTX version; any target"),
        ("ld", "any PTX version; any target"),
        ("shfl", "PTX 3.0 or later; sm_30 or later"),
        ("st.async", "PTX 8.1 or later; sm_90 or later"),
        ("add.bf16", "PTX 7.8 or later; sm_90 or later"),
        ("mma", "PTX 6.4 or later; sm_70 or later"),
        ("cvt.rn.satfinite.e4m3x2.f32", "PTX 7.8 or later; sm_89 or later; sm_89 needs PTX 8.1"),
        ("wgmma.fence", "PTX 8.0 or later; sm_90a"),
        ("shfl.down.b32", "PTX 3.0 or later; sm_30 to sm_62"),
        ("div.f32", "PTX 1.0 to 1.3; sm_10 to sm_13"),
        ("%clusterid.x", "PTX 7.8 or later; sm_90 or later"),
        (".reqntid", "PTX 2.1 or later; any target"),
        (".shared::cluster", "PTX 7.8 or later; sm_90 or later"),
        (".tex", "PTX 1.0 to 1.4; sm_10 to sm_13"),
        (".address_size", "PTX 2.3 or later; any target"),
        ("compute_90a", "PTX 8.0 or later; sm_90a"),
    ],
)
def test_versions_and_targets(name, needs):
    assert str(entry(name).support) == needs


def test_a_constants_value_is_listed_once():
    details = {each.name: each.detail for each in entry("cp.async.cg.shared.global").operands}
    assert details["cp_size"] == "a constant: 16"


@pytest.mark.parametrize(
    "mnemonic",
    [
        "atom.acquire.gpu.global.cas.b64",
        "cp.async.cg.shared.global.L2::cache_hint",
        "cvt.rn.satfinite.e2m1x2.f32",
        "ld.global.nc.v4.f32",
        "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16",
        "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e5m2.f32",
        "shfl.sync.down.b32",
        "tcgen05.ld.sync.aligned.32x32b.x4.b32",
        "wgmma.mma_async.sync.aligned.m64n16k16.f32.bf16.bf16",
    ],
)
def test_a_form_needs_what_requires_finds_for_its_example(mnemonic):
    found = entry(mnemonic)
    assert found.example.startswith(f"{mnemonic} ")
    text = module_text(found.example, VERSIONS[-1], Arch(90), address_size=False)
    targets = ptxkit.requires(ptxkit.parse(text)).targets
    assert tuple(map(str, found.support.targets)) == targets


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("ld.global", "not a whole mnemonic"),
        ("ld.global.", "not a whole mnemonic"),
        ("ld.quickly.f32", "No form is spelled so"),
        ("atom.global.inc.f32", "there is no form with `.inc .f32`"),
        ("min.abs.f16", "`.xorsign` and `.abs` go together"),
        ("cvt.s32.f32", "needs .rni"),
        ("trace.mark", "Undocumented"),
        ("sin.approx.2pi.ftz.f32", "`.2pi`"),
    ],
)
def test_what_is_amiss_is_said(name, note):
    assert note in entry(name).notes[0]


def test_a_name_may_lack_its_mark_or_have_two_meanings():
    assert [entry(each).name for each in ("tid", "reqntid", "f32")] == ["%tid", ".reqntid", ".f32"]
    assert (entry("tex").kind, entry(".tex").kind) == (Topic.INSTRUCTION, Topic.SPACE)
    assert [each.kind for each in entries_named(".alias")] == [Topic.DIRECTIVE, Topic.MODIFIER]
    assert entries_named("sm_91") == entries_named("") == ()


@pytest.mark.parametrize(
    "kind", [Topic.REGISTER, Topic.DIRECTIVE, Topic.SPACE, Topic.TYPE, Topic.TARGET]
)
def test_every_name_has_an_entry_that_says_what_it_needs(kind):
    found = [entries_named(name)[0] for name in names_of(kind)]
    assert [each.name for each in found if each.kind is not kind or not each.support] == []


def test_every_instruction_says_what_it_needs():
    assert [name for name in names_of(Topic.INSTRUCTION) if not entry(name).support] == []


@pytest.mark.parametrize("name", ["atom", "cvt", "div", "ld", "mma", "vote", "wmma.load"])
def test_an_instruction_with_conditional_needs_is_not_said_to_need_more_than_its_example(name):
    said, shown = entry(name).support, support_of_example(entry(name).example)
    assert said.first <= shown.first and set(said.targets) >= set(shown.targets)

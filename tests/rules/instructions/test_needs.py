import ptxkit
from ptxkit.rules.context import Context
from ptxkit.rules.instructions import instruction_needs

OLD = {"version": "7.0", "target": "sm_80"}


def test_the_latest_version_needed_is_named_at_its_modifier(problems):
    ((diagnostic, marked),) = problems("ld.relaxed.gpu.shared::cta.u32 %r1, [%r2];", **OLD)
    assert (diagnostic.code, marked) == ("needs-version", ".shared::cta")
    assert diagnostic.message == "`.shared::cta` on `ld` needs PTX 7.8, and the module's is 7.0"


def test_a_special_register_needs_a_target_and_a_version_in_one_diagnostic(problems):
    ((diagnostic, marked),) = problems("mov.u32 %r1, %clusterid.x;", **OLD)
    assert (diagnostic.code, marked) == ("needs-target", "%clusterid.x")
    assert "sm_90 or later" in diagnostic.message
    assert "PTX 7.8" in diagnostic.notes[-1]


def test_a_later_chip_may_lack_a_feature(problems):
    assert problems("wgmma.fence.sync.aligned;", target="sm_90a") == []
    ((diagnostic, _),) = problems("wgmma.fence.sync.aligned;", target="sm_100a")
    assert diagnostic.notes == ("the targets that have this instruction: sm_90a",)


def test_needs_are_listed_once_whatever_the_header(module_with):
    body = "mov.u32 %r1, %clusterid.x; mov.u32 %r2, %clusterid.y;"
    context = Context(ptxkit.parse(module_with(body, **OLD)), None, None)
    listed = [(str(inst), what, str(needs)) for inst, what, needs in instruction_needs(context)]
    assert listed == [("mov.u32 %r1, %clusterid.x;", "`%clusterid`", "PTX 7.8, sm_90")]

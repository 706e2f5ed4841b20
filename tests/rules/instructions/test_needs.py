import ptxkit

OLD = {"version": "7.0", "target": "sm_80"}


def test_the_latest_version_needed_is_named_at_its_modifier(problems):
    ((diagnostic, marked),) = problems("ld.relaxed.gpu.shared::cta.u32 %r1, [%r2];", **OLD)
    assert (diagnostic.code, marked) == ("needs-version", ".shared::cta")
    assert (
        diagnostic.message
        == "`.shared::cta` on `ld` needs PTX 7.8 or later, and the version is 7.0"
    )


def test_a_special_register_needs_a_target_and_a_version_in_one_diagnostic(problems):
    ((diagnostic, marked),) = problems("mov.u32 %r1, %clusterid.x;", **OLD)
    assert (diagnostic.code, marked) == ("needs-target", "%clusterid.x")
    assert "`sm_90` or later" in diagnostic.message
    assert "PTX 7.8" in diagnostic.notes[-1]


def test_a_later_chip_may_lack_a_feature(problems):
    assert problems("wgmma.fence.sync.aligned;", target="sm_90a") == []
    ((diagnostic, _),) = problems("wgmma.fence.sync.aligned;", target="sm_100a")
    assert diagnostic.notes == ("the targets that have this instruction: sm_90a",)


def test_constant_banks_came_and_went():
    def codes(version):
        body = ".reg .b32 x; ld.const[2].b32 x, [x];"
        module = ptxkit.parse(f".version {version}\n.target sm_10\n.entry k {{ {body} }}")
        return [each.code for each in ptxkit.check(module)]

    assert [*map(codes, ["1.4", "2.1", "2.2"])] == [["needs-version"], [], ["removed-feature"]]

import pytest

import ptxkit
from ptxkit.instructions import Add
from tools import cuda

MMA = "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
ACCEPTED = [
    "add.u32 %r1, %u1, -5;",
    "add.u32 %r1, %r2+4, (1 << 3) - WARP_SZ;",
    "add.f32 %f1, %r1, 0d3FF0000000000000;",
    "and.b32 %f1, %f2, 0f3F800000;",
    "and.pred %p1, !%p2, 1;",
    "ld.global.u8 %rd1, [table+4];",
    "ld.u32 %r1, tile[%r2+1];",
    "ld.local.u32 %r1, [16];",
    "ld.v2.f32 {%u1, %u2}, [%rd1];",
    "ld.v2.b32 {%f1, _}, [%rd1];",
    "ld.v2.u32 %pair, [%rd1];",
    "ld.u32 {%r1}, [%rd1];",
    "ld .global .u32 %r1, [%rd1];",
    "st.v2.u32 [%rd1], {%f1, %r1};",
    "st.param.b32 [argument], %pair.y;",
    "st.v2.f32 [%rd1], {%f1, %laneid};",
    "red.add.noftz.v2.f16 [%rd1], {1, %h1};",
    "st.async.shared::cta.b16 [%r1], %h1;",
    "multimem.st.f32 [%rd1], %pair.y;",
    "ld.u32 %r1, [%clock64];",
    "shl.b32 %r1, %r2, table+4;",
    "vote.sync.no_membermask_overlap.all.pred %p1, %p2, %r1;",
    "mov.u16 %h1, %tid.x;",
    "mov.b64 %rd1, %pair;",
    "mov.b64 {%r1, %r2}, %fd1;",
    "mov.u64 %rd1, image;",
    "mov.u64 %rd1, input;",
    "selp.u64 %rd1, k, 0, %p1;",
    "cvta.shared.u64 %rd1, tile+8;",
    "setp.eq.u32 _|%p1, %r1, 0;",
    "@%is_explicit_cluster ret;",
    "{ .reg .f32 %laneid; add.f32 %laneid, %laneid, 1.0; }",
]
# A statement, the code, the text pointed at, and a part of the message or notes.
REFUSED = [
    ("add.u32 %r1, %f1, 1;", "operand-type", "%f1", "`a` of `add.u32` must be `.u32`"),
    ("add.u32 %rd1, %r1, 1;", "operand-type", "%rd1", "declared on line 7"),
    ("add.f32 %f1, %f2, 1;", "operand-type", "1", "write it as a float: `1.0`"),
    ("add.f16 %h1, %h2, 1.0;", "operand-type", "1.0", "into a register"),
    ("and.b32 %r1, %r2, 1.5;", "operand-type", "1.5", "write an integer"),
    ("ld.u32 %h1, [%rd1];", "operand-type", "%h1", "or a wider one"),
    ("ld.f32 %fd1, [%rd1];", "operand-type", "%fd1", "is `.f64`"),
    ("mov.b64 %rd1, image;", "operand-type", "image", "`.u64`"),
    ("mov.f32 %f1, table;", "operand-type", "table", "with `ld`"),
    ("add.u32 1, %r1, %r2;", "operand-kind", "1", "must be a register"),
    ("add.u32 %r1, %r2, table;", "operand-kind", "table", "a `.global` variable"),
    ("add.u32 %r1, %r2, %pair;", "operand-kind", "%pair", "a scalar register"),
    ("add.s32 %r1, %r2, -%r3;", "operand-kind", "-%r3", "cannot be negated"),
    ("mbarrier.inval.b64 [%clock64];", "operand-kind", "%clock64", "an ordinary scalar"),
    ("multimem.st.v2.f32 [%rd1], %pair;", "operand-kind", "%pair", "a vector in braces"),
    ("vadd2.u32.u32.u32 %r1, %pair.y, %r2, %r3;", "operand-kind", "%pair", "an ordinary scalar"),
    ("elect.sync %pair.y|%p1, -1;", "bad-selector", "%pair.y", "beside `|`"),
    ("createpolicy.cvt.L2.b64 %rd1, table+4;", "operand-kind", "table+4", "a sum"),
    ("red.add.noftz.v2.bf16 [%rd1], {1, %h1};", "operand-type", "1", "into a register"),
    ("bra %r1;", "operand-kind", "%r1", "must be a label"),
    ("ld.v2.u32 {%r1, 0}, [%rd1];", "operand-kind", "0", "a vector of scalar registers"),
    ("bfe.u32 %r1, %r2, 256, 1;", "operand-range", "256", "from 0 to 255"),
    ("cp.async.ca.shared.global [%r1], [%rd1], 2*6;", "operand-range", "2*6", "not 12"),
    ("add.u32 %r1, %r2, 4 + 1/0;", "bad-constant", "1/0", "division by zero"),
    ("ld.v4.u32 %pair, [%rd1];", "vector-length", "%pair", "`.v4` sets its length"),
    ("add.u32 %r1, {%r2}, 1;", "vector-length", "{%r2}", "must be a scalar"),
    (
        MMA + " {%f1, %f2, %f3, %f4}, {%r1, %r2}, %r3, {%f1, %f2, %f3, %f4};",
        *("vector-length", "%r3", "in braces: `{%r3}`"),
    ),
    ("st.v2.f32 [%rd1], {%u1, %f1};", "mixed-vector", "%u1", "the `.f32` register `%f1`"),
    ("st.v2.b16 [%rd1], {%h1, %r1};", "mixed-vector", "%h1", "one width"),
    ("mov.u32 %r1, %r2.x;", "bad-selector", "%r2.x", "only a vector register"),
    ("mov.u32 %laneid, 0;", "special-register", "%laneid", "read-only"),
    ("add.u32 %r1, %tid.x, 1;", "special-register", "%tid.x", "with `mov` first"),
    ("@!%r1 ret;", "guard-type", "%r1", "a `.b32` register"),
    ("ld.u32 %r1, [%f1+4];", "address-base", "%f1", "must be an integer"),
    ("ld.shared.u32 %r1, [64];", "address-base", "[64]", "`.local`"),
    ("ld.u32 %r1, [weights];", "address-space", "weights", "is in `.const`"),
    ("cvta.global.u64 %rd1, tile;", "address-space", "tile", "an address in `.global`"),
    ("ld.param::func.b32 %r1, [input];", "address-space", "input", "a kernel's parameter"),
    ("st.param.b32 [input], 0;", "parameter-access", "input", "read-only"),
    ("@%p1 st.param.b32 [argument], 0;", "parameter-access", "argument", "no guard"),
    ("mov.u64 %rd1, argument;", "parameter-access", "argument", "a call's argument"),
    ("mul.s32.lo %r1, %r2, 3;", "detached-modifier", ".lo", "write `mul.lo.s32`"),
    ("mul /* .lo */ .lo.s32 %r1, %r2, 3;", "detached-modifier", ".lo", "`mul.lo`"),
    ("ld.L2::cache_hint.b32 %r1, [%rd1];", "optional-operand", ".L2::cache_hint", "cache_policy"),
    ("ld.b32 %r1, [%rd1], %rd2;", "optional-operand", "%rd2", "only with `.L2::cache_hint`"),
    ("atom.add.u32 %r1, [%rd1], 1, 2;", "optional-operand", "2", "only with"),
    ("red.xor.f64 [%rd1], 1.0;", "illegal-combination", ".f64", "it takes `.b32` or `.b64`"),
    ("txq.width.b32 %r1, [image+4];", "address-base", "[image+4]", "no offset"),
    ("ld.shared.L2::64B.b32 %r1, [%r2];", "illegal-combination", ".L2::64B", "global"),
    ("add.u32 %r8, %r1, 1;", "undeclared-name", "%r8", "`%r0` to `%r7`"),
    ("ld.u32 %r1, [tabel];", "undeclared-name", "tabel", "did you mean `table`?"),
    ("mov.b32 x, 0; .reg .b32 x;", "undeclared-name", "x", "must come before its use"),
    ("wgmma.fence.sync.aligned;", "needs-target", "wgmma.fence.sync.aligned", "sm_90a"),
    ("vote.all.pred %p1, %p2;", "removed-feature", "vote.all.pred", "sync"),
    ("ld.const[2].b32 %r1, [weights];", "removed-feature", ".const[2]", "PTX 2.1"),
]


@pytest.mark.parametrize("statement", ACCEPTED)
def test_accepted(problems, statement):
    assert problems(statement) == []


@pytest.mark.parametrize(("statement", "code", "place", "words"), REFUSED)
def test_refused(problems, statement, code, place, words):
    ((diagnostic, marked),) = problems(statement)
    assert (diagnostic.severity, diagnostic.code, marked) == ("error", code, place)
    assert words in " ".join([diagnostic.message, *diagnostic.notes])


@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel for this platform")
def test_ptxas_gives_the_same_verdicts(module_with):
    assert cuda.front_end_errors(module_with("\n".join(ACCEPTED))) == ""
    assert [row[0] for row in REFUSED if not cuda.front_end_errors(module_with(row[0]))] == []


def test_a_function_cannot_read_its_result(problems):
    heading = ".func (.param .b32 result) f()"
    assert problems("@%p1 st.param.b32 [result], 0;", heading=heading) == []
    ((diagnostic, marked),) = problems("ld.param.b32 %r1, [result];", heading=heading)
    assert (diagnostic.code, marked) == ("parameter-access", "result")


def test_a_special_register_may_need_a_directive(problems):
    statement = "mov.u32 %r1, %perctamemorysize;"
    assert problems(statement, version="9.4", heading=".entry k() .minperctamemory 64") == []
    ((diagnostic, _),) = problems(statement, version="9.4")
    assert "`.minperctamemory`" in diagnostic.message


def test_a_built_instruction_is_judged_with_no_place(module_with):
    module = ptxkit.parse(module_with(""))
    kernel, name = module.kernels[0], ptxkit.Name
    built = Add(type="u32", d=name("%r1"), a=name("%f1"), b=ptxkit.Immediate(1))
    edited = kernel.replace(body=kernel.body.replace(statements=(*kernel.body, built)))
    (diagnostic,) = ptxkit.check(module.replace(directives=(*module.directives[:-1], edited)))
    assert (diagnostic.code, diagnostic.span) == ("operand-type", None)

"""What the errors and the warnings say, and their fixes."""

import pytest

from ptxkit.inline import check_source
from tests.inline.helpers import counts, found, in_kernel, marked


def only(body, **options):
    text = in_kernel(body)
    (diagnostic,) = check_source(text, **options).diagnostics
    return text, diagnostic


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            'asm("ld.global.u32 %0, [%1];" : "=r"(a) : "r"(b));',
            '`%1` is bound with "r", 32 bits; this address needs "l"',
        ),
        ('asm("mul.f32 %0, %0, %1;" : "+f"(f) : "l"(l));', 'operand `b` of `mul.f32` needs "f"'),
        ('asm("cp.async.wait_group %0;" :: "r"(a));', 'needs "n"'),
        ('asm("add.u32 %0, %0, 1" : "+r"(a));', "expected `;`, found the end of the text"),
        ('asm("add.u32 %0, %0, %1;" : "=r"(a) : "r"(b));', "`%0` is read before it is written"),
        ('asm("mov.u32 %0, %%lanied;" : "=r"(a));', "`%lanied` is not declared"),
    ],
)
def test_the_message_is_in_the_users_terms_and_its_fix_mends_the_source(body, message):
    text, diagnostic = only(body)
    assert message in diagnostic.message
    assert counts(diagnostic.fixes[0].apply(text)) == (1, [])


def test_the_constraint_is_a_related_place():
    text, diagnostic = only('asm("add.u64 %0, %0, 1;" : "+r"(a));')
    assert [(marked(text, each.span), each.label) for each in diagnostic.related] == [
        ("+r", "bound here")
    ]


def test_a_doubled_percent_sign_with_no_operands():
    _, diagnostic = only('asm("{ .reg .b32 t; mov.u32 t, %%tid.x; }" ::: "memory");')
    assert diagnostic.message == "in a statement with no operands, nvcc leaves `%%` as it is"


def test_a_float_is_untyped_from_sm_100_on():
    text = in_kernel('asm("add.s32 %0, %0, %1;" : "+r"(a) : "f"(f));')
    assert found(text, target="sm_90") == [("operand-type", "%1")]
    assert found(text, target="sm_100") == found(text) == []


def test_a_given_version():
    text = in_kernel('asm("bmsk.clamp.b32 %0, %0, %0;" : "+r"(a));')
    assert found(text, ptx_version="7.5")[0][0] == "needs-version"
    assert found(text, ptx_version="7.6") == []


@pytest.mark.parametrize(
    "body",
    [
        'asm("{ .reg .pred q; setp.eq.u32 q, %1, 0; @q mov.u32 %0, 1; @!q mov.u32 %0, 2;'
        ' add.u32 %0, %0, 1; }" : "=r"(a) : "r"(b));',
        'asm("{ bra SET; USE: add.u32 %0, %0, 1; bra END; SET: mov.u32 %0, 1; bra USE; END: }"'
        ' : "=r"(a));',
        'asm(".reg .b32 t; mov.b32 t, %0;" :: "r"(a)); asm("mov.b32 %0, t;" : "=r"(b));',
        'asm(".reg .pred unused;");',
    ],
)
def test_no_warning_where_the_statement_may_be_meant_so(body):
    assert counts(in_kernel(body))[1] == []


def test_a_borrowed_register_keeps_its_type():
    body = 'asm(".reg .b64 t;"); asm("mov.b32 %0, t;" : "=r"(b));'
    assert found(in_kernel(body)) == [("operand-type", "t")]

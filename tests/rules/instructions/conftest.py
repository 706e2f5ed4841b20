import pytest

import ptxkit

MODULE = """.version {version}
.target {target}
.address_size 64
.global .b32 table[8]; .shared .b32 tile[8]; .const .b32 weights[8]; .global .texref image;
{heading}
{{
.reg .pred %p<4>; .reg .b16 %h<4>; .reg .b32 %r<8>; .reg .u32 %u<4>; .reg .b64 %rd<4>;
.reg .f32 %f<8>; .reg .f64 %fd<4>; .reg .v2 .b32 %pair; .param .b32 argument;
{body}
}}
"""


@pytest.fixture
def module_with():
    def module_with(body, *, version="9.0", target="sm_90", heading=".entry k(.param .b64 input)"):
        return MODULE.format(body=body, version=version, target=target, heading=heading)

    return module_with


@pytest.fixture
def problems(module_with):
    """Each diagnostic of a body, with the text that it points at."""

    def problems(body, **options):
        text = module_with(body, **options)
        found = ptxkit.check(ptxkit.parse(text))
        return [(each, text[each.span.start : each.span.end]) for each in found]

    return problems
